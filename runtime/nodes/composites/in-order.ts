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

/** As `inOrder`, but from child zero on every step in which it is not held. */
export function fromTheStart(goOn: Result): Behaviour {
  return {
    runs: 'overlapping',
    tick(run, _at, node) {
      const { children } = node;
      let answer: Status = goOn;
      let i = isHeld(run, node) ? current(run, node) - 1 : -1;
      while (answer === goOn && i + 1 < children.length) answer = tick(run, children[++i]!);
      const displaced = current(run, node);
      if (displaced > i) interrupt(run, children[displaced]!, node);
      setCurrent(run, node, i);
      return answer;
    },
  };
}
