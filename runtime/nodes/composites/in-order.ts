import type { Behaviour, Result, Status } from '../../engine/behaviour';
import { isHeld } from '../../engine/holds';
import type { Run } from '../../engine/run';
import type { Node } from '../../engine/template';
import { current, interrupt, setCurrent, tick } from '../../engine/walk';

/** Ticks children in order while they answer `goOn`, resuming the one that is running. */
export function inOrder(goOn: Result): Behaviour {
  function resume(run: Run, _at: number, node: Node, answer: Status): Status {
    const { children } = node;
    for (let i = current(run, node) + 1; answer === goOn && i < children.length; i++) {
      setCurrent(run, node, i);
      answer = tick(run, children[i]!);
    }
    return answer;
  }
  return {
    tick: (run, at, node) => resume(run, at, node, tick(run, node.children[current(run, node)]!)),
    resume,
  };
}

/**
 * As `inOrder`, but from child zero on every step in which it is not held. Its byte says that every
 * child before the running one gave a refusal that is steady.
 */
export function fromTheStart(goOn: Result): Behaviour {
  function tickFrom(run: Run, at: number, node: Node, first: number, isSteady: boolean): Status {
    const { children } = node;
    let i = first;
    let answer = tick(run, children[i]!);
    while (answer === goOn && i + 1 < children.length) {
      // After a refusal, the node that was called last is the condition.
      isSteady &&= run.node!.refusesSteadily;
      answer = tick(run, children[++i]!);
    }
    const displaced = current(run, node);
    if (displaced > i) interrupt(run, children[displaced]!, node);
    setCurrent(run, node, i);
    // A step that resumes at this very node would not notice that it can now be skipped.
    if (isSteady && node.maySettle && run.heap.u8[at] === 0) run.stir();
    run.heap.u8[at] = isSteady ? 1 : 0;
    return answer;
  }
  return {
    runs: 'overlapping',
    bytes: 1,
    tick: (run, at, node) =>
      tickFrom(run, at, node, isHeld(run, node) ? current(run, node) : 0, true),
    resume(run, at, node, answer) {
      const next = current(run, node) + 1;
      const goesOn = answer === goOn && next < node.children.length;
      return goesOn ? tickFrom(run, at, node, next, false) : answer;
    },
    isSettled: (run, at) => run.heap.u8[at] !== 0,
  };
}
