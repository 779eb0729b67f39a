import { expect, test } from 'vitest';
import { scare, trial } from './testing/trial';

const inputs = [
  scare,
  { ...scare, at: 2.5, value: false },
  { ...scare, at: 3 },
  { at: 1, type: 'damage', entity: 'Crate', amount: 4 },
  { at: 2, type: 'damage', entity: 'Crate', amount: 6 },
];
const take = (type, measure) =>
  trial([], inputs, { measures: [{ name: 'm', type, to: 4, ...measure }] });
const afraid = { entity: 'Us', key: 'afraid', value: true };
const STEP = 1 / 60;

test.each([
  ['timeUntil', { entity: 'Us', node: 'hide' }, 2 + STEP],
  ['timeUntil', { ...afraid, from: 2.75 }, 0.25 + STEP],
  ['timeUntil', { entity: 'A', node: 'hide' }, Infinity],
  ['timeUntil', { entity: 'Crate', key: 'health', test: '<=', value: 0 }, 2 + STEP],
  ['count', { entity: 'B', node: 'hide' }, 2],
  ['count', { entity: 'Us', node: 'wait' }, 3],
  ['count', { entity: 'A', node: 'call' }, 1],
  ['count', { entity: 'A', node: 'hide' }, 0],
  ['count', afraid, 2],
  ['count', { ...afraid, from: 2.25 }, 1],
  ['count', { entity: 'A', key: 'count', test: 'isSet' }, 0],
  ['share', { ...afraid, entity: 'B' }, 1.5 / 4],
  ['share', { entity: 'Us', node: 'hide', from: 2 }, 1.5 / 4],
  ['final', { entity: 'A', key: 'count' }, 0.1],
  ['final', { entity: 'Crate', key: 'health', to: 1.5 }, 6],
  ['final', { entity: 'Crate', key: 'health' }, 0],
])('%s of %j is %d', (type, measure, value) => {
  expect(take(type, measure).measures[0]).toBeCloseTo(value, 6);
});

test('a float’s final value has the digits that it was given', () => {
  expect(take('final', { entity: 'A', key: 'count' }).measures).toEqual([0.1]);
});

test.each([
  [{ entity: 'us', node: 'hide' }, 'Did you mean "Us"?'],
  [{ entity: 'A', node: 'Doze' }, 'A node goes by its id, and that of "Doze" is "wait".'],
  [{ entity: 'A', key: 'foe' }, expect.stringContaining('or use the test isSet')],
])('a measure of %j is told what was probably meant', (claim, remedy) => {
  expect(take('count', claim).problems).toMatchObject([{ remedy }]);
});

test.each(['timeUntil', 'count', 'share', 'final'])(
  '%s has no value for a key that never exists',
  (type) => {
    expect(take(type, { ...afraid, key: 'afriad' }).measures).toEqual([null]);
  },
);

test.each([
  [{ entity: 'A', key: 'foe' }, '"foe" is no number, so it cannot be measured.'],
  [{ entity: 'A', node: 'wait' }, 'This measure names no key.'],
  [{ entity: 'Crate', key: 'count' }, '"Crate" runs no tree.'],
  [{ entity: 'A', key: 'count', name: ' ' }, 'This measure has no name.'],
])('a final value of %j is refused', (measure, message) => {
  expect(take('final', measure).problems).toMatchObject([{ message }]);
});
