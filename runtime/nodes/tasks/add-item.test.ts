import { expect, test } from 'vitest';
import { keys, n, play } from '../../testing/trees';

test('fails when the list is full, and draws all the same', () => {
  const root = n('a:AddItem', { list: 'l', expression: 'random()' });
  const [full, roomy] = [0, 1].map(() => play({ keys: keys({ l: 'list of double' }), root }));
  expect(full.step({ l: Array(256).fill(2) })).toBe('enter a, failure a');
  expect(full.step({ l: [] })).toBe('enter a, success a');
  roomy.steps(2);
  expect(full.get('l')).toEqual(roomy.get('l').slice(1));
});
