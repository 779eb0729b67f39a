import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { folderOf, movedPath } from '../../runtime/document/paths';
import type { Transaction } from '../ipc/contract';
import { discard, renamePatiently, stage, writeAtomically } from './atomic-write';
import { explained, messageOf, requireWithinLimit } from './errors';
import { dropJournal, readJournal, writeJournal } from './journal';
import { isInside, readDiskFile, stampOf } from './scan';

/** From project paths to absolute ones. Each throws for a path that may not be used. */
export interface Places {
  readonly root: string;
  file(path: string): Promise<string>;
  entry(path: string): Promise<string>;
  /** Makes the folders above it too. */
  claim(path: string, leaving: string): Promise<string>;
  /** Takes absolute paths. Checks out what is read-only, in a folder too, or throws. */
  requireWritable(entries: readonly string[]): Promise<unknown>;
}

interface Staged {
  readonly path: string;
  readonly file: string;
  readonly old: Buffer;
  readonly newStamp: string;
  /** Hidden files beside it, with the new bytes and the old. */
  readonly next: string;
  readonly spare: string;
}

/**
 * Everything that needs space is written before any file is touched. From there on, going forward
 * and going back are only renames, which a full disk does not stop. A journal covers a kill.
 */
export async function transact(
  places: Places,
  { writes, move, spareFolders = [] }: Transaction,
): Promise<Transaction> {
  await recover(places);
  const staged: Staged[] = [];
  const replaced: Staged[] = [];
  let temporaries: string[] = [];
  let madeFolders: string[] = [];
  try {
    // This comes before the stamps are compared, since a check-out may fetch a newer version.
    await places.requireWritable(await entriesOf(places, { writes, move }));
    for (const write of writes) {
      const prepared = () => prepare(places, write, temporaries);
      staged.push(await explained(`change "${write.path}"`, prepared));
    }
    if (staged.length > 0) {
      const files = staged.map(({ path, old, newStamp }) => ({
        path,
        old: old.toString('base64'),
        newStamp,
      }));
      await explained('write to the project folder', () =>
        writeJournal(places.root, { files, move }),
      );
    }
    for (const each of staged) {
      await explained(`change "${each.path}"`, () => renamePatiently(each.next, each.file));
      replaced.push(each);
    }
    if (move) {
      const { from, to, newFolders } = await explained(`move "${move.from}" to "${move.to}"`, () =>
        moveEntry(places, move),
      );
      madeFolders = newFolders;
      temporaries = temporaries.map((it) =>
        isInside(from, it) ? join(to, relative(from, it)) : it,
      );
    }
    await dropJournal(places.root);
  } catch (cause) {
    const stuck: string[] = [];
    for (const { path, spare, file } of replaced)
      await renamePatiently(spare, file).catch(() => stuck.push(path));
    if (stuck.length === 0) await dropJournal(places.root);
    const outcome =
      stuck.length === 0
        ? 'Nothing was changed.'
        : `${stuck.join(', ')} could not be put back yet. That is tried again when the project is next opened.`;
    // A program's output may follow the first line.
    const [why, ...output] = messageOf(cause).split('\n');
    throw new Error([`${why} ${outcome}`, ...output].join('\n'), { cause });
  } finally {
    await Promise.all(temporaries.map(discard));
  }
  for (const folder of spareFolders)
    await places
      .entry(folder)
      .then(fs.rmdir)
      .catch(() => {});
  return {
    spareFolders: madeFolders,
    writes: staged.map(({ path, old, newStamp }) => ({
      path: move ? movedPath(path, move) : path,
      contents: old,
      stamp: newStamp,
    })),
    move: move && { from: move.to, to: move.from },
  };
}

/** What a transaction changes or moves. A path that may not be used is refused later, with its reason. */
async function entriesOf(places: Places, { writes, move }: Transaction): Promise<string[]> {
  const found = await Promise.allSettled([
    ...writes.map(({ path }) => places.file(path)),
    ...(move ? [places.entry(move.from)] : []),
  ]);
  return found.flatMap((it) => (it.status === 'fulfilled' ? it.value : []));
}

async function prepare(
  places: Places,
  { path, contents, stamp }: Transaction['writes'][number],
  temporaries: string[],
): Promise<Staged> {
  const file = await places.file(path);
  const bytes = Buffer.from(contents);
  requireWithinLimit(bytes);
  const old = await fs.readFile(file);
  if (stampOf(old) !== stamp) throw new Error('It has changed on disk in the meantime.');
  const next = await stage(file, bytes);
  temporaries.push(next);
  const spare = await stage(file, old);
  temporaries.push(spare);
  return { path, file, old, newStamp: stampOf(bytes), next, spare };
}

async function moveEntry(places: Places, { from, to }: NonNullable<Transaction['move']>) {
  const source = await places.entry(from);
  if (!(await fs.stat(source)).isDirectory()) await places.file(to);
  if ((await fs.lstat(source)).isSymbolicLink() && folderOf(from) !== folderOf(to))
    throw new Error('It is a link, which may lead nowhere from another folder.');
  const newFolders: string[] = [];
  for (let at = folderOf(to); at && !existsSync(await places.entry(at)); at = folderOf(at))
    newFolders.push(at);
  try {
    const target = await places.claim(to, from);
    await renamePatiently(source, target);
    return { from: source, to: target, newFolders };
  } catch (error) {
    for (const folder of newFolders) await fs.rmdir(await places.entry(folder)).catch(() => {});
    throw error;
  }
}

/** Puts back the files of a transaction that was cut short. One that has changed since is left alone. */
export async function recover(places: Places): Promise<boolean> {
  const journal = await readJournal(places.root);
  if (!journal) return false;
  const written = [];
  for (const { path, old, newStamp } of journal.files) {
    const file = await places.file(path).catch(() => undefined);
    if (file && (await readDiskFile(file, path))?.stamp === newStamp) written.push({ file, old });
  }
  const isWhole = journal.move
    ? !(await isSpelledSo(places.root, journal.move.from))
    : written.length === journal.files.length;
  for (const { file, old } of isWhole ? [] : written)
    await writeAtomically(file, Buffer.from(old, 'base64'));
  await dropJournal(places.root);
  return !isWhole;
}

/** Merely asking whether it exists would miss a rename that changed only letter case. */
async function isSpelledSo(root: string, path: string): Promise<boolean> {
  const names = await fs.readdir(dirname(join(root, path))).catch((): string[] => []);
  return names.includes(path.split('/').at(-1)!);
}
