import { expect, test } from 'vitest';
import { outputOf } from './scores';

// prettier-ignore
const HILL = [[0, 0.5], [2, 1], [4, -1]];

test.each([
  [-Infinity, 0.5],
  [0, 0.5],
  [1, 0.75],
  [2, 1],
  [2.5, 0.5],
  [3.5, 0],
  [9, 0],
  [NaN, 0],
])('a curve gives %d the value %d', (input, output) => {
  expect(outputOf(HILL, input)).toBe(output);
});

test('with no curve the value stands, unless it is below zero or NaN', () => {
  expect([7, -1, NaN].map((input) => outputOf(undefined, input))).toEqual([7, 0, 0]);
});
