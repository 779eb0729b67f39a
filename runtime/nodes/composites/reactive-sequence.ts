import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { fromTheStart } from './in-order';

export const reactiveSequence = defineNode({
  type: 'ReactiveSequence',
  kind: 'composite',
  traits: { picks: 'inOrder', goesOn: 'success', reactive: true, prioritised: true },
  params: {},
  build: () => fromTheStart('success'),
});

export const reactiveSequenceGuide: NodeGuide = {
  node: reactiveSequence,
  title: 'Reactive Sequence',
  icon: 'refresh-cw',
  aliases: ['Sequence'],
  help: 'A Sequence that starts from its first child on every step. Use it for checks that guard an action.',
  params: {},
  summary: () => 'In order, anew every step',
};
