import { catalogueOf } from '../../runtime/catalogue';
import type { Problem } from '../../runtime/document/problem';
import { targetProblems } from '../../runtime/formats/targets';
import {
  ProjectService,
  type ArgumentsOf,
  type Question,
} from '../../runtime/project/index/service';
import { serve } from '../workers/workers';

/** How long one turn of checking lasts, and so how long an edit may wait behind other files. */
const TURN_MS = 120;

const service = new ProjectService(catalogueOf, targetProblems);

const checkWorker = {
  /** For each file that changed: its text, why it cannot be read, or nothing if it is gone. */
  set(files: ReadonlyMap<string, string | Problem | undefined>): void {
    for (const [path, source] of files) service.set(path, source);
  },

  /** Checks the `first` files. Once the worker has the whole project, it goes on to others for a turn. */
  check(first: readonly string[], isWhole: boolean) {
    const end = performance.now() + TURN_MS;
    const changed = service.checker.checkSome(
      first,
      isWhole ? () => performance.now() < end : undefined,
    );
    const left = service.checker.leftCount;
    // Once the problems are out, so that the first question does not wait for it.
    if (isWhole && left === 0) setTimeout(() => service.index.refresh());
    return { changed, left };
  },

  ask: (question: Question, args: readonly unknown[]): unknown =>
    service.ask(question, ...(args as ArgumentsOf<Question>)),
};

export type CheckWorker = typeof checkWorker;

serve(checkWorker);
