import { fileKind, foldPath as fold } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { checkFile, locateInProject, type CheckTarget, type FileCheck } from './check-file';
import { FolderSpellings } from './folder-spellings';
import { PathIndex } from './path-index';
import { ProjectFiles, type CatalogueOf, type FileSource } from './project-files';
import { Writers } from './writers';

const difference = (a: string, b: string) =>
  a.normalize() === b.normalize() ? 'how its accents are stored' : 'letter case';

/** Whether a tree's problem can go away because of a file that the tree does not name. */
export function dependsOnOtherFiles({ code }: Problem): boolean {
  return /^(abort-mode|never-written|service-behind-its-gate)$/.test(code);
}

/** Keeps a project's problems up to date, checking again only what a change can reach. */
export class ProjectChecker {
  readonly files: ProjectFiles;
  private readonly checks = new Map<string, FileCheck>();
  private readonly stale = new Set<string>();
  private haveTypesChanged = false;
  /** By folded path: the files that are there, and the files whose checks asked for it. */
  private readonly spellings = new PathIndex();
  private readonly users = new PathIndex();
  private readonly folders = new FolderSpellings();
  /** By path: the files whose checks found problems in it. */
  private readonly finders = new PathIndex();
  /** By key name: the trees whose checks asked whether another file writes it. */
  private readonly askers = new PathIndex();
  private readonly writers: Writers;
  private readonly reported = new Map<string, string>();

  constructor(
    catalogueOf: CatalogueOf,
    private readonly checkTarget?: CheckTarget,
  ) {
    this.files = new ProjectFiles(catalogueOf);
    this.writers = new Writers(this.files);
  }

  /** With no source, the file is gone. */
  set(path: string, source: FileSource | undefined): void {
    const kind = fileKind(path);
    if (!kind) return;
    this.files.set(path, source);
    this.writers.forget(path);
    // The project's target bears on every tree, as the node types do.
    this.haveTypesChanged ||= kind === 'nodeTypes' || kind === 'project';
    const key = fold(path);
    this.spellings.mark(key, path, source !== undefined);
    for (const it of [path, ...this.spellings.get(key), ...this.users.get(key)]) this.stale.add(it);
    for (const it of this.folders.mark(path, source !== undefined)) this.stale.add(it);
  }

  /**
   * The located problems of each file whose problems differ from what was last returned. With
   * `only`, just those files are checked, with the node types and all that they use.
   */
  check(only?: readonly string[]): Map<string, Problem[]> {
    if (this.haveTypesChanged) {
      for (const path of this.files.paths().filter((it) => fileKind(it) !== 'script')) {
        this.stale.add(path);
        this.writers.forget(path);
      }
      this.haveTypesChanged = false;
    }
    for (const name of this.askers.isEmpty ? [] : this.writers.refresh()) {
      for (const path of this.askers.get(name)) this.stale.add(path);
    }
    const touched = new Set<string>();
    const waiting = new Set(only ? [...only, ...this.files.paths('nodeTypes')] : this.stale);
    for (const path of waiting) {
      if (this.stale.delete(path)) this.recheck(path, touched);
      if (only) for (const used of this.checks.get(path)?.uses ?? []) waiting.add(used);
    }

    const changed = new Map<string, Problem[]>();
    for (const path of [...touched].sort()) {
      const problems = this.problemsIn(path);
      const text = JSON.stringify(problems);
      if (text !== (this.reported.get(path) ?? '[]')) changed.set(path, problems);
      if (problems.length > 0) this.reported.set(path, text);
      else this.reported.delete(path);
    }
    return changed;
  }

  /** How many files have been checked. */
  get checkedCount(): number {
    return this.checks.size;
  }

  private recheck(path: string, touched: Set<string>): void {
    const register = (isThere: boolean) => {
      const { uses = [], asks = [], problems = [] } = this.checks.get(path) ?? {};
      for (const used of uses) this.users.mark(fold(used), path, isThere);
      for (const name of asks) this.askers.mark(name, path, isThere);
      for (const { file } of problems) {
        this.finders.mark(file, path, isThere);
        touched.add(file);
      }
    };
    register(false);
    if (this.files.has(path)) this.checks.set(path, this.withLetterCase(path));
    else this.checks.delete(path);
    register(true);
  }

  private withLetterCase(path: string): FileCheck {
    const { problems, uses, asks } = checkFile(this.files, this.writers, path, this.checkTarget);
    const twinOf = (it: string) => this.spellings.other(fold(it), it);
    const misspelt = [...uses].filter((used) => !this.files.has(used) && twinOf(used));
    const explained = problems.map((problem) => {
      const used = misspelt.find((it) => problem.message.includes(`"${it}"`));
      if (!used) return problem;
      return {
        ...problem,
        message: `The path "${used}" differs from the file's name only in ${difference(used, twinOf(used)!)}.`,
        remedy: `Write "${twinOf(used)}": on Linux, that counts.`,
      };
    });
    const { folder, twin = twinOf(path) } = (!twinOf(path) && this.folders.twinAbove(path)) || {};
    if (twin) {
      const what = folder ? `The folder ${folder}` : 'This file';
      explained.push({
        severity: 'warning',
        code: 'letter-case',
        file: path,
        message: `${what} differs from ${twin} only in ${difference(folder ?? path, twin)}, so not every system can hold both.`,
        remedy: 'Rename one of them.',
      });
    }
    return { problems: explained, uses, asks };
  }

  /** Its own, and once each those that show only when another tree calls it. */
  private problemsIn(path: string): Problem[] {
    const found = new Map<string, Problem>();
    const callers = [...this.finders.get(path)].filter((finder) => finder !== path);
    for (const finder of [path, ...callers.sort()]) {
      for (const problem of this.checks.get(finder)?.problems ?? []) {
        const { file, code, node, line, message } = problem;
        const place = JSON.stringify([code, node, problem.path, line]);
        if (file !== path || (finder !== path && found.has(place))) continue;
        const isPlain = finder === path || code === 'subtree-cycle';
        const words = isPlain ? message : `Under ${finder}: ${message}`;
        found.set(found.has(place) ? place + message : place, { ...problem, message: words });
      }
    }
    return locateInProject(this.files, [...found.values()]);
  }
}
