import { expect, test } from 'vitest';
import { nextStop, pathOf } from './drawing';

test('a plotted value holds until the next one, and an unset key leaves a gap', () => {
  const points = [
    [10, 4],
    [12, 2],
    [15, null],
    [18, 3],
    [20, null],
  ];
  expect(pathOf({ from: 10, to: 20 }, points, [2, 4])).toBe(
    'M0.00 0.0H20.00V100.0H50.00M80.00 50.0H100.00',
  );
});

test('the arrow keys visit a step’s events before its end', () => {
  const stops = [{ at: 5 }, { at: 5, event: 2 }, { at: 9 }].map((moment) => ({ moment }));
  const next = (now, direction) => nextStop(stops, now, direction)?.moment;
  expect(next({ at: 4 }, 1)).toEqual({ at: 5, event: 2 });
  expect(next({ at: 5, event: 2 }, 1)).toEqual({ at: 5 });
  expect(next({ at: 9 }, -1)).toEqual({ at: 5 });
  expect(next({ at: 9 }, 1)).toBeUndefined();
});
