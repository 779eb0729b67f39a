import { holds } from '../../expression/evaluate';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { word } from '../wording';

export const check = defineNode({
  type: 'Check',
  kind: 'task',
  traits: { tests: 'once', failsByDesign: true },
  params: { expression: { type: 'expression' } },
  build: ({ expression }) => ({ tick: (run) => (holds(expression, run) ? 'success' : 'failure') }),
});

export const checkGuide: NodeGuide = {
  node: check,
  title: 'Check',
  icon: 'circle-help',
  aliases: ['Assert'],
  help: 'Succeeds at once if an expression is true, and fails if it is not.',
  params: { expression: { title: 'Expression', help: 'For example: ammo > 0.' } },
  summary: ({ expression }) => word(expression),
  failsBecause: ({ expression }) => `“${word(expression)}” was false`,
  outcomes: () => ['success', 'failure'],
};
