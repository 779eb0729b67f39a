import { isBinding } from '../../document/signature';
import { Slot } from '../../engine/key-table';
import { COMPARISONS } from '../../expression/parse';
import { quoteName } from '../../expression/tokens';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { CONDITION_PARAMS } from '../shared-params';
import { literal, word } from '../wording';
import { checkComparison, comparison, TEST_TITLES } from './comparison';

export const blackboard = defineNode({
  type: 'Blackboard',
  kind: 'condition',
  params: {
    key: { type: 'key', access: 'read' },
    test: { type: 'choice', options: ['isSet', 'isUnset', ...COMPARISONS], default: 'isSet' },
    value: { type: 'value', of: 'key', optional: true },
    ...CONDITION_PARAMS,
  },
  check({ key, test, value }, site) {
    if (test === 'isSet' || test === 'isUnset') return;
    if (value === undefined) {
      site.error(
        'missing-param',
        `There is no value to compare "${key.name}" with.`,
        'Give it a value.',
        'value',
      );
    }
    checkComparison(key, test, value ?? null, site);
  },
  build({ key, test, value }) {
    const testedKeys = value instanceof Slot ? [key, value] : [key];
    if (test === 'isSet') return { testedKeys, test: (run) => run.isSet(key) };
    if (test === 'isUnset') return { testedKeys, test: (run) => !run.isSet(key) };
    return { testedKeys, test: comparison(key, test, value!) };
  },
});

export const blackboardGuide: NodeGuide = {
  node: blackboard,
  title: 'Blackboard',
  icon: 'key-round',
  help: 'Lets its branch in when a key is set, or when it compares with a value as asked.',
  presets: [
    {
      title: 'Blackboard Bool',
      help: 'Runs its branch only for as long as a bool key is true.',
      params: { test: '==', value: true, continuous: true },
    },
  ],
  params: {
    key: { title: 'Key', help: 'The key to test.' },
    test: {
      title: 'Test',
      help: 'In a comparison, an unset key counts as false, 0 or empty.',
      options: TEST_TITLES,
    },
    value: {
      title: 'Value',
      help: 'What to compare it with.',
      applies: ({ test }) => test !== 'isSet' && test !== 'isUnset',
    },
  },
  summary({ key, test, value }) {
    if (test === 'isSet') return `${word(key)} is set`;
    if (test === 'isUnset') return `${word(key)} is not set`;
    if (test === '==' && typeof value === 'boolean') return `${word(key)} is ${value}`;
    return `${word(key)} ${word(test)} ${literal(value)}`;
  },
  asExpression({ key, test, value }, keyOf) {
    const name = quoteName(word(key));
    if (test === 'isSet' || test === 'isUnset')
      return `${test === 'isSet' ? '' : 'not '}isSet(${name})`;
    const options = keyOf(word(key)).enum;
    const option = options && `${quoteName(options.name)}.${quoteName(word(value))}`;
    const other = isBinding(value) ? quoteName(value.key) : (option ?? JSON.stringify(value));
    return `${name} ${word(test)} ${other}`;
  },
  asksIfSet: ({ test }) => test === 'isSet' || test === 'isUnset',
};
