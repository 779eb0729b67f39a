import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { fromTheStart } from './in-order';

export const priority = defineNode({
  type: 'Priority',
  kind: 'composite',
  traits: { picks: 'inOrder', goesOn: 'failure', reactive: true, prioritised: true },
  params: {},
  build: () => fromTheStart('failure'),
});

export const priorityGuide: NodeGuide = {
  node: priority,
  title: 'Priority',
  icon: 'list-ordered',
  aliases: ['Selector', 'Reactive Selector'],
  help: 'A Selector that starts from its first child on every step, so an earlier child takes over as soon as it can run.',
  params: {},
  summary: () => 'First that succeeds, every step',
};
