import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { inOrder } from './in-order';

export const sequence = defineNode({
  type: 'Sequence',
  kind: 'composite',
  traits: { picks: 'inOrder', goesOn: 'success', prioritised: true },
  params: {},
  build: () => inOrder('success'),
});

export const sequenceGuide: NodeGuide = {
  node: sequence,
  title: 'Sequence',
  icon: 'arrow-right',
  aliases: ['Mem Sequence'],
  help: 'Runs its children in order until one fails. It carries on with the child that is running, so use it for a routine of steps.',
  params: {},
  summary: () => 'In order, until one fails',
};
