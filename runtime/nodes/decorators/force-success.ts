import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { rewrite } from './rewrite';

export const forceSuccess = defineNode({
  type: 'ForceSuccess',
  kind: 'decorator',
  traits: { coversFailure: true },
  params: {},
  build: () => rewrite('success', 'success'),
});

export const forceSuccessGuide: NodeGuide = {
  node: forceSuccess,
  title: 'Force Success',
  icon: 'circle-check',
  aliases: ['Succeeder'],
  help: 'Runs its branch, then succeeds whatever the result.',
  params: {},
  prospect: ({ success, failure }) => ({ success: success || failure, failure: false }),
};
