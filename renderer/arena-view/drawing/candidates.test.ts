import { expect, test } from 'vitest';
import { stillFrame } from '../../../runtime/arena/capture';
import { emptyScene } from '../../../runtime/arena/scene';
import { candidatesIn } from './candidates';

const frame = stillFrame({ ...emptyScene(), entities: [{ name: 'Foe', position: [3, 4] }] });
const choice = (itemType, values, age = 0) => ({
  itemType,
  age,
  items: values.map((value, index) => ({ value, score: index + 1, best: index === 1 })),
});

test('spots and living entities are placed, the best first', () => {
  const [near, far] = [1, 2].map((x) => [x, 0]);
  const choices = [choice('vec2', [near, far]), choice('entity', [7, 0, null])];
  expect(candidatesIn(choices, frame)).toMatchObject([
    { at: far, share: 1, best: true },
    { at: near, share: 0.5, best: false },
    { at: [3, 4], isEntity: true },
  ]);
});

test('an old choice is not drawn, and a number is not taken for an entity', () => {
  expect(candidatesIn([choice('entity', [0], 3), choice('int', [0])], frame)).toEqual([]);
});
