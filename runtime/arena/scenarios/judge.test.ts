import { expect, test } from 'vitest';
import { emptyScenario } from './scenario';
import { writeScenario } from './scenario-file';
import { scare, trial } from './testing/trial';

// A and B doze for 1 s, set `count` and call a subtree. At 2 s B is scared, and hides.
const foundBy = (expectation, inputs = [scare]) => {
  const { problems, failures } = trial([{ to: 3, ...expectation }], inputs);
  return problems[0]?.message ?? failures[0]?.found ?? 'held';
};
const afraid = (entity) => ({ entity, key: 'afraid', value: true });
const runs = (entity, node) => ({ entity, node });

test.each([
  [runs('A', 'call'), 'held'],
  [runs('B', 'wait'), 'held'],
  [{ ...runs('B', 'call'), to: 1.9 }, 'held'],
  [runs('Us', 'call'), /^At 2.02 s, it was aborted in B by “afraid/],
  [{ ...runs('B', 'wait'), tree: 'sub.bt.json' }, /^At 2.02 s, it was aborted in B/],
])('never aborted: %j', (claim, found) => {
  expect(foundBy({ type: 'neverAborted', ...claim })).toMatch(found);
});

test('being removed from play is no abort', () => {
  const remove = { at: 2, type: 'remove', entity: 'B' };
  expect(foundBy({ type: 'neverAborted', ...runs('Us', 'call') }, [remove])).toBe('held');
});

test.each([
  [1, 'hide', 'held'],
  [0, 'hide', 'At 2.02 s, 1 ran it: B.'],
  [2, 'call', 'held'],
  [1, 'call', /2 ran it: A, B/],
  [1, 'count', /2 ran it: A, B/],
  [1.5, 'call', 'The count cannot be 1.5.'],
])('at most %d of a team run %s', (count, node, found) => {
  expect(foundBy({ type: 'atMost', count, ...runs('Us', node) })).toMatch(found);
});

test.each([
  [runs('A', 'wait'), runs('B', 'hide'), 'held'],
  [runs('B', 'hide'), runs('A', 'call'), /^At 1.0\d s, the second had come about for A/],
  [
    runs('A', 'wait'),
    runs('A', 'hide'),
    /^At 3 s, only the first had come about, and A was running/,
  ],
  [afraid('A'), runs('A', 'hide'), 'At 3 s, neither had come about, and A had afraid unset.'],
  // These fall in one step.
  [afraid('Us'), runs('Us', 'hide'), 'held'],
  [runs('Us', 'hide'), afraid('Us'), /the second had come about for B/],
  [runs('A', 'count'), runs('A', 'call'), 'held'],
  [runs('A', 'call'), runs('A', 'count'), /the second/],
  [runs('A', 'call'), runs('A', 'call'), /the second/],
  [runs('A', 'call'), runs('A', 'gone'), 'There is no node "gone" in main.bt.json.'],
  [{ ...afraid('A'), node: 'call' }, runs('A', 'call'), /both a node and a key/],
])('%j before %j', (first, later, found) => {
  expect(foundBy({ type: 'before', ...first, later })).toMatch(found);
});

test('a file keeps version 1 until it uses what version 1 lacks', () => {
  const versionWith = (members) =>
    JSON.parse(writeScenario({ ...emptyScenario(), ...members })).version;
  const about = { ...runs('A', 'call'), to: 1 };
  expect([
    versionWith({ expectations: [{ type: 'neverRuns', ...about }], measures: [] }),
    versionWith({ expectations: [{ type: 'neverAborted', ...about }] }),
    versionWith({ measures: [{ name: 'm', type: 'count', ...about }] }),
  ]).toEqual([1, 2, 2]);
});
