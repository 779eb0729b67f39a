import { expect, test } from 'vitest';
import { Dice } from '../../../runtime/conformance/testing/dice';
import { firstFall } from '../../../runtime/document/scores';
import { figure, frameOf, mirrored, SHAPES, spanAround, stretched } from './curve';
import { withAdded, withMoved } from './curve';

const peak = stretched(SHAPES.Peak, [0, 20]);
const frame = frameOf(peak);

test('a moved point lands on a round step, short of its neighbours and not below 0', () => {
  expect(withMoved(peak, 1, [7.3123, 0.456], frame)[1]).toEqual([7.4, 0.46]);
  expect(withMoved(peak, 1, [99, -1], frame)[1]).toEqual([19.8, 0]);
  expect(withMoved(peak, 2, [25, 0], frame)[2]).toEqual([25, 0]);
});

test('moving a point one way leaves its other number as it was typed', () => {
  const typed = peak.with(1, [7.77, 0.333]);
  expect(withMoved(typed, 1, [7.77, 0.5], frame)[1]).toEqual([7.77, 0.5]);
  expect(withMoved(typed, 1, [9, 0.333], frame)[1]).toEqual([9, 0.333]);
});

test('a new point lies on the line, and never on another', () => {
  expect(withAdded(peak, frame, 5.05)).toEqual({ curve: peak.toSpliced(1, 0, [5, 0.5]), index: 1 });
  expect(withAdded(peak, frame, 10.05)).toBeUndefined();
});

test('no run of edits puts points out of order', () => {
  const dice = new Dice(1);
  let curve = peak;
  for (let i = 0; i < 2000; i++) {
    const [x, y] = [dice.between(-300, 300) / 7, dice.between(-3, 9) / 7];
    curve = dice.pick(
      () => withMoved(curve, dice.between(0, curve.length - 1), [x, y], frameOf(curve)),
      () => (curve.length < 30 && withAdded(curve, frameOf(curve), x)?.curve) || curve,
      () => mirrored(curve),
      () => stretched(curve, [x, x + dice.between(1, 50)]),
    )();
    expect(firstFall(curve)).toBe(-1);
  }
});

test('a new curve has a round range, and figures are short', () => {
  expect([0.4, 6, 37, 130].map((value) => spanAround(value)[1])).toEqual([1, 10, 40, 200]);
  expect([0.5, 12.34, 3, 0.0012, NaN].map(figure)).toEqual(['0.50', '12.3', '3', '0.001', 'NaN']);
});
