import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { counted } from '../wording';
import { countTo, inPasses, ON_FAILURE, ON_FAILURE_GUIDE } from './passes';

export const loop = defineNode({
  type: 'Loop',
  kind: 'decorator',
  traits: { loops: true },
  params: {
    count: { type: 'number', default: 0, min: 0, integer: true },
    onFailure: ON_FAILURE,
  },
  build: ({ count, onFailure }) =>
    inPasses((run, at, result) => {
      if (result === 'failure' && onFailure === 'stop') return result;
      return countTo(run, at, count) ? 'success' : 'running';
    }),
});

export const loopGuide: NodeGuide = {
  node: loop,
  title: 'Loop',
  icon: 'repeat',
  aliases: ['Repeat'],
  help: 'Runs its branch again each time that it finishes, and succeeds after a number of passes.',
  params: {
    count: { title: 'Count', help: 'How many passes. 0 is for ever.' },
    onFailure: ON_FAILURE_GUIDE,
  },
  summary: ({ count, onFailure }) =>
    `Loop ${count === 0 ? 'for ever' : counted(count, 'time')}${onFailure === 'continue' ? ', even on failure' : ''}`,
  prospect({ success, failure }, { count, onFailure }) {
    const goesOn = onFailure === 'continue';
    const passes = success || (goesOn && failure);
    return { success: passes && count !== 0, failure: failure && !goesOn, running: true };
  },
  retries: ({ onFailure }) => onFailure === 'continue',
};
