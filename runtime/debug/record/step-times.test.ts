import { expect, test } from 'vitest';
import { StepTimes } from './step-times';

function timesOf(first, ...all) {
  const times = new StepTimes(0.5);
  all.forEach((time, index) => times.add(first + index, time));
  return times;
}

test('a step has the time that was told for it, and one yet to run the usual length', () => {
  const times = timesOf(10, 7, 8, 9, 9, 9.25);
  expect([9, 10, 11, 12, 13, 14, 16].map((step) => times.timeOf(step))).toEqual([
    6.5, 7, 8, 9, 9, 9.25, 10.25,
  ]);
  expect([6.5, 7.5, 9.125, 10.25].map((time) => times.stepAt(time))).toEqual([9, 10.5, 13.5, 16]);
});

test('a new course has times of its own', () => {
  const times = timesOf(0, 0, 1, 2, 5, 9);
  times.dropAfter(1);
  times.add(2, 1.25);
  expect([1, 2, 3].map((step) => times.timeOf(step))).toEqual([1, 1.25, 1.75]);
});
