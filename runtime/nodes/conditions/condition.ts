import type { Slot } from '../../engine/key-table';
import { holds } from '../../expression/evaluate';
import { keysAloneIn } from '../../expression/program';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { CONDITION_PARAMS } from '../shared-params';
import { word } from '../wording';

export const condition = defineNode({
  type: 'Condition',
  kind: 'condition',
  params: { expression: { type: 'expression' }, ...CONDITION_PARAMS },
  build: ({ expression }) => ({
    testedKeys: keysAloneIn(expression) as Slot[] | undefined,
    test: (run) => holds(expression, run),
  }),
});

export const conditionGuide: NodeGuide = {
  node: condition,
  title: 'Condition',
  icon: 'square-function',
  aliases: ['If', 'Expression'],
  help: 'Lets its branch in when an expression is true.',
  params: {
    expression: { title: 'Expression', help: 'For example: health < 30 and isSet(target).' },
  },
  summary: ({ expression }) => word(expression),
  asExpression: ({ expression }) => word(expression),
};
