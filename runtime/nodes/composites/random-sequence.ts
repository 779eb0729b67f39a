import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { inRandomOrder, NO_REPEAT_GUIDE } from './in-random-order';

export const randomSequence = defineNode({
  type: 'RandomSequence',
  kind: 'composite',
  since: 2,
  traits: { picks: 'byWeight', drawsOn: 'success' },
  params: { noRepeat: { type: 'bool', default: false } },
  build: ({ noRepeat }, site) => inRandomOrder('success', noRepeat, site),
});

export const randomSequenceGuide: NodeGuide = {
  node: randomSequence,
  title: 'Random Sequence',
  icon: 'list-restart',
  aliases: ['Shuffle'],
  help: 'Runs all its children in a random order, until one fails. A child with a higher weight tends to come sooner, and one with weight 0 is left out.',
  params: { noRepeat: NO_REPEAT_GUIDE },
  summary: ({ noRepeat }) => (noRepeat === true ? 'Shuffled, no repeat' : 'All, in random order'),
};
