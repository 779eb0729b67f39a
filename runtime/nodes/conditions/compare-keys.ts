import { COMPARISONS } from '../../expression/parse';
import { quoteName } from '../../expression/tokens';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { CONDITION_PARAMS } from '../shared-params';
import { word } from '../wording';
import { checkComparison, comparison, TEST_TITLES } from './comparison';

export const compareKeys = defineNode({
  type: 'CompareKeys',
  kind: 'condition',
  params: {
    left: { type: 'key', access: 'read' },
    test: { type: 'choice', options: COMPARISONS, default: '==' },
    right: { type: 'key', access: 'read' },
    ...CONDITION_PARAMS,
  },
  check: ({ left, test, right }, site) => checkComparison(left, test, right, site),
  build: ({ left, test, right }) => ({
    testedKeys: [left, right],
    test: comparison(left, test, right),
  }),
});

export const compareKeysGuide: NodeGuide = {
  node: compareKeys,
  title: 'Compare Keys',
  icon: 'equal',
  help: 'Lets its branch in when two keys compare as asked.',
  presets: [
    {
      title: 'Blackboard Compare',
      help: 'Runs its branch only for as long as two keys are equal.',
      params: { continuous: true },
    },
  ],
  params: {
    left: { title: 'Left key', help: 'The first key.' },
    test: {
      title: 'Test',
      help: 'An unset key counts as false, 0 or empty.',
      options: TEST_TITLES,
    },
    right: { title: 'Right key', help: 'The second key, of the same type.' },
  },
  summary: ({ left, test, right }) => `${word(left)} ${word(test)} ${word(right)}`,
  asExpression: ({ left, test, right }) =>
    `${quoteName(word(left))} ${word(test)} ${quoteName(word(right))}`,
};
