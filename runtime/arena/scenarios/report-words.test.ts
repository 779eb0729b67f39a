import { expect, test } from 'vitest';
import { changeWords } from './report-words';

test.each([
  [[6, 0], 'lower', 'sooner, by at least that'],
  [[0, 2], 'higher', 'later, by at least that'],
  [[2, 0], 'higher', 'later'],
  [[1, 1], 'lower', 'sooner'],
])('with times that never came on %j seeds, %s reads "%s"', (nevers, verdict, words) => {
  const sides = nevers.map((never) => ({ never }));
  const difference = { mean: 1, margin: 0, verdict };
  expect(changeWords({ type: 'timeUntil', sides, difference })[1]).toBe(words);
});
