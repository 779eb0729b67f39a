import { expect, test } from 'vitest';
import { keys, n } from '../../testing/trees';
import { agent, stage, thing, wall } from '../testing/stage';

function listing(params, parts, ...children) {
  const root = n('Sequence', {}, ...children, n('Idle'));
  const tree = {
    keys: keys({ spots: 'list of vec2', cover: 'vec2', foe: ['vec2', [8, 0]], lost: 'entity' }),
    root: { ...root, services: [n('ListPoints', { list: 'spots', ...params })] },
  };
  const played = stage(tree, parts);
  played.run(0.1);
  return played;
}

test('a ring lies evenly round its middle, and each agent’s is turned its own way', () => {
  const entities = [agent('A', [0, 0]), agent('B', [0, 2])];
  const { get } = listing({ near: 'foe', pattern: 'ring', radius: 2, count: 4 }, { entities });
  const ring = [10, 0, 8, 2, 6, 0, 8, -2];
  expect(get('spots').flat()).toEqual(ring.map((part) => expect.closeTo(part)));
  expect(get('spots', 'B')).toHaveLength(4);
  expect(get('spots', 'B')[0][0]).not.toBeCloseTo(10);
});

test('an area leaves out spots in a wall, off the floor or with no way to them', () => {
  const parts = { size: [10, 10], walls: [wall(2, -5, 2, 5)] };
  const spots = listing({ radius: 8, count: 200 }, parts).get('spots');
  const [xs, ys] = [0, 1].map((axis) => spots.map((spot) => spot[axis]));
  expect(spots.length).toBeGreaterThan(45);
  expect(Math.max(...xs)).toBeLessThanOrEqual(1.4);
  expect(Math.max(...[...xs, ...ys].map(Math.abs))).toBeLessThanOrEqual(4.6);
});

test('around an unset key there are no spots', () => {
  expect(listing({ near: 'lost' }).get('spots')).toEqual([]);
});

test('with a Pick Best it finds the nearest cover that a foe cannot see', () => {
  const curve = [
    [0, 1],
    [10, 0],
  ];
  const pick = n('PickBest', {
    list: 'spots',
    into: 'cover',
    where: 'not visible(item, foe)',
    scores: [{ expression: 'distance(self, item)', curve }],
  });
  const parts = {
    entities: [agent('A', [0, 0]), thing('Crate', [1, 1])],
    walls: [wall(2, 2, 2, 3), wall(2, -4, 2, -6)],
  };
  const [x, y] = listing({ radius: 8, count: 200 }, parts, pick).get('cover');
  expect(x).toBeLessThan(2);
  expect(y).toBeGreaterThan(1.8);
  expect(Math.hypot(x, y)).toBeLessThan(3.2);
});
