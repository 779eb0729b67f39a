import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import {
  fileKind,
  foldPath,
  isWithin,
  normalisePath,
  PROJECT_FILE,
} from '../../runtime/document/paths';
import { spelledOtherwise } from '../../runtime/project/refactor/path-fault';
import type { DiskChanges, DiskFile, Transaction } from '../contract';
import { writeAtomically } from './atomic-write';
import { explained, requireWithinLimit, unlessMissing } from './errors';
import { Listing } from './listing';
import { Queue } from './queue';
import { fromBytes, isInside, isSkipped, readDiskFile } from './scan';
import { recover, transact, type Places } from './transaction';

const READS_AT_ONCE = 32;
const BATCH = 100;

async function listProject(root: string) {
  const { files, folders, projects } = await new Listing(root).search();
  return { files: [...files].sort(), folders, projects: [...projects].sort() };
}

/** Resolves links as far as the path exists. */
async function followLinks(path: string): Promise<string> {
  const real = await fs.realpath(path).catch(unlessMissing);
  return real ?? join(await followLinks(dirname(path)), basename(path));
}

/** A project on disk, as one window sees it. No path leaves it, and no two jobs overlap. */
export class ProjectFolder {
  private readonly queue = new Queue();
  /** What the window was last told of each file. `look` is its size and times. */
  private readonly told = new Map<string, { stamp: string; look?: string }>();
  /** What `load` has yet to read. */
  private unloaded?: Awaited<ReturnType<typeof listProject>>;

  /** `root` is absolute and free of links. */
  constructor(readonly root: string) {}

  /** Makes the next `sync` report every file. */
  forget(): void {
    void this.queue.add(async () => {
      this.told.clear();
      this.unloaded = undefined;
    });
  }

  /** Makes the next `sync` read these files, even if their size and times look the same. */
  suspect(paths: readonly string[]): void {
    for (const path of paths) delete this.told.get(path)?.look;
  }

  sync(): Promise<DiskChanges> {
    return this.job(`read "${this.root}"`, async () => {
      const { files, ...outline } = await listProject(this.root);
      if (this.unloaded) this.unloaded = { ...outline, files: [] };
      const { changed, there } = await this.read(files);
      const removed = [...this.told.keys()].filter((path) => !there.has(path));
      for (const path of removed) this.told.delete(path);
      return { changed, removed, ...outline };
    });
  }

  /** Reads the project a batch at a time, so that a window can open before a large one is all read. */
  load(first: readonly string[]): Promise<DiskChanges & { isLast: boolean }> {
    return this.job(`read "${this.root}"`, async () => {
      const { files, ...outline } = this.unloaded ?? (await listProject(this.root));
      const wanted = new Set([...first, ...files.filter((path) => fileKind(path) === 'nodeTypes')]);
      const rest = files.filter((path) => !wanted.has(path));
      const batch = [...files.filter((path) => wanted.has(path)), ...rest.splice(0, BATCH)];
      this.unloaded = { ...outline, files: rest };
      const { changed } = await this.read(batch);
      return { changed, removed: [], ...outline, isLast: rest.length === 0 };
    });
  }

  /** Writes only over the bytes that `stamp` names, or where there is no file. */
  save(path: string, text: string, stamp: string | undefined): Promise<DiskFile | 'changed'> {
    return this.job(`save "${path}"`, async () => {
      const absolute = await this.locateFile(path);
      const bytes = Buffer.from(text);
      requireWithinLimit(bytes);
      const written = fromBytes(path, bytes);
      const present = await readDiskFile(absolute, path);
      if (present?.stamp !== written.stamp) {
        if (present && present.stamp !== stamp) return 'changed';
        await fs.mkdir(dirname(absolute), { recursive: true });
        await writeAtomically(absolute, text);
      }
      this.told.set(path, { stamp: written.stamp });
      return written;
    });
  }

  create(path: string, text: string): Promise<void> {
    return this.job(`create "${path}"`, async () => {
      await this.locateFile(path);
      requireWithinLimit(Buffer.from(text));
      await writeAtomically(await this.claim(path), text);
    });
  }

  createFolder(path: string): Promise<void> {
    return this.job(`create "${path}"`, async () => fs.mkdir(await this.claim(path)));
  }

  /** Answers the transaction that undoes it. */
  apply(transaction: Transaction): Promise<Transaction> {
    return this.queue.add(() => transact(this.places, transaction));
  }

