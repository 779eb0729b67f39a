import { existsSync, realpathSync, statSync } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { fileKind } from '../../runtime/document/paths';
import { filesNamedIn } from '../../runtime/project/check/named-files';
import type { DiskChanges, DiskFile, SyncScope } from '../ipc/contract';
import { holdsForeignTree, isForeign } from './importable';
import { isUnderAny, Listing } from './listing';
import { isReadOnly } from './read-only';
import { isInside, readDiskFile } from './scan';

const READS_AT_ONCE = 32;
/** How many files a batch holds beyond those that were asked for. Scripts are small, and Play needs them all. */
const BATCH = { scripts: 1000, others: 100 };

const inodeOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

/** What a window has been told of its project's folder, and what it has yet to hear. Calls must not overlap. */
export class DiskView {
  readonly listing: Listing;
  private hasSearched = false;
  /** The inode of the project's folder. An import's folder has none until it is made. */
  private inode: bigint | undefined;
  /** What the window was last told of each file. `look` is its size and times. */
  private readonly told = new Map<string, { stamp: string; look?: string }>();
  private readonly readOnly = new Set<string>();
  /** The paths at which something may have changed since the last sync. */
  private readonly touched = new Set<string>();
  /** Whether each file with another tool's ending holds a tree. */
  private readonly foreign = new Map<string, boolean>();

  /** `earlier` is the view of the folder in which the same window had the project until now. */
  constructor(
    private readonly root: string,
    earlier?: DiskView,
  ) {
    this.listing = new Listing(root, { isWanted: (path) => fileKind(path) ?? isForeign(path) });
    this.inode = inodeOf(root);
    for (const [path, { stamp }] of earlier?.told ?? []) this.told.set(path, { stamp });
  }

  /** The files that the window knows of. */
  get known(): string[] {
    return [...this.told.keys()];
  }

  /**
   * Whether the project's folder has been moved or deleted. An engine or a build may at once make
   * another of that name, which is the project's only if it holds some file of it, as a new clone does.
   */
  isGone(): boolean {
    const inode = inodeOf(this.root);
    // It has been moved, and a link left in its place.
    if (inode !== undefined && !isInside(this.root, realpathSync.native(this.root))) return true;
    if (inode === this.inode) return false;
    if (inode === undefined) return true;
    // Every project has settings, so those do not tell this one from another.
    const known = this.known.filter((path) => fileKind(path) !== 'project');
    if (known.length > 0 && !known.some((path) => existsSync(join(this.root, path)))) return true;
    this.inode = inode;
    return false;
  }

  forget(): void {
    this.told.clear();
    this.hasSearched = false;
  }

  /** Records a file that the window has written, and so knows. */
  async wrote({ path, stamp }: DiskFile): Promise<void> {
    this.told.set(path, { stamp });
    await this.listing.include([path]);
  }

  /** Notes changes at these paths. Answers whether any of them is the project's concern. */
  async notice(paths: readonly string[]): Promise<boolean> {
    let isAny = false;
    for (const path of paths) {
      if (!(await this.listing.isConcerned(path))) continue;
      if (isForeign(path) && !this.foreign.get(path) && !(await this.isTreeOrFolder(path)))
        continue;
      isAny = true;
      this.touched.add(path);
      // Two quick writes can leave a file's size and times as they were.
      delete this.told.get(path)?.look;
    }
    return isAny;
  }

  async sync(scope: SyncScope): Promise<DiskChanges> {
    // The window keeps what it has, which may be the only copy left.
    if (this.isGone()) return { ...this.changes([], []), isGone: true };
    const places = new Set(scope === 'all' || !this.hasSearched ? [''] : this.touched);
    this.touched.clear();
    if (!this.hasSearched) await this.listing.include(this.known);
    this.hasSearched = false;
    await this.listing.search(places);
    this.hasSearched = true;
    const isTouched = (path: string) => places.has(path) || isUnderAny(path, places);
    for (const path of this.foreign.keys()) if (isTouched(path)) this.foreign.delete(path);
    const changed = await this.read(this.own().filter((it) => isTouched(it) || !this.told.has(it)));
    const removed = this.known.filter((path) => !this.listing.files.has(path));
    for (const path of removed) this.told.delete(path);
    return this.changes(changed, removed);
  }

