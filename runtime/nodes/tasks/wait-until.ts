import { holds } from '../../expression/evaluate';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { word } from '../wording';

export const waitUntil = defineNode({
  type: 'WaitUntil',
  kind: 'task',
  traits: { tests: 'untilTrue' },
  params: { expression: { type: 'expression' } },
  build: ({ expression }) => ({ tick: (run) => (holds(expression, run) ? 'success' : 'running') }),
});

export const waitUntilGuide: NodeGuide = {
  node: waitUntil,
  title: 'Wait Until',
  icon: 'hourglass',
  help: 'Runs until an expression is true, then succeeds.',
  params: { expression: { title: 'Expression', help: 'Tested on every step.' } },
  summary: ({ expression }) => `Until ${word(expression)}`,
  outcomes: () => ['running', 'success'],
};
