import { Form, type Hook, type ServiceBehaviour } from '../../engine/behaviour';
import { Real } from '../../engine/roster';
import type { Run } from '../../engine/run';

const noteClock: Hook = (run, at) => {
  run.heap.f64[at >> 3] = run.records.f64[run.record + Real.Clock]!;
};

/**
 * A service that works out expressions, in which `dt()` is the time since it last ran. It keeps that
 * clock whether or not they ask, so that a tuned expression needs no other layout.
 */
export function evaluating(work: (run: Run) => void): ServiceBehaviour {
  return {
    bytes: 8,
    fields: { ran: Form.Number },
    enter: noteClock,
    run(run, at, node) {
      run.lastRunAt = at;
      work(run);
      run.lastRunAt = 0;
      noteClock(run, at, node);
    },
  };
}
