import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { seconds } from '../wording';
import { waiting } from './waiting';

export const wait = defineNode({
  type: 'Wait',
  kind: 'task',
  params: { seconds: { type: 'number', default: 1, min: 0 } },
  build: (args) => waiting(args.seconds),
});

export const waitGuide: NodeGuide = {
  node: wait,
  title: 'Wait',
  icon: 'clock',
  aliases: ['Sleep', 'Delay'],
  help: 'Runs for a set time, then succeeds.',
  params: { seconds: { title: 'Time', help: 'How long to wait.', unit: 's' } },
  summary: (params) => `Wait ${seconds(params.seconds)}`,
  timed: true,
  outcomes: (params) => (params.seconds === 0 ? ['success'] : ['running', 'success']),
};
