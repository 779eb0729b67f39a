import type { FileCheck } from './check-file';
import { PathIndex } from './path-index';

/** Knows which trees only ever run inside others, so that those are judged there and not by themselves. */
export class Callers {
  /** By tree: the trees that hold it as a subtree at any depth, and the files that run it from its top. */
  private readonly callers = new PathIndex();
  private readonly runners = new PathIndex();

  mark(path: string, { calls, runs }: FileCheck, isThere: boolean): void {
    for (const called of calls) this.callers.mark(called, path, isThere);
    for (const run of runs) this.runners.mark(run, path, isThere);
  }

  /** Trees that only call each other, in a cycle, have no caller to be judged under. */
  isOnlyCalled(path: string): boolean {
    return !this.isTop(path) && [...this.callers.get(path)].some((caller) => this.isTop(caller));
  }

  private isTop(path: string): boolean {
    return this.runners.get(path).size > 0 || this.callers.get(path).size === 0;
  }
}
