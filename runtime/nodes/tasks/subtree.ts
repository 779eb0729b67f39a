import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { fileName } from '../wording';

export const subtree = defineNode({
  type: 'Subtree',
  kind: 'task',
  traits: { calls: 'spliced' },
  params: {
    tree: { type: 'tree' },
    keys: { type: 'keyMap', optional: true },
    values: { type: 'keyValues', optional: true },
  },
  // Never in a pack: the compiler puts the called tree's top node in its place.
  build: () => ({ tick: () => 'failure' }),
});

export const subtreeGuide: NodeGuide = {
  node: subtree,
  title: 'Subtree',
  icon: 'network',
  aliases: ['Run Behaviour'],
  help: 'Runs another tree in its place. Keys of the same name are shared, unless they are mapped, given a value here, or local to that tree.',
  params: {
    tree: { title: 'Tree', help: 'The tree to run.' },
    keys: {
      title: 'Key mapping',
      help: 'Which of this tree’s keys stands for each key of the subtree.',
    },
    values: {
      title: 'Values',
      help: 'Starting values that make a key of the subtree private to this call.',
    },
  },
  summary: ({ tree }) => `Run ${fileName(tree)}`,
};
