import { expect, test } from 'vitest';
import { emptyScenario } from './scenario';
import { differenceOf, tallyOf } from './tally';

test('a difference has the interval of a paired t-test', () => {
  // Student's own data on two sleeping drugs: 1.58, from 0.70 to 2.46.
  const first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
  const second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
  expect(differenceOf(first, second)).toEqual({
    mean: expect.closeTo(1.58, 6),
    margin: expect.closeTo(0.88, 2),
    verdict: 'higher',
  });
  expect(differenceOf(second, first).verdict).toBe('lower');
});

test.each([
  [[1, 5, 2, 8, 3, 9], [2, 4, 4, 6, 5, 8], 'within noise'],
  [[1, 5, 2, 8, 3, 9], [1, 5, 2, 8, 3, 9], 'same'],
  [[1, 1, 1, 1, 1, 1], [2, 2, 2, 2, 2, 2], 'higher'],
  [[1, 1, 1, 1, 1, null], [2, 2, 2, 2, 2, 2], 'too few seeds'],
])('%j against %j is %s', (first, second, verdict) => {
  expect(differenceOf(first, second).verdict).toBe(verdict);
});

test('what never came counts as the whole time, and a seed with no value is left out', () => {
  const scenario = { ...emptyScenario(), measures: [{ type: 'timeUntil', from: 2, to: 12 }] };
  const runs = [2, Infinity, null].map((value, seed) => ({
    seed,
    verdict: { problems: [], failures: [], measures: [value] },
  }));
  expect(tallyOf(scenario, runs).measures).toMatchObject([
    { values: [2, 10, null], never: 1, summary: { mean: 6, min: 2, max: 10 } },
  ]);
});
