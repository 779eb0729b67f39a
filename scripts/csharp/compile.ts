// Compiles programs and layers that use the C# library, for their tests.
import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { buildTools, cached, CORE, csc, CSHARP } from './build';

export const PROGRAMS = resolve('scripts/csharp/programs');

/** With these, a program runs each subclass of `Tests` that it has. */
export const TEST_RUNNER = [
  join(PROGRAMS, 'RunTests.cs'),
  join(CSHARP, 'tools/Tests.cs'),
  join(CORE, 'Pack/Cbor.cs'),
];

/** The library, with its link. */
export const library = () => join(buildTools(), 'bin/Espalier/release/Espalier.dll');

/** Those of the folder itself, and not of the folders in it. */
export function sourcesIn(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => (name.endsWith('.cs') ? resolve(folder, name) : []));
}

interface Assembly {
  readonly sources: readonly string[];
  /** The texts of more sources. */
  readonly generated?: readonly string[];
  readonly references?: readonly string[];
  readonly flags?: readonly string[];
  readonly isProgram?: boolean;
}

/** Gives the path of `name`.dll, which has its references beside it. A warning is an error. */
export function compile(name: string, assembly: Assembly): string {
  const { sources, generated = [], references = [], flags = [], isProgram } = assembly;
  const hash = createHash('sha256').update(JSON.stringify(assembly));
  for (const source of sources) hash.update(readFileSync(source));
  const folder = cached(`${name}-${hash.digest('hex').slice(0, 12)}`, [], (draft) => {
    const written = generated.map((text, place) => {
      writeFileSync(join(draft, `Generated${place}.cs`), text);
      return join(draft, `Generated${place}.cs`);
    });
    csc(
      ...[`-target:${isProgram ? 'exe' : 'library'}`, `-out:${join(draft, `${name}.dll`)}`],
      // Doc comments are checked only where they are written out, and none need be there.
      ...[`-doc:${join(draft, `${name}.xml`)}`, '-nowarn:CS1591'],
      ...[...flags, ...references.map((it) => `-r:${it}`), ...sources, ...written],
    );
    for (const reference of references) copyFileSync(reference, join(draft, basename(reference)));
    const settings = join(CSHARP, 'tools/Espalier.Tools.runtimeconfig.json');
    if (isProgram) copyFileSync(settings, join(draft, `${name}.runtimeconfig.json`));
  });
  return join(folder, `${name}.dll`);
}
