import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { inRandomOrder, NO_REPEAT_GUIDE } from './in-random-order';

export const randomSelector = defineNode({
  type: 'RandomSelector',
  kind: 'composite',
  traits: { picks: 'byWeight', drawsOn: 'failure' },
  params: { noRepeat: { type: 'bool', default: false, since: 2 } },
  build: ({ noRepeat }, site) => inRandomOrder('failure', noRepeat, site),
});

export const randomSelectorGuide: NodeGuide = {
  node: randomSelector,
  title: 'Random Selector',
  icon: 'shuffle',
  help: 'Tries its children in a random order until one succeeds. A child with a higher weight tends to come sooner, and one with weight 0 never does.',
  params: { noRepeat: NO_REPEAT_GUIDE },
  summary: ({ noRepeat }) => `In random order, ${noRepeat === true ? 'no repeat' : 'by weight'}`,
};
