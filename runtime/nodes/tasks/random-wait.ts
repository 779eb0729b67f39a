import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { literal, seconds } from '../wording';
import { waiting } from './waiting';

export const randomWait = defineNode({
  type: 'RandomWait',
  kind: 'task',
  params: {
    min: { type: 'number', default: 0.5, min: 0 },
    max: { type: 'number', default: 1.5, min: 0 },
  },
  check({ min, max }, site) {
    if (!min.key && !max.key && min.constant > max.constant) {
      const message = `The shortest wait, ${min.constant} s, is longer than the longest, ${max.constant} s.`;
      site.error('bad-param', message, 'Lower min or raise max.', 'min');
    }
  },
  build({ min, max }) {
    return waiting((run) => run.amount(min) + run.random() * (run.amount(max) - run.amount(min)));
  },
});

export const randomWaitGuide: NodeGuide = {
  node: randomWait,
  title: 'Random Wait',
  icon: 'dices',
  help: 'Runs for a random time between two bounds, then succeeds.',
  params: {
    min: { title: 'Shortest', help: 'The least time to wait.', unit: 's' },
    max: { title: 'Longest', help: 'The most time to wait.', unit: 's' },
  },
  summary: ({ min, max }) => `Wait ${literal(min)} to ${seconds(max)}`,
  timed: true,
  outcomes: ({ max }) => (max === 0 ? ['success'] : ['running', 'success']),
};
