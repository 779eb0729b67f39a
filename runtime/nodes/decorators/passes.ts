import {
  Form,
  type Behaviour,
  type Hook,
  type Result,
  type Status,
  type Amount,
} from '../../engine/behaviour';
import type { Run } from '../../engine/run';
import type { Node } from '../../engine/template';
import { isRunning, tick } from '../../engine/walk';
import type { ParamGuide } from '../guide';

export const ON_FAILURE = {
  type: 'choice',
  options: ['stop', 'continue'],
  default: 'stop',
} as const;

export const ON_FAILURE_GUIDE: ParamGuide = {
  title: 'On failure',
  help: 'What a failed pass does.',
  options: { stop: 'Stop and fail', continue: 'Continue' },
};

/** Counts one more in the word at `at`, and says whether that reached a limit. A limit of 0 is none. */
export function countTo(run: Run, at: number, limit: Amount): boolean {
  const { i32 } = run.heap;
  // It counts with no limit too, since tuning may give it one.
  if (i32[at >> 2] !== 0x7fffffff) i32[at >> 2]!++;
  const most = run.amount(limit);
  return most > 0 && i32[at >> 2]! >= most;
}

/**
 * Runs its branch pass after pass, until `judge` answers other than running. Only a pass that began
 * in an earlier step is followed by another in the same step, so no tree can spin. `begin` is called
 * ahead of each pass, and answers false to succeed instead.
 */
export function inPasses(
  judge: (run: Run, at: number, result: Result) => Status,
  begin?: Hook<boolean>,
): Behaviour {
  function pass(run: Run, at: number, node: Node): Status {
    if (begin !== undefined && !begin(run, at, node)) return 'success';
    const answer = tick(run, node.children[0]!);
    return answer === 'running' ? answer : judge(run, at, answer);
  }
  function resume(run: Run, at: number, node: Node, result: Result): Status {
    const verdict = judge(run, at, result);
    return verdict === 'running' ? pass(run, at, node) : verdict;
  }
  return {
    bytes: 4,
    fields: { count: Form.Count },
    tick(run, at, node) {
      if (!isRunning(run, node.children[0]!)) return pass(run, at, node);
      const answer = tick(run, node.children[0]!);
      return answer === 'running' ? answer : resume(run, at, node, answer);
    },
    resume,
  };
}
