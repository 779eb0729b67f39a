import type { Dirent, Stats } from 'node:fs';
import fs from 'node:fs/promises';
import { basename, join } from 'node:path';
import {
  FILE_ENDINGS,
  fileKind,
  fileName,
  folderOf,
  foldPath,
  isWithin,
  PROJECT_FILE,
} from '../../runtime/document/paths';
import { git } from '../git/git';
import { removeIfAbandoned } from './atomic-write';
import { codeOf } from './errors';
import { bearsOnRules, isLeftOut, rulesAbove, rulesIn, type Rules } from './left-out';
import { isInside, isSkipped } from './scan';

const MOST_FOLDERS = 50_000;
/** About how many folders a search near a file may read, for each folder on the way to that file. */
const NEARBY_FOLDERS = 1000;

export interface ListingOptions {
  /** Which files are listed. By default, Espalier's own. */
  readonly isWanted?: (path: string) => unknown;
  /** Past this many folders the search is refused. */
  readonly mostFolders?: number;
  /** Searches only a bounded number of folders, around this one. */
  readonly near?: string;
}

/**
 * Where a project's files are. Hidden folders, engines' caches and folders that git ignores are not
 * searched. A link counts only if it leads to a file inside the project.
 */
export class Listing {
  readonly files = new Set<string>();
  /** Folders with a project file of their own. Their paths start there, so they are not entered. */
  readonly projects = new Set<string>();
  /** Folders that were not searched, by a rule or for being too far from `near`. */
  readonly leftOut = new Set<string>();
  /** False if a folder was too far from `near`. */
  isWhole = true;
  /** The folders that were searched, with the rules that hold in each. */
  private readonly searched = new Map<string, Rules>();
  /** Files and folders that are listed even in a folder that is left out. */
  private readonly included = new Set<string>();
  /** The included paths, and the folders above them. */
  private readonly waysIn = new Set<string>();
  /** While included paths are looked up, what each folder on their way holds, by folded name. */
  private readonly opened = new Map<string, Map<string, Dirent[]>>();

  constructor(
    readonly root: string,
    private readonly options: ListingOptions = {},
  ) {}

  /** The folders that were searched or that lead to a listed file, without the project's own. */
  get folders(): string[] {
    const folders = new Set(this.searched.keys());
    for (const path of this.included) {
      if (!this.files.has(path) && !folders.has(path)) continue;
      for (let above = folderOf(path); above; above = folderOf(above)) folders.add(above);
    }
    folders.delete('');
    return [...folders].sort();
  }

  /** The folders that are left out and in which nothing is looked for. */
  get unwatched(): string[] {
    return [...this.leftOut].filter((folder) => !this.waysIn.has(folder));
  }

  /** Searches these paths again, and all that lies under them. The empty path is the whole project. */
  async search(paths: Iterable<string> = ['']): Promise<this> {
    const wanted = new Set(
      [...paths].map((path) => (this.bearsOnSiblings(path) ? folderOf(path) : path)),
    );
    const tops = [...wanted].filter((path) => !isUnderAny(path, wanted));
    for (const known of [this.files, this.projects, this.leftOut, this.searched]) {
      for (const path of known.keys())
        if (wanted.has(path) || isUnderAny(path, wanted)) known.delete(path);
    }
    if (wanted.has('')) {
      await this.visit('', rulesAbove(this.root), NEARBY_FOLDERS);
      // Git does not ignore a file that it tracks, whatever the patterns say.
      if (this.leftOut.size > 0) this.remember(await trackedFiles(this.root));
    } else {
      for (const folder of new Set(tops.map(folderOf))) {
        const rules = this.searched.get(folder);
        const entries = rules ? await this.entriesOf(folder) : [];
        await this.take(
          folder,
          entries.filter(({ name }) => wanted.has(pathIn(folder, name))),
          rules!,
          Infinity,
        );
      }
    }
    await this.lookUp(this.included);
    return this;
  }

  /** Lists these files or folders from now on, even where they are left out. They need not exist yet. */
  async include(paths: Iterable<string>): Promise<void> {
    await this.lookUp(this.remember(paths));
  }

  /** Whether a change at this path can change the listing, or a listed file. */
  async isConcerned(path: string): Promise<boolean> {
    const [folder, name] = [folderOf(path), fileName(path)];
    if (this.files.has(path) || this.searched.has(path) || this.waysIn.has(path)) return true;
    if (this.projects.has(path) || this.leftOut.has(path) || this.bearsOnSiblings(path))
      return true;
    if (!this.searched.has(folder) || isSkipped(name)) return false;
    return Boolean(this.isWanted(path)) || this.isFolder(path);
  }

  private bearsOnSiblings(path: string): boolean {
    const [folder, name] = [folderOf(path), fileName(path)];
    if (name !== PROJECT_FILE) return this.searched.has(folder) && bearsOnRules(name);
    return (
      folder !== '' && [this.searched, this.projects, this.waysIn].some((it) => it.has(folder))
    );
  }

  private isWanted(path: string): unknown {
    return (this.options.isWanted ?? fileKind)(path);
  }

  private async isFolder(path: string): Promise<boolean> {
    return (await this.lstat(path))?.isDirectory() ?? false;
  }

  private lstat(path: string): Promise<Stats | undefined> {
    return fs.lstat(join(this.root, path)).catch(() => undefined);
  }

