import type { Result } from '../../engine/behaviour';
import type { Action, AsyncAction, NodeParams, NodeState } from '../custom';

interface Pending {
  /** Gives the promise's result or throws its error, from when it has settled until a step takes that. */
  take?: (() => Result) | undefined;
}

/** An asynchronous task is one whose own object follows a promise, and whose ticks look at that. */
export function awaiting(code: AsyncAction): Action<NodeState, NodeParams, Pending> {
  function poll({ own }: { own: Pending }) {
    const { take } = own;
    own.take = undefined;
    return take?.() ?? 'running';
  }

  return {
    params: code.params,
    makeOwn(agent, node) {
      const pending: Pending = {};
      new Promise<unknown>((resolve) => resolve(code.run(agent, node))).then(resultOf).then(
        (result) => (pending.take = () => result),
        (error: unknown) =>
          (pending.take = () => {
            throw error;
          }),
      );
      return pending;
    },
    tick: (_agent, node) => poll(node),
    // An error from before an abort is still reported. One from after it is only the work unwinding.
    exit: (_agent, node) => void poll(node),
  };
}

function resultOf(answer: unknown = 'success'): Result {
  if (answer === 'success' || answer === 'failure') return answer;
  throw new TypeError(`It resolved to ${String(answer)}, not "success", "failure" or nothing.`);
}
