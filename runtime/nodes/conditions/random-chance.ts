import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { literal } from '../wording';

export const randomChance = defineNode({
  type: 'RandomChance',
  kind: 'condition',
  traits: { decidesBy: 'chance' },
  params: { probability: { type: 'number', default: 0.5, min: 0, max: 1 } },
  build: ({ probability }) => ({
    entryOnly: true,
    test: (run) => run.random() < run.amount(probability),
  }),
});

export const randomChanceGuide: NodeGuide = {
  node: randomChance,
  title: 'Random Chance',
  icon: 'dices',
  aliases: ['Probability', 'Random Gate'],
  help: 'Lets its branch in by chance, rolled anew on each entry.',
  params: { probability: { title: 'Probability', help: 'From 0, never, to 1, always.' } },
  summary: ({ probability }) =>
    typeof probability === 'number'
      ? `${Number((probability * 100).toFixed(4))}% chance`
      : `chance of ${literal(probability)}`,
};
