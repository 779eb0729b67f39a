import { expect, test } from 'vitest';
import { fitsType, formatValue, KEY_TYPES, parseValue, zeroOf } from './values';

const ALERT = { name: 'Alert', options: ['Calm', 'In combat'] };
const listOf = (item) => ({ type: 'list', item, ...(item === 'enum' && { enum: ALERT }) });

test.each(KEY_TYPES)('the zero of %s fits it, and reads back from its text', (type) => {
  const zero = zeroOf(type);
  expect(fitsType(zero, type)).toBe(true);
  expect(parseValue(formatValue(zero, type), type)).toEqual({ value: zero });
});

// prettier-ignore
test.each([
  ['int', [1, -2], '[1, -2]'],
  ['float', [Math.fround(0.1)], '[0.1]'],
  ['vec2', [[1, 2], [3, 4]], '[(1, 2), (3, 4)]'],
  ['string', ['a, "b"', ''], '["a, \\"b\\"", ""]'],
  ['entity', [null, 3], '[none, 3]'],
  ['enum', ['Calm', 'In combat'], '[Calm, "In combat"]'],
])('a list of %s is printed as it is typed', (item, value, text) => {
  expect(formatValue(value, listOf(item))).toBe(text);
  expect(formatValue(parseValue(text, listOf(item)).value, listOf(item))).toBe(text);
});

test.each([
  ['1, 2,', 'int', { value: [1, 2] }],
  ['in combat, calm', 'enum', { value: ['In combat', 'Calm'] }],
  ['[[1, 2], [3, 4]]', 'vec2', { value: [[1, 2], [3, 4]] }], // prettier-ignore
  ['[1, 2], [3, 4]', 'vec2', { value: [[1, 2], [3, 4]] }], // prettier-ignore
  ['1,, 2', 'int', { fault: 'Put one comma between each two items.' }],
  ['1, 2.5', 'int', { fault: 'It must be a whole number.' }],
  ['Asleep', 'enum', { fault: 'Write one of Calm, In combat.' }],
  ['0,'.repeat(257), 'int', { fault: 'A list holds at most 256 items.' }],
])('typing a list: %#', (text, item, parsed) => {
  expect(parseValue(text, listOf(item))).toEqual(parsed);
});
