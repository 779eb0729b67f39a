import type { Status } from '../../engine/behaviour';
import type { Run } from '../../engine/run';
import type { Node } from '../../engine/template';
import { current, isRunning, setCurrent, tick } from '../../engine/walk';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';

export const randomSelector = defineNode({
  type: 'RandomSelector',
  kind: 'composite',
  traits: { picks: 'byWeight' },
  params: {},
  build(_args, { children }) {
    const weights = Float64Array.from(children, (child) => child.weight);

    /** Draws among the children whose byte at `at` does not say that they have been tried. */
    function draw(run: Run, at: number): number {
      const { u8 } = run.heap;
      let total = 0;
      for (let i = 0; i < weights.length; i++) if (u8[at + i] === 0) total += weights[i]!;
      if (total === 0) return -1;
      let left = run.random() * total;
      let drawn = -1;
      for (let i = 0; i < weights.length && left >= 0; i++) {
        if (u8[at + i] !== 0 || weights[i] === 0) continue;
        left -= weights[i]!;
        drawn = i;
      }
      u8[at + drawn] = 1;
      return drawn;
    }

    function resume(run: Run, at: number, node: Node, answer: Status): Status {
      while (answer === 'failure') {
        const drawn = draw(run, at);
        if (drawn < 0) break;
        setCurrent(run, node, drawn);
        answer = tick(run, node.children[drawn]!);
      }
      return answer;
    }

    return {
      bytes: weights.length,
      tick(run, at, node) {
        const child = node.children[current(run, node)]!;
        return resume(run, at, node, isRunning(run, child) ? tick(run, child) : 'failure');
      },
      resume,
      restart: (run, at) => void run.heap.u8.fill(0, at, at + weights.length),
    };
  },
});

export const randomSelectorGuide: NodeGuide = {
  node: randomSelector,
  title: 'Random Selector',
  icon: 'shuffle',
  help: 'Tries its children in a random order until one succeeds. A child with a higher weight tends to come sooner, and one with weight 0 never does.',
  params: {},
  summary: () => 'In random order, by weight',
};
