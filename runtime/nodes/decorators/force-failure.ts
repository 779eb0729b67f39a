import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { rewrite } from './rewrite';

export const forceFailure = defineNode({
  type: 'ForceFailure',
  kind: 'decorator',
  params: {},
  build: () => rewrite('failure', 'failure'),
});

export const forceFailureGuide: NodeGuide = {
  node: forceFailure,
  title: 'Force Failure',
  icon: 'circle-x',
  aliases: ['Failer'],
  help: 'Runs its branch, then fails whatever the result.',
  params: {},
  prospect: ({ success, failure }) => ({ success: false, failure: success || failure }),
};
