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
import type {
  DiskChanges,
  DiskFile,
  PackAccess,
  PackState,
  SyncScope,
  Transaction,
} from '../ipc/contract';
import { writeAtomically } from './atomic-write';
import { DiskView } from './disk-view';
import { explained, requireWithinLimit, unlessMissing } from './errors';
import { isForeign } from './importable';
import { packStateOf, savePack } from './pack-file';
import { Queue } from './queue';
import { makeCopyWritable, readOnlyAt, requireWritable, type CheckOut } from './read-only';
import { fromBytes, isInside, isSkipped, pathFrom, readDiskFile } from './scan';
import { recover, transact, type Places } from './transaction';

const OUTSIDE = 'It is outside the project.';

/** Resolves links as far as the path exists. */
async function followLinks(path: string): Promise<string> {
  const real = await fs.realpath(path).catch(unlessMissing);
  return real ?? join(await followLinks(dirname(path)), basename(path));
}

/** A project on disk, as one window sees it. No path leaves it, and no two jobs overlap. */
export class ProjectFolder {
  private readonly queue = new Queue();
  private readonly view: DiskView;

  /** `root` is absolute and free of links. `earlier` is where the window had this project until now. */
  constructor(
    readonly root: string,
    earlier?: ProjectFolder,
    private readonly checkOut?: CheckOut,
  ) {
    this.view = new DiskView(root, earlier?.view);
  }

  /** The files that the window knows of. */
  get known(): string[] {
    return this.view.known;
  }

  /** The folders in which no change can concern the project. */
  get unwatched(): string[] {
    return this.view.listing.unwatched;
  }

  /** Makes the next `sync` report every file. */
  forget(): void {
    void this.queue.add(async () => this.view.forget());
  }

  /** Notes that these paths may have changed. Answers whether that is worth a `sync`. */
  notice(paths: readonly string[]): Promise<boolean> {
    return this.queue.add(() => this.view.notice(paths));
  }

  sync(scope: SyncScope = 'all'): Promise<DiskChanges> {
    return this.queue.add(() => explained(`read "${this.root}"`, () => this.view.sync(scope)));
  }

  /** Reads the project a batch at a time, so that a window can open before a large one is all read. */
  load(first: readonly string[]): Promise<DiskChanges> {
    return this.queue.add(() => explained(`read "${this.root}"`, () => this.view.load(first)));
  }

  /** The files that hold other tools' trees, as of the last `load` or `sync`. */
  async importable(): Promise<string[]> {
    const { view } = this;
    return view.importable(
      await this.queue.add(async () => [...view.listing.files].filter(isForeign)),
    );
  }

  /** Nothing for a file that is missing or cannot be read. */
  async textOf(path: string): Promise<string | undefined> {
    const absolute = await this.locateFile(path).catch(() => undefined);
    return absolute && (await readDiskFile(absolute, path))?.text;
  }

  /** Writes only over the bytes that `stamp` names, or where there is no file. */
  save(path: string, text: string, stamp: string | undefined): Promise<DiskFile | 'changed'> {
    return this.job(`save "${path}"`, async () => {
      const absolute = await this.locateFile(path);
      const bytes = Buffer.from(text);
      requireWithinLimit(bytes);
      const written = fromBytes(path, bytes);
      let present = await readDiskFile(absolute, path);
      if (present && present.stamp === stamp && stamp !== written.stamp) {
        // A check-out may fetch a newer version, which must not be written over.
        if (await this.requireWritable([absolute], absolute))
          present = await readDiskFile(absolute, path);
      }
      if (present?.stamp !== written.stamp) {
        if (present && present.stamp !== stamp) return 'changed';
        await fs.mkdir(dirname(absolute), { recursive: true });
        await writeAtomically(absolute, text);
      }
      await this.view.wrote(written);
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

  /**
   * Compares the file that the project's `bake` setting names with a pack, and brings it up to date
   * if it may. The setting may be a stranger's, so the only file that it can replace is a pack.
   */
  pack(path: string, bytes: Uint8Array, may: PackAccess): Promise<PackState> {
    return this.queue.add(async () => {
      const absolute = await this.locate(path);
      // A link must not lead the write into, say, git's own folder.
      if (pathFrom(this.root, absolute).split('/').some(isSkipped)) throw new Error(OUTSIDE);
      const state = await packStateOf(absolute, bytes);
      if (state === 'foreign')
        throw new Error('The file that is there is no pack. Move it away first.');
      if (may === 'compare' || state === 'current') return state;
      if (may === 'write' && (await readOnlyAt(absolute)).length > 0) return state;
      await this.requireWritable([absolute], absolute);
      return savePack(absolute, bytes);
    });
  }

  async writtenAt(path: string): Promise<number | undefined> {
    return (await fs.stat(await this.locate(path)).catch(unlessMissing))?.mtimeMs;
  }

  createFolder(path: string): Promise<void> {
    return this.job(`create "${path}"`, async () => fs.mkdir(await this.claim(path)));
  }

  /** Answers the transaction that undoes it. */
  apply(transaction: Transaction): Promise<Transaction> {
    return this.queue.add(() => transact(this.places, transaction));
  }

  /** Checks out those of these files that are read-only, in one run of the user's command. */
  makeWritable(paths: readonly string[]): Promise<void> {
    return this.queue.add(async () => {
      await this.requireWritable(await Promise.all(paths.map((path) => this.locate(path))));
    });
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
      const copy = await this.claim(to);
      await fs.cp(source, copy, options);
      await makeCopyWritable(copy);
    });
  }

  /** Answers false if it is still there because the system would not take it. */
  trash(path: string, moveToTrash: (absolute: string) => Promise<void>): Promise<boolean> {
    return this.job(`move "${path}" to the trash`, async () => {
      const entry = await this.locateEntry(path);
      await fs.lstat(entry);
      await this.requireWritable([entry], entry);
      return moveToTrash(entry).then(
        () => true,
        () => false,
      );
    });
  }

  deleteForGood(path: string): Promise<void> {
    return this.job(`delete "${path}"`, async () => {
      const entry = await this.locateEntry(path);
      await this.requireWritable([entry], entry);
      await fs.rm(entry, { recursive: true, maxRetries: 3 });
    });
  }

  /** Where a path really leads. Throws if that is outside the project. */
  async locate(path: string): Promise<string> {
    // A write would make the folder again, with that one file in it.
    if (this.view.isGone()) {
      throw new Error(`The project's folder, "${this.root}", has been moved, renamed or deleted.`);
    }
    const plain = normalisePath(path) === path && !path.split('/').some(isSkipped);
    const real = plain ? await followLinks(join(this.root, path)) : undefined;
    if (real === undefined || !isInside(this.root, real)) {
      throw new Error(OUTSIDE);
    }
    return real;
  }

  private get places(): Places {
    return {
      root: this.root,
      file: (path) => this.locateFile(path),
      entry: (path) => this.locateEntry(path),
      claim: (path, leaving) => this.claim(path, leaving),
      requireWritable: (entries) => this.requireWritable(entries),
    };
  }

  private requireWritable(entries: readonly string[], named?: string): Promise<boolean> {
    return requireWritable(this.root, entries, { checkOut: this.checkOut, named });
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
    // What the user makes must show, even where a rule would leave it out.
    await this.view.listing.include([path]);
    return absolute;
  }

  private job<T>(doing: string, work: () => Promise<T>): Promise<T> {
    return this.queue.add(() => explained(doing, work));
  }
}
