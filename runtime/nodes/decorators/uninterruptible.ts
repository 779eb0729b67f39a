import { Form } from '../../engine/behaviour';
import { isRunning, tick } from '../../engine/walk';
import { holds } from '../../expression/evaluate';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { word } from '../wording';

// One byte says that it holds in this step. The other keeps the result that it has put off.
// A hold stands until the next thorough step, so it wakes the agent whenever its decision may change.
const HOLDING = 0;
const RESULT = 1;
const SUCCEEDED = 1;
const FAILED = 2;

export const uninterruptible = defineNode({
  type: 'Uninterruptible',
  kind: 'decorator',
  since: 2,
  traits: { holdsAbove: true },
  params: { unless: { type: 'expression', optional: true } },
  build: ({ unless }) => ({
    bytes: 2,
    fields: { holds: Form.Flag, result: Form.Result },
    decideHold(run, at, node) {
      const holding = isRunning(run, node.children[0]!) && !(unless && holds(unless, run));
      if (run.traced && holding !== (run.heap.u8[at + HOLDING] !== 0)) {
        run.trace({ event: 'hold', node: node.info, holding });
      }
      run.heap.u8[at + HOLDING] = holding ? 1 : 0;
      if (unless) run.wakeAt(-Infinity);
      return holding;
    },
    tick(run, at, node) {
      const kept = run.heap.u8[at + RESULT];
      if (kept !== 0) return kept === SUCCEEDED ? 'success' : 'failure';
      const answer = tick(run, node.children[0]!);
      const holding = run.heap.u8[at + HOLDING] !== 0;
      if (answer !== 'running') {
        if (!holding) return answer;
        run.heap.u8[at + RESULT] = answer === 'success' ? SUCCEEDED : FAILED;
      }
      if (answer !== 'running' || !holding) run.wakeAt(-Infinity);
      return 'running';
    },
    exit(run, at) {
      if (run.heap.u8[at + HOLDING] !== 0) run.wakeAt(-Infinity);
    },
  }),
});

export const uninterruptibleGuide: NodeGuide = {
  node: uninterruptible,
  title: 'Uninterruptible',
  icon: 'lock',
  aliases: ['Commit', 'Atomic', 'Lock'],
  help: 'Lets its branch finish once it has begun. Observers and composites that would abort it wait until then.',
  params: {
    unless: {
      title: 'Unless',
      help: 'While this is true the branch can be aborted as usual. For example: health <= 0.',
    },
  },
  summary: ({ unless }) => `Uninterruptible${unless ? ` unless ${word(unless)}` : ''}`,
  prospect: () => ({}),
};
