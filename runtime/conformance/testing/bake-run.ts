import { catalogueOf } from '../../catalogue';
import { ProblemError } from '../../document/problem';
import { Library } from '../../library';
import { Baker } from '../../project/bake/baker';
import { ProjectFiles } from '../../project/check/project-files';

/** A project of these files, each a text or JSON. A tree may leave out its format. */
export function filesOf(contents: Readonly<Record<string, object | string>>): ProjectFiles {
  const files = new ProjectFiles(catalogueOf);
  for (const [path, content] of Object.entries(contents)) files.set(path, textOf(content));
  return files;
}

export function textOf(content: object | string): string {
  if (typeof content === 'string') return content;
  return JSON.stringify({ format: 'espalier-tree', version: 1, ...content });
}

/** A game that compiles these files itself. */
export function libraryOf(contents: Readonly<Record<string, object | string>>): Library {
  const library = new Library();
  for (const [path, content] of Object.entries(contents)) library.load(path, textOf(content));
  return library;
}

/** The pack that `espalier bake` writes for these files. */
export function packOf(
  contents: Readonly<Record<string, object | string>>,
  names = true,
): Uint8Array {
  const baker = new Baker(filesOf(contents), names);
  const errors = baker.errors();
  if (errors.length > 0) throw new ProblemError(errors);
  return baker.bytes();
}
