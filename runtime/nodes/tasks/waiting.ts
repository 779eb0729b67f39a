import { Form, Amount, type Behaviour, type Result } from '../../engine/behaviour';
import type { Run } from '../../engine/run';

/** Runs for `seconds`, or for as long as it draws on entry, then answers `result`. */
export function waiting(
  seconds: Amount | ((run: Run) => number),
  result: Result = 'success',
): Behaviour {
  const isFixed = seconds instanceof Amount;
  const length = isFixed ? (run: Run) => run.amount(seconds) : seconds;
  return {
    duration: isFixed ? seconds : undefined,
    bytes: 8,
    fields: { due: Form.Number },
    enter: (run, at) => run.startTimer(at, length(run)),
    tick: (run, at) => (run.isDue(at) ? result : 'running'),
    dueAt: (run, at) => run.heap.f64[at >> 3]!,
  };
}
