import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { RESULT_PARAM } from '../shared-params';

export const finish = defineNode({
  type: 'Finish',
  kind: 'task',
  traits: { failsByDesign: true },
  params: { result: RESULT_PARAM },
  build: ({ result }) => ({ tick: () => result }),
});

export const finishGuide: NodeGuide = {
  node: finish,
  title: 'Finish',
  icon: 'flag',
  aliases: ['Succeed', 'Fail'],
  help: 'Succeeds or fails at once.',
  params: {
    result: {
      title: 'Result',
      help: 'What to answer.',
      options: { success: 'Success', failure: 'Failure' },
    },
  },
  summary: ({ result }) => (result === 'failure' ? 'Fails at once' : 'Succeeds at once'),
  failsBecause: () => 'it is set to fail',
  outcomes: ({ result }) => [result === 'failure' ? result : 'success'],
};
