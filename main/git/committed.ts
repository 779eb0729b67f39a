import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileKind, fileName } from '../../runtime/document/paths';
import { decodeText } from '../../runtime/document/text';
import { readDiskFile } from '../files/scan';
import type { Unmerged } from '../ipc/contract';
import { git, requireRepository } from './git';

async function textAt(root: string, name: string): Promise<string | undefined> {
  if (!(await git(root, 'rev-parse', '--verify', '--quiet', name)).output) return undefined;
  const { output, complaint } = await git(root, 'cat-file', 'blob', name);
  if (!output) throw new Error(`Git says: ${complaint}`);
  const { text, problems } = decodeText(name, output);
  if (text === undefined)
    throw new Error(`The committed file cannot be read. ${problems[0]?.message}`);
  return text;
}

/** A project file's text in git's HEAD, under its name or the one that it had. Nothing for a new file. */
export async function committedText(root: string, path: string): Promise<string | undefined> {
  await requireRepository(root);
  return (await textAt(root, `HEAD:./${path}`)) ?? textBeforeRename(root, path);
}

const MOST_CANDIDATES = 40;

/**
 * The committed file that has gone from the disk and is most like this one, if they share half of their
 * members. Git itself finds a rename only once it has been staged.
 */
async function textBeforeRename(root: string, path: string): Promise<string | undefined> {
  const { output } = await git(root, 'ls-tree', '-r', '-z', '--name-only', 'HEAD');
  const now = membersIn((await readDiskFile(join(root, path), path))?.text ?? '');
  const isNamesake = (other: string) => Number(fileName(other) === fileName(path));
  const gone = (output?.toString().split('\0') ?? [])
    .filter((other) => fileKind(other) === fileKind(path) && !existsSync(join(root, other)))
    .sort((a, b) => isNamesake(b) - isNamesake(a));
  let best: { text: string; share: number } | undefined;
  for (const other of gone.slice(0, MOST_CANDIDATES)) {
    const text = (await textAt(root, `HEAD:./${other}`).catch(() => undefined)) ?? '';
    const old = membersIn(text);
    const share = (2 * [...old].filter((it) => now.has(it)).length) / (old.size + now.size);
    if (share >= 0.5 && share > (best?.share ?? 0)) best = { text, share };
    if (share === 1) break;
  }
  return best?.text;
}

/** Each `"name": value` of a JSON text that holds no list or object, but for those that every file has. */
function membersIn(text: string): Set<string> {
  const members = text.matchAll(/"(\w+)"\s*:\s*("(?:[^"\\]|\\.)*"|[\w.+-]+)/g);
  return new Set(
    [...members].flatMap(([, name, value]) =>
      name === 'format' || name === 'version' ? [] : `${name} ${value}`,
    ),
  );
}

/** The versions of a file that git could not merge, for as long as it has not been added. */
export async function unmergedTexts(root: string, path: string): Promise<Unmerged | undefined> {
  await requireRepository(root);
  const [base, ours, theirs] = await Promise.all(
    [1, 2, 3].map((stage) => textAt(root, `:${stage}:./${path}`)),
  );
  return ours === undefined || theirs === undefined ? undefined : { base, ours, theirs };
}
