import { expect, test } from 'vitest';
import { Clocks } from './clocks';

function clocksOf(values, first = 0) {
  const clocks = new Clocks();
  values.forEach((value, index) => value === undefined || clocks.set(first + index, value));
  return clocks;
}

function sums(length, dtOf) {
  let clock = 0;
  return Array.from({ length }, (_, step) => (clock += dtOf(step)));
}

const readAll = (clocks, length) => Array.from({ length }, (_, step) => clocks.at(step));

test('an hour of even steps comes back to the last bit, from a few dozen stretches', () => {
  const values = sums(216_000, () => 1 / 60);
  const clocks = clocksOf(values);
  expect(values.findIndex((value, step) => clocks.at(step) !== value)).toBe(-1);
  expect(clocks.starts.length).toBeLessThan(50);
});

test('so do uneven steps, and those in which the agent had no turn', () => {
  const values = sums(500, (step) => [0.1, 0, 0, 0.017, 0.3, 0.3, 0.3][(step * step) % 7]);
  expect(readAll(clocksOf(values), 500)).toEqual(values);
});

test('a clock stands still where it was not told', () => {
  const clocks = clocksOf([1, 2, undefined, undefined, 0, 1, undefined, 5], 2);
  expect(readAll(clocks, 12)).toEqual([1, 1, 1, 2, 2, 2, 0, 1, 1, 5, 5, 5]);
});

test('setting a step again replaces it, and drops the later ones', () => {
  const clocks = clocksOf([1, 2, 3, 4, 5]);
  clocks.set(2, 0);
  clocks.set(3, 1);
  expect(readAll(clocks, 5)).toEqual([1, 2, 0, 1, 1]);
});

test('clocks are joined at a step, and cut before one', () => {
  const clocks = clocksOf([1, 2, 4, 8, 16]);
  clocks.append(clocksOf([0, 5, 7, 20], 2), 2);
  expect(readAll(clocks, 6)).toEqual([1, 2, 4, 5, 7, 20]);
  clocks.dropBefore(3);
  expect(readAll(clocks, 6).slice(3)).toEqual([5, 7, 20]);
  expect(clocks.starts[0]).toBe(2);
});
