import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { MAX_FILE_BYTES } from '../../runtime/document/limits';
import { FILE_ENDINGS, fileKind, PROJECT_FILE } from '../../runtime/document/paths';
import { ProblemError } from '../../runtime/document/problem';
import { decodeText, tooLarge } from '../../runtime/document/text';
import { kindOfText, versionCodec } from '../../runtime/project/merge/versions';
import { pathFrom } from '../files/scan';
import { WrongCall } from './call';
import { projectNear } from './project';

/** An empty side. Git's shell on Windows turns this name into `nul`. */
const NO_FILE = '/dev/null';

export function textOf(path: string, platform = process.platform): string {
  if (path === NO_FILE || (platform === 'win32' && /^nul$/i.test(path))) return '';
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new WrongCall(`There is no file named "${path}".`);
  if (stats.size > MAX_FILE_BYTES) throw new ProblemError([tooLarge(path)]);
  const bytes = readFileSync(path);
  if (bytes.length === 0) return '';
  const { text, problems } = decodeText(path, bytes);
  if (text === undefined) throw new ProblemError(problems);
  return text;
}

/**
 * Prepares to read these texts as versions of one file. Git gives them names of its own, so `home` is
 * where the file lives. Their contents or else its name give their kind, and its project the node types.
 */
export async function versionsAt(home: string, texts: readonly string[]) {
  const named = fileKind(basename(home));
  if (named === 'script')
    throw new WrongCall(`"${home}" is a script, which git itself compares and merges by line.`);
  const kind = texts.map(kindOfText).find(Boolean) ?? named ?? 'tree';
  // A merge may bring the file's folder with it.
  let folder = dirname(resolve(home));
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  const { root, files } = await projectNear(folder, texts);
  const real = join(realpathSync.native(folder), relative(folder, resolve(home)));
  const ending = kind === 'project' ? `/${PROJECT_FILE}` : FILE_ENDINGS[kind];
  const path = pathFrom(root, real) + (named === kind ? '' : ending);
  const catalogue = files.catalogue();
  const codec = versionCodec(files, kind, catalogue.types);
  return { ...codec, files, path, catalogue };
}
