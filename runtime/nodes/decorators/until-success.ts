import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { counted } from '../wording';
import { countTo, inPasses } from './passes';

export const untilSuccess = defineNode({
  type: 'UntilSuccess',
  kind: 'decorator',
  traits: { loops: true },
  params: { attempts: { type: 'number', default: 0, min: 0, integer: true } },
  build: ({ attempts }) =>
    inPasses((run, at, result) =>
      result === 'success' || countTo(run, at, attempts) ? result : 'running',
    ),
});

export const untilSuccessGuide: NodeGuide = {
  node: untilSuccess,
  title: 'Until Success',
  icon: 'repeat',
  aliases: ['Retry'],
  help: 'Runs its branch again until it succeeds.',
  params: {
    attempts: { title: 'Attempts', help: 'It fails after this many failures. 0 is for ever.' },
  },
  summary: ({ attempts }) =>
    attempts === 0 ? 'Until success' : `Until success, ${counted(attempts, 'try', 'tries')}`,
  prospect: ({ failure }, { attempts }) => ({ failure: failure && attempts !== 0, running: true }),
  retries: () => true,
};
