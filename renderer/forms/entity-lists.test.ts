import { expect, test } from 'vitest';
import { parseValue } from '../../runtime/expression/values';
import { entityListText, withEntityNumbers } from './entity-lists';

const entities = ['Player', 'Rifleman 2', 'Twin', 'Twin', 'A, B', '0', 'none'].map(
  (label, value) => ({ value, label }),
);
const read = (text) =>
  parseValue(withEntityNumbers(text, entities), { type: 'list', item: 'entity' });

test('entities go by name where that reads back, and otherwise by number', () => {
  const list = [1, 0, 2, 3, 4, 5, 6, 9, null];
  const text = entityListText(list, entities);
  expect(text).toBe('[Rifleman 2, Player, 2, 3, 4, 5, 6, 9, none]');
  expect(read(text).value).toEqual(list);
});

test('a name that is unknown, or that two have, is refused', () => {
  expect(read('Player, 1').value).toEqual([0, 1]);
  for (const name of ['Ghost', 'Twin']) expect(read(`Player, ${name}`).fault).toBeDefined();
});
