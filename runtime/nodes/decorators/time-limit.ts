import { Form } from '../../engine/behaviour';
import { interrupt, tick } from '../../engine/walk';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { seconds } from '../wording';

export const timeLimit = defineNode({
  type: 'TimeLimit',
  kind: 'decorator',
  traits: { abortsByDesign: true },
  params: { seconds: { type: 'number', default: 5, min: 0 } },
  build: (args) => ({
    bytes: 8,
    fields: { due: Form.Number },
    duration: args.seconds,
    enter: (run, at) => run.startTimer(at, run.amount(args.seconds)),
    tick(run, at, node) {
      if (run.isDue(at)) {
        interrupt(run, node.children[0]!, node);
        return 'failure';
      }
      run.wakeWhenDue(at);
      return tick(run, node.children[0]!);
    },
    resume: (_run, _at, _node, result) => result,
    dueAt: (run, at) => run.heap.f64[at >> 3]!,
  }),
});

export const timeLimitGuide: NodeGuide = {
  node: timeLimit,
  title: 'Time Limit',
  icon: 'timer',
  aliases: ['Timeout'],
  help: 'Aborts its branch and fails when the branch has run for too long.',
  params: { seconds: { title: 'Time', help: 'How long the branch may run.', unit: 's' } },
  summary: (params) => `Time limit ${seconds(params.seconds)}`,
  prospect: () => ({ failure: true }),
  abortCause: 'ran out',
};
