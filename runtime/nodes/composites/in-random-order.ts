import { Form, type Behaviour, type Result, type Status } from '../../engine/behaviour';
import { DRAWS } from '../../engine/random';
import type { Run } from '../../engine/run';
import type { Node } from '../../engine/template';
import { current, isRunning, setCurrent, tick } from '../../engine/walk';
import type { ParamGuide } from '../guide';
import type { Site } from '../node-type';
import { Weights } from './weights';

export const NO_REPEAT_GUIDE: ParamGuide = {
  title: 'No repeat',
  help: 'Never start with the child that ran last, unless no other can be drawn.',
};

/**
 * Ticks children in the order of a weighted draw while they answer `goOn`. Each child has a byte that
 * says it has been tried. With `noRepeat`, a lasting word is the last one's number plus one.
 */
export function inRandomOrder(goOn: Result, noRepeat: boolean, { children }: Site): Behaviour {
  const weights = new Weights(children);
  const { length } = children;

  /** Draws among the untried children other than `barred`. -1 if none of them has any weight. */
  function draw(run: Run, at: number, barred: number): number {
    const { u8 } = run.heap;
    const values = weights.read(run);
    let total = 0;
    for (let i = 0; i < length; i++) if (u8[at + i] === 0 && i !== barred) total += values[i]!;
    if (total === 0) return -1;
    let left = (run.draw() / DRAWS) * total;
    let drawn = -1;
    for (let i = 0; i < length; i++) {
      if (u8[at + i] !== 0 || i === barred || values[i] === 0) continue;
      left -= values[i]!;
      drawn = i;
      if (!(left >= 0)) break;
    }
    return drawn;
  }

  function tryChild(run: Run, at: number, node: Node, child: number): Status {
    run.heap.u8[at + child] = 1;
    setCurrent(run, node, child);
    return tick(run, node.children[child]!);
  }

  function resume(run: Run, at: number, node: Node, answer: Status): Status {
    while (answer === goOn) {
      const drawn = draw(run, at, -1);
      if (drawn < 0) break;
      answer = tryChild(run, at, node, drawn);
    }
    return answer;
  }

  const lastAt = (run: Run, node: Node) => (run.block + node.lastingAt) >> 2;

  return {
    bytes: length,
    lastingBytes: noRepeat ? 4 : 0,
    fields: { tried: [Form.Flag] },
    lastingFields: noRepeat ? { last: Form.Child } : undefined,
    tick(run, at, node) {
      const child = node.children[current(run, node)]!;
      if (isRunning(run, child)) return resume(run, at, node, tick(run, child));
      const first = noRepeat ? draw(run, at, run.heap.i32[lastAt(run, node)]! - 1) : -1;
      return resume(run, at, node, first < 0 ? goOn : tryChild(run, at, node, first));
    },
    resume,
    restart: (run, at) => void run.heap.u8.fill(0, at, at + length),
    childEntered: noRepeat
      ? (run, node, child) => void (run.heap.i32[lastAt(run, node)] = child + 1)
      : undefined,
  };
}