  /** Reads these files with all that they name, the node types and the settings, and a batch of the rest. */
  async load(first: readonly string[]): Promise<DiskChanges> {
    if (!this.hasSearched) await this.listing.search();
    this.hasSearched = true;
    await this.listing.include(first);
    const unread = this.unread();
    const isFirst = (path: string) =>
      first.includes(path) || /^(nodeTypes|project)$/.test(fileKind(path)!);
    const wanted = await this.read(unread.filter(isFirst), true);
    const rest = this.unread().sort();
    const scripts = rest.filter((path) => fileKind(path) === 'script').slice(0, BATCH.scripts);
    const others = rest.filter((path) => fileKind(path) !== 'script').slice(0, BATCH.others);
    return this.changes([...wanted, ...(await this.read([...scripts, ...others], false))], []);
  }

  /** The files that hold other tools' trees. It only reads, so it may overlap other calls. */
  async importable(candidates: readonly string[]): Promise<string[]> {
    for (const path of candidates) {
      if (!this.foreign.has(path))
        this.foreign.set(path, await holdsForeignTree(join(this.root, path)));
    }
    return candidates.filter((path) => this.foreign.get(path)).sort();
  }

  private async isTreeOrFolder(path: string): Promise<boolean> {
    const absolute = join(this.root, path);
    const stats = await fs.stat(absolute).catch(() => undefined);
    return stats !== undefined && (stats.isDirectory() || holdsForeignTree(absolute));
  }

  private own(): string[] {
    return [...this.listing.files].filter(fileKind);
  }

  private unread(): string[] {
    return [...this.listing.files].filter((path) => !this.told.has(path) && fileKind(path));
  }

  private changes(changed: DiskFile[], removed: string[]): DiskChanges {
    const { folders, projects, leftOut } = this.listing;
    const outline = { folders, projects: [...projects].sort(), leftOut: [...leftOut].sort() };
    const readOnly = [...this.readOnly].filter((path) => this.told.has(path));
    return { changed, removed, readOnly, unread: this.unread(), ...outline };
  }

  /** Answers those that differ from what the window was told. What they name gets listed, wherever it lies. */
  private async read(paths: readonly string[], withNamed = true): Promise<DiskFile[]> {
    const changed: DiskFile[] = [];
    const waiting = paths.values();
    const reader = async () => {
      for (const path of waiting) {
        const file = await this.refresh(path);
        if (file === undefined) this.listing.files.delete(path);
        else if (file !== 'same') changed.push(file);
      }
    };
    await Promise.all(Array.from({ length: READS_AT_ONCE }, reader));
    const named = new Set(changed.flatMap(({ path, text = '' }) => [...filesNamedIn(path, text)]));
    // A file that the window has must not vanish because a rule comes to cover its folder.
    await this.listing.include([...named, ...changed.map(({ path }) => path)]);
    const next = withNamed ? this.unread().filter((path) => named.has(path)) : [];
    return next.length > 0 ? [...changed, ...(await this.read(next))] : changed;
  }

  private async refresh(path: string): Promise<DiskFile | 'same' | undefined> {
    const absolute = join(this.root, path);
    const stats = await fs.stat(absolute).catch(() => undefined);
    if (stats && isReadOnly(stats)) this.readOnly.add(path);
    else this.readOnly.delete(path);
    const look = `${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
    const before = this.told.get(path);
    if (before?.look === look) return 'same';
    const file = await readDiskFile(absolute, path);
    if (file) this.told.set(path, { stamp: file.stamp, look });
    return file && file.stamp === before?.stamp ? 'same' : file;
  }
}
