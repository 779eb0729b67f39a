import { expect, test } from 'vitest';
import { ROW, ROW_LENGTH } from '../../../runtime/arena/frame';
import { fitCamera, toScreen, toWorld, zoomed } from './camera';
import { entityAt, rowOf } from './rows';
import { sightOutline } from './sight';

const camera = fitCamera([40, 20], 432, 432);

test('a fitted camera shows the whole floor', () => {
  expect(toScreen(camera, [-20, -10])).toEqual([16, 116]);
  expect(toScreen(camera, [20, 10])).toEqual([416, 316]);
});

test('zooming keeps in place what is under the pointer', () => {
  const [x, y] = toWorld(zoomed(camera, 3, [66, 266]), [66, 266]);
  expect(x).toBeCloseTo(-15);
  expect(y).toBeCloseTo(5);
});

test('a click picks the nearest entity, and none on bare floor', () => {
  const entities = new Float32Array(2 * ROW_LENGTH);
  [3, 8].forEach((id, index) => {
    entities[index * ROW_LENGTH + ROW.id] = id;
    entities[index * ROW_LENGTH + ROW.x] = index;
    entities[index * ROW_LENGTH + ROW.radius] = 0.4;
  });
  const pick = (point) => entityAt({ entities }, camera, toScreen(camera, point));
  expect([pick([0.3, 0]), pick([0.7, 0]), pick([5, 5])]).toEqual([3, 8, undefined]);
  expect([8, 5].map((id) => rowOf({ entities }, id))).toEqual([ROW_LENGTH, -1]);
});

test('a wall cuts the sight cone short behind it, and only there', () => {
  const wall = { from: [2, 0], to: [2, 5] };
  const [, ...rim] = sightOutline([0, 0], { facing: 0, halfAngle: 0.5, range: 9 }, [wall]);
  for (const [x, y] of rim.filter(([, y]) => y !== 0)) {
    expect(y > 0 ? x : Math.hypot(x, y)).toBeCloseTo(y > 0 ? 2 : 9);
  }
});