  /** Takes back what a killed program left of a transaction. Answers whether there was any. */
  recover(): Promise<boolean> {
    return this.job('take back an interrupted refactoring', () => recover(this.places));
  }

  copy(from: string, to: string): Promise<void> {
    return this.job(`copy "${from}"`, async () => {
      const source = await this.locate(from);
      if (!(await fs.stat(source)).isDirectory()) await this.locateFile(to);
      if (isWithin(to, from)) throw new Error('A folder cannot go inside itself.');
      const options = { recursive: true, force: false, errorOnExist: true, verbatimSymlinks: true };
      await fs.cp(source, await this.claim(to), options);
    });
  }

  trash(path: string, moveToTrash: (absolute: string) => Promise<void>): Promise<void> {
    return this.job(`move "${path}" to the trash`, async () =>
      moveToTrash(await this.locateEntry(path)),
    );
  }

  /** Where a path really leads. Throws if that is outside the project. */
  async locate(path: string): Promise<string> {
    const plain = normalisePath(path) === path && !path.split('/').some(isSkipped);
    const real = plain ? await followLinks(join(this.root, path)) : undefined;
    if (real === undefined || !isInside(this.root, real)) {
      throw new Error('It is outside the project.');
    }
    return real;
  }

  private get places(): Places {
    return {
      root: this.root,
      file: (path) => this.locateFile(path),
      entry: (path) => this.locateEntry(path),
      claim: (path, leaving) => this.claim(path, leaving),
    };
  }

  private async locateFile(path: string): Promise<string> {
    const real = await this.locate(path);
    // A link must not turn a save into a write to, say, git's own settings.
    if (!fileKind(path) || !fileKind(basename(real))) {
      throw new Error('It is not one of the kinds of file that Espalier writes.');
    }
    return real;
  }

  /** As `locate`, but a link stands for itself and not for what it leads to. */
  private async locateEntry(path: string): Promise<string> {
    await this.locate(path);
    return join(await followLinks(dirname(join(this.root, path))), basename(path));
  }

  /** Makes room for a new entry. Names that differ only in case clash, as they would on Windows. */
  private async claim(path: string, leaving?: string): Promise<string> {
    if (leaving && isWithin(path, leaving)) throw new Error('A folder cannot go inside itself.');
    const absolute = await this.locateEntry(path);
    const left = leaving && (await this.locateEntry(leaving));
    const twinsOf = async (entry: string) =>
      ((await fs.readdir(dirname(entry)).catch(unlessMissing)) ?? []).filter(
        (name) => foldPath(name) === foldPath(basename(entry)),
      );
    for (let at = dirname(absolute); at !== this.root; at = dirname(at)) {
      if (existsSync(join(at, PROJECT_FILE)))
        throw new Error(`"${basename(at)}" is a project of its own.`);
      const twins = await twinsOf(at);
      if (twins[0] && !twins.includes(basename(at))) throw new Error(spelledOtherwise(twins[0]));
    }
    const taken = (await twinsOf(absolute)).find((name) => join(dirname(absolute), name) !== left);
    if (taken) throw new Error(`There is already a "${taken}" in that folder.`);
    await fs.mkdir(dirname(absolute), { recursive: true });
    return absolute;
  }

  private async read(
    files: readonly string[],
  ): Promise<{ changed: DiskFile[]; there: Set<string> }> {
    const [changed, there] = [[] as DiskFile[], new Set<string>()];
    const waiting = files.values();
    const reader = async () => {
      for (const path of waiting) {
        const file = await this.refresh(path);
        if (file) there.add(path);
        if (file && file !== 'same') changed.push(file);
      }
    };
    await Promise.all(Array.from({ length: READS_AT_ONCE }, reader));
    return { changed, there };
  }

  private async refresh(path: string): Promise<DiskFile | 'same' | undefined> {
    const absolute = join(this.root, path);
    const stats = await fs.stat(absolute).catch(() => undefined);
    const look = `${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
    const before = this.told.get(path);
    if (before?.look === look) return 'same';
    const file = await readDiskFile(absolute, path);
    if (file) this.told.set(path, { stamp: file.stamp, look });
    return file && file.stamp === before?.stamp ? 'same' : file;
  }

  private job<T>(doing: string, work: () => Promise<T>): Promise<T> {
    return this.queue.add(() => explained(doing, work));
  }
}
