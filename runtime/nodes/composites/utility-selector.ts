import { Form, type Status } from '../../engine/behaviour';
import { isHeld } from '../../engine/holds';
import { Real } from '../../engine/roster';
import type { Run } from '../../engine/run';
import type { Node } from '../../engine/template';
import type { FactorValue, ScoredChild } from '../../engine/trace';
import { current, interrupt, isRunning, refusalIn, setCurrent, tick } from '../../engine/walk';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { applyFactors } from '../scores';
import { seconds } from '../wording';
import { Weights } from './weights';

// Its state is the clock at which it last scored, the clock of each child's failure, and then a byte
// for each child that says it is out. Doubles are read in place, since a call would allocate them.
const NONE = -1;

function traceScores(
  run: Run,
  { info }: Node,
  children: ScoredChild[],
  ...numbers: number[]
): void {
  const [running, best] = numbers.map((child) => (child === NONE ? undefined : child));
  run.trace({ event: 'scores', node: info, children, running, best });
}

export const utilitySelector = defineNode({
  type: 'UtilitySelector',
  kind: 'composite',
  since: 2,
  traits: { picks: 'byScore' },
  params: {
    interval: { type: 'number', default: 0.25, min: 0 },
    commitment: { type: 'number', default: 0.15, min: 0 },
    retry: { type: 'number', default: 1, min: 0 },
  },
  build({ interval, commitment, retry }, { children }) {
    const weights = new Weights(children);
    const { length } = children;
    const outAt = 8 + 8 * length;
    const score = new Float64Array(1);
    const bonus = new Float64Array(1);

    /** Scores the children and gives the best. `running` is the one that has the commitment. */
    function choose(run: Run, at: number, node: Node, running: number): number {
      const told: ScoredChild[] | undefined = run.traced ? [] : undefined;
      let best = NONE;
      let bestScore = 0;
      run.loadAmount(commitment, bonus, 0);
      for (let i = 0; i < length; i++) {
        const out = run.heap.u8[at + outAt + i] !== 0;
        const refusal = out || i === running ? undefined : refusalIn(run, node.children[i]!, false);
        if (out || refusal !== undefined) {
          told?.push({ score: 0, weight: 0, factors: [], out, refusedBy: refusal?.info });
          continue;
        }
        const weight = (score[0] = weights.read(run)[i]!);
        const factors: FactorValue[] | undefined = told && [];
        run.node = node;
        applyFactors(children[i]!.factors, run, score, 0, factors);
        if (i === running) score[0] *= 1 + bonus[0]!;
        told?.push({ score: score[0] || 0, weight, factors: factors!, out, refusedBy: undefined });
        if (score[0] > bestScore || (i === running && score[0] === bestScore && bestScore > 0)) {
          best = i;
          bestScore = score[0];
        }
      }
      run.heap.f64[at >> 3] = run.records.f64[run.record + Real.Clock]!;
      if (told) traceScores(run, node, told, running, best);
      return best;
    }

    /** Enters `best`, and goes on to the best of the rest for as long as they fail. */
    function enterBest(run: Run, at: number, node: Node, best: number): Status {
      for (; best !== NONE; best = choose(run, at, node, NONE)) {
        setCurrent(run, node, best);
        const answer = tick(run, node.children[best]!);
        if (answer === 'running') run.wakeAfter(at, interval);
        if (answer !== 'failure') return answer;
        putOut(run, at, best);
      }
      return 'failure';
    }

    function putOut(run: Run, at: number, child: number): void {
      run.heap.u8[at + outAt + child] = 1;
      run.heap.f64[(at >> 3) + 1 + child] = run.records.f64[run.record + Real.Clock]!;
    }

    function resume(run: Run, at: number, node: Node, answer: Status): Status {
      if (answer === 'running') run.wakeAfter(at, interval);
      if (answer !== 'failure') return answer;
      putOut(run, at, current(run, node));
      return enterBest(run, at, node, choose(run, at, node, NONE));
    }

    return {
      bytes: outAt + length,
      fields: { scored: Form.Number, failed: [Form.Number], out: [Form.Flag] },
      tick(run, at, node) {
        const running = current(run, node);
        const child = node.children[running]!;
        if (!isRunning(run, child)) return enterBest(run, at, node, choose(run, at, node, NONE));
        if (run.hasPassed(at, interval) && !isHeld(run, node)) {
          for (let i = 0; i < length; i++) {
            if (run.hasPassed(at + 8 + 8 * i, retry)) run.heap.u8[at + outAt + i] = 0;
          }
          const best = choose(run, at, node, running);
          if (best !== running) {
            interrupt(run, child, node);
            return enterBest(run, at, node, best);
          }
        }
        return resume(run, at, node, tick(run, child));
      },
      resume,
      restart: (run, at) => void run.heap.u8.fill(0, at + outAt, at + outAt + length),
    };
  },
});

export const utilitySelectorGuide: NodeGuide = {
  node: utilitySelector,
  title: 'Utility Selector',
  icon: 'scale',
  aliases: ['Score', 'Best', 'Utility AI'],
  help: 'Runs the child with the highest score, and changes over when another scores higher. A child that fails gives way to the next best.',
  params: {
    interval: {
      title: 'Interval',
      help: 'How often to score again while a child runs. 0 is every step.',
      unit: 's',
    },
    commitment: {
      title: 'Commitment',
      help: "How much the running child's score is raised, so that close scores do not flip it back and forth. 0.15 adds 15%.",
    },
    retry: { title: 'Retry', help: 'How long a child that has failed stays out.', unit: 's' },
  },
  summary: ({ interval }) => `Best score, every ${interval === 0 ? 'step' : seconds(interval)}`,
};
