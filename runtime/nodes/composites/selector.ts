import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { inOrder } from './in-order';

export const selector = defineNode({
  type: 'Selector',
  kind: 'composite',
  traits: { picks: 'inOrder', goesOn: 'failure', prioritised: true },
  params: {},
  build: () => inOrder('failure'),
});

export const selectorGuide: NodeGuide = {
  node: selector,
  title: 'Selector',
  icon: 'split',
  aliases: ['Stateful Selector', 'Fallback'],
  help: 'Tries its children in order until one succeeds. It stays with the child that is running unless an observing decorator interrupts.',
  params: {},
  summary: () => 'The first that succeeds',
};
