import { MAX_FILE_BYTES } from '../../runtime/document/limits';
import { fileKind, fileName, folderOf, isWithin, PROJECT_FILE } from '../../runtime/document/paths';
import { isSkipped } from '../files/scan';
import { git, gitWith, requireRepository } from './git';

const MOST_BYTES = 512 * 1024 * 1024;
/** More than the line that git prints before each file. */
const HEADER_BYTES = 128;

/** The project's files as they are in git's HEAD, without those of the projects inside it. */
export async function filesInHead(root: string): Promise<Record<string, Uint8Array>> {
  await requireRepository(root);
  const listing = await git(root, 'ls-tree', '-r', '-l', '-z', 'HEAD');
  if (!listing.output) throw new Error('Nothing has been committed yet, so there is no HEAD.');
  const all = [...listing.output.toString().matchAll(/100\d+ blob (\w+) +(\d+)\t([^\0]+)/g)].map(
    ([, id, size, path]) => ({ id: id!, size: Number(size), path: path! }),
  );
  const inner = all.flatMap(
    ({ path }) => (fileName(path) === PROJECT_FILE && folderOf(path)) || [],
  );
  const wanted = all.filter(
    ({ path, size }) =>
      fileKind(path) &&
      size <= MAX_FILE_BYTES &&
      !path.split('/').some(isSkipped) &&
      !inner.some((folder) => isWithin(path, folder)),
  );
  const mostBytes = wanted.reduce((sum, { size }) => sum + size + HEADER_BYTES, HEADER_BYTES);
  if (mostBytes > MOST_BYTES) throw new Error('The files in HEAD come to more than 512 MB.');

  const input = wanted.map(({ id }) => `${id}\n`).join('');
  const { output, complaint } = await gitWith({ input, mostBytes }, root, 'cat-file', '--batch');
  if (!output) throw new Error(`Git says: ${complaint}`);
  let at = 0;
  const files = wanted.map(({ id, path, size }) => {
    const header = `${id} blob ${size}\n`;
    if (output.toString('latin1', at, (at += header.length)) !== header)
      throw new Error(`Git does not have the committed ${path} on this computer.`);
    const bytes = new Uint8Array(output.subarray(at, at + size));
    at += size + 1;
    return [path, bytes] as const;
  });
  return Object.fromEntries(files);
}
