import { fileKind, foldPath as fold } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { Callers } from './callers';
import { checkFile, locateInProject, type CheckTarget, type FileCheck } from './check-file';
import { filesLeadingTo } from './named-files';
import { PathIndex } from './path-index';
import { ProjectFiles, type CatalogueOf, type FileSource } from './project-files';
import { Spellings } from './spellings';
import { Writers } from './writers';

/**
 * By path: the problems of each file whose problems differ from what was last returned. They have
 * their lines and columns.
 */
export type ChangedProblems = Map<string, Problem[]>;

/** The codes of the problems that no caller can take away. */
const HOLDS_UNDER_ANY_CALLER = /^(missing|unknown|duplicate)-/;

/** Whether a problem is of a kind that often goes away because of a caller, or of who writes a key. */
export function dependsOnOtherFiles({ code }: Problem): boolean {
  return /^(abort-mode|undeclared-key|key-type|always-set|never-written|never-cleared|service-behind-its-gate)$/.test(
    code,
  );
}

/** Keeps a project's problems up to date, checking again only what a change can reach. */
export class ProjectChecker {
  readonly files: ProjectFiles;
  /** How many files the last `check` of only some covered. */
  checkedCount = 0;
  private readonly checks = new Map<string, FileCheck>();
  private readonly stale = new Set<string>();
  private haveTypesChanged = false;
  private readonly spellings = new Spellings();
  /** By folded path: the files whose checks asked for it. */
  private readonly users = new PathIndex();
  private readonly callers = new Callers();
  /** By path: the files whose checks found problems in it. */
  private readonly finders = new PathIndex();
  /** By key name: the trees whose checks asked whether another file writes it. */
  private readonly askers = new PathIndex();
  private readonly writers: Writers;
  private readonly reported = new Map<string, string>();
  /** The files whose problems may differ from those reported. */
  private readonly touched = new Set<string>();
  /** Until `checkSome` has been through every file, problems that another file could take away are held back. */
  private pass: 'notBegun' | 'first' | 'later' = 'notBegun';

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
    const twins = this.spellings.mark(path, source !== undefined);
    for (const it of [path, ...twins, ...this.users.get(fold(path))]) this.stale.add(it);
  }

  /** Checks all that has changed. With `only`, just those files, with the node types and all that they use. */
  check(only?: readonly string[]): ChangedProblems {
    this.takeNewTypes();
    if (!this.askers.isEmpty) this.forgetAnswers(this.writers.refresh());
    const recheck = (path: string) => this.recheck(path, this.writers);
    if (!only) {
      for (const path of this.stale) recheck(path);
      return this.report();
    }
    const wanted = this.withAllUsed([...only, ...this.files.paths('nodeTypes')], recheck);
    const doubted = [...wanted].filter((path) =>
      [...(this.checks.get(path)?.asTop ?? [])].some(
        ({ code }) => !HOLDS_UNDER_ANY_CALLER.test(code),
      ),
    );
    // Their callers are checked too, for the problems that those find in these files. The callers'
    // own problems are not reported.
    if (this.stale.size > 0) for (const path of filesLeadingTo(doubted, this.files)) recheck(path);
    for (const path of this.touched) if (!wanted.has(path)) this.touched.delete(path);
    this.checkedCount = [...wanted].filter((path) => this.files.has(path)).length;
    return this.report();
  }

  /**
   * Checks the `first` files with all that they use, and then others for as long as there is time.
   * Leave out `hasTime` while some of the project's files have yet to be set.
   */
  checkSome(first: readonly string[], hasTime?: () => boolean): ChangedProblems {
    if (this.pass === 'notBegun') this.pass = 'first';
    this.takeNewTypes();
    const { writers } = this;
    const isWrittenOutside = (name: string, path: string) =>
      this.pass === 'first' || writers.isKnownWrittenOutside(name, path);
    const recheck = (path: string) => {
      const names = writers.refresh([path]);
      if (this.pass === 'later') this.forgetAnswers(names);
      this.recheck(path, { isWrittenOutside });
    };
    this.withAllUsed(first, recheck);
    if (!hasTime) return this.report();
    for (const path of this.stale) {
      if (!hasTime()) break;
      recheck(path);
    }
    if (this.pass === 'first' && this.stale.size === 0) this.endFirstPass();
    return this.report();
  }

  /** How many files `checkSome` has yet to check. */
  get leftCount(): number {
    return this.stale.size;
  }

  private takeNewTypes(): void {
    if (!this.haveTypesChanged) return;
    for (const path of this.files.paths().filter((it) => fileKind(it) !== 'script')) {
      this.stale.add(path);
      this.writers.forget(path);
    }
    this.haveTypesChanged = false;
  }

  private forgetAnswers(names: readonly string[]): void {
    for (const name of names) for (const path of this.askers.get(name)) this.stale.add(path);
  }

  private endFirstPass(): void {
    this.pass = 'later';
    for (const [path, { asks, asTop }] of this.checks) {
      if ([...asks].some((name) => !this.writers.isKnownWrittenOutside(name, path)))
        this.stale.add(path);
      for (const { file } of asTop) this.touched.add(file);
    }
  }

  private withAllUsed(paths: readonly string[], recheck: (path: string) => void): Set<string> {
    const all = new Set(paths);
    for (const path of all) {
      recheck(path);
      for (const used of this.checks.get(path)?.uses ?? []) all.add(used);
    }
    return all;
  }

  private recheck(path: string, writers: Pick<Writers, 'isWrittenOutside'>): void {
    if (!this.stale.delete(path)) return;
    this.register(path, false);
    if (this.files.has(path)) {
      const check = checkFile(this.files, writers, path, this.checkTarget);
      this.checks.set(path, this.spellings.explain(path, check));
    } else this.checks.delete(path);
    this.register(path, true);
  }

  private register(path: string, isThere: boolean): void {
    const check = this.checks.get(path);
    if (!check) return;
    for (const used of check.uses) this.users.mark(fold(used), path, isThere);
    for (const name of check.asks) this.askers.mark(name, path, isThere);
    for (const { file } of check.problems) {
      this.finders.mark(file, path, isThere);
      this.touched.add(file);
    }
    this.callers.mark(path, check, isThere);
    for (const tree of [...check.calls, ...check.runs]) {
      for (const it of [tree, ...(this.checks.get(tree)?.calls ?? [])]) this.touched.add(it);
    }
  }

  private report(): ChangedProblems {
    const changed: ChangedProblems = new Map();
    for (const path of [...this.touched].sort()) {
      const problems = this.problemsIn(path);
      const text = JSON.stringify(problems);
      if (text !== (this.reported.get(path) ?? '[]')) changed.set(path, problems);
      if (problems.length > 0) this.reported.set(path, text);
      else this.reported.delete(path);
    }
    this.touched.clear();
    return changed;
  }

  /**
   * A file's own problems, and once each those that show only when another tree calls it. For a
   * tree that is only ever called, a problem of its own counts only if one of its callers finds the
   * same.
   */
  private problemsIn(path: string): Problem[] {
    const others = [...this.finders.get(path)].filter((finder) => finder !== path).sort();
    const sightings = [path, ...others].flatMap((finder) => {
      const check = this.checks.get(finder);
      const isOnlyCalled = this.callers.isOnlyCalled(finder);
      return (check?.problems ?? []).flatMap((problem) => {
        const { file, code, node, line } = problem;
        if (file !== path || (this.pass === 'first' && code === 'abort-mode')) return [];
        const place = JSON.stringify([code, node, problem.path, line]);
        return { finder, problem, place, counts: !isOnlyCalled || !check!.asTop.has(problem) };
      });
    });
    const confirmed = new Set(
      sightings.flatMap((it) => (it.counts ? it.place + it.problem.message : [])),
    );
    const found = new Map<string, Problem>();
    for (const { finder, problem, place } of sightings) {
      const { code, message } = problem;
      if (!confirmed.has(place + message) || (finder !== path && found.has(place))) continue;
      const isPlain = finder === path || code === 'subtree-cycle';
      const words = isPlain ? message : `Under ${finder}: ${message}`;
      found.set(found.has(place) ? place + message : place, { ...problem, message: words });
    }
    return found.size > 0 ? locateInProject(this.files, [...found.values()]) : [];
  }
}