  private entriesOf(folder: string): Promise<Dirent[]> {
    return fs.readdir(join(this.root, folder), { withFileTypes: true }).catch((error) => {
      // One folder that is closed to us, or has just gone, does not hide the rest.
      if (folder === '' && codeOf(error) !== 'ENOENT') throw error;
      return [];
    });
  }

  /** `share` is how many folders a search near a file may still read, from this one down. */
  private async visit(folder: string, outer: Rules, share: number): Promise<void> {
    const entries = await this.entriesOf(folder);
    const names = entries.map(({ name }) => name);
    if (folder !== '' && names.includes(PROJECT_FILE)) return void this.projects.add(folder);
    const rules = rulesIn(this.root, folder, names, outer);
    this.searched.set(folder, rules);
    const { mostFolders = MOST_FOLDERS } = this.options;
    if (this.searched.size > mostFolders + 1) {
      throw new Error(
        `The project's folder holds more than ${mostFolders} folders. Open the one with your trees, or name the others in .espalierignore.`,
      );
    }
    await this.take(folder, entries, rules, share);
  }

  private async take(
    folder: string,
    entries: Dirent[],
    rules: Rules,
    share: number,
  ): Promise<void> {
    const inner: string[] = [];
    for (const entry of entries) {
      const path = pathIn(folder, entry.name);
      // Windows lists all that OneDrive keeps as links. Only `lstat` tells a real one.
      const kind = (entry.isSymbolicLink() && (await this.lstat(path))) || entry;
      if (isSkipped(entry.name)) await removeIfAbandoned(join(this.root, path));
      else if (kind.isDirectory()) inner.push(path);
      else if (!this.isWanted(path)) continue;
      else if (kind.isFile() || (await isLinkToOwnFile(this.root, path))) this.files.add(path);
    }
    const { near } = this.options;
    const visits = inner.flatMap((path) => {
      const own =
        near === undefined || isWithin(near, path) ? NEARBY_FOLDERS : share / inner.length;
      if (own >= 1 && (this.included.has(path) || !isLeftOut(path, rules)))
        return this.visit(path, rules, own);
      this.leftOut.add(path);
      this.isWhole &&= own >= 1;
      return [];
    });
    // All must end before a failure is told, or they would go on changing the listing.
    await Promise.allSettled(visits);
    await Promise.all(visits);
  }

  /** Answers those that are new. */
  private remember(paths: Iterable<string>): string[] {
    const added = [...new Set(paths)].filter(
      (path) => !this.included.has(path) && !path.split('/').some(isSkipped),
    );
    for (const path of added) {
      this.included.add(path);
      for (let at = path; at; at = folderOf(at)) this.waysIn.add(at);
    }
    return added;
  }

  private async lookUp(paths: Iterable<string>): Promise<void> {
    for (const path of paths) {
      if (this.files.has(path) || this.searched.has(path)) continue;
      if (this.leftOut.has(path) || isUnderAny(path, this.leftOut))
        await this.follow('', path.split('/'));
    }
    this.opened.clear();
  }

  /** Takes in spellings that differ in letter case too, so that a check can point at them. */
  private async follow(folder: string, [name, ...rest]: readonly string[]): Promise<void> {
    const byName = await this.open(folder);
    if (folder !== '' && byName.has(PROJECT_FILE)) return;
    for (const entry of byName.get(foldPath(name!)) ?? []) {
      const path = pathIn(folder, entry.name);
      if (!(await this.isFolder(path))) {
        if (rest.length === 0) await this.take(folder, [entry], [], Infinity);
      } else if (rest.length > 0) await this.follow(path, rest);
      else {
        this.leftOut.delete(path);
        await this.visit(path, [], NEARBY_FOLDERS);
      }
    }
  }

  private async open(folder: string): Promise<Map<string, Dirent[]>> {
    if (!this.opened.has(folder)) {
      const byName = new Map<string, Dirent[]>();
      for (const entry of await this.entriesOf(folder)) {
        const key = foldPath(entry.name);
        byName.set(key, [...(byName.get(key) ?? []), entry]);
      }
      this.opened.set(folder, byName);
    }
    return this.opened.get(folder)!;
  }
}

/** A project's files, sorted. */
export async function listFiles(root: string): Promise<string[]> {
  return [...(await new Listing(root).search()).files].sort();
}

const pathIn = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

export function isUnderAny(path: string, folders: ReadonlySet<string>): boolean {
  for (let at = path; at;) if (folders.has((at = folderOf(at)))) return true;
  return false;
}

async function isLinkToOwnFile(root: string, link: string): Promise<boolean> {
  const real = await fs.realpath(join(root, link)).catch(() => undefined);
  if (real === undefined || !isInside(root, real) || !fileKind(basename(real))) return false;
  return (await fs.stat(real)).isFile();
}

/** Git reads these from its index, without a search. None where there is no repository, or no git. */
async function trackedFiles(root: string): Promise<string[]> {
  const patterns = Object.values(FILE_ENDINGS).map((ending) => `:(icase)*${ending}`);
  const answer = await git(root, 'ls-files', '-z', '--', ...patterns).catch(() => undefined);
  return answer?.output?.toString().split('\0').filter(Boolean) ?? [];
}
