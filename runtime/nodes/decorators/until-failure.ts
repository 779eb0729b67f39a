import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { inPasses } from './passes';

export const untilFailure = defineNode({
  type: 'UntilFailure',
  kind: 'decorator',
  traits: { loops: true },
  params: {},
  build: () => inPasses((_run, _at, result) => (result === 'failure' ? 'success' : 'running')),
});

export const untilFailureGuide: NodeGuide = {
  node: untilFailure,
  title: 'Until Failure',
  icon: 'repeat',
  aliases: ['While'],
  help: 'Runs its branch again until it fails, and then succeeds.',
  params: {},
  prospect: ({ failure }) => ({ success: failure, failure: false, running: true }),
};
