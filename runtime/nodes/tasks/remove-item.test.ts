import { expect, test } from 'vitest';
import { keys, n, play } from '../../testing/trees';

test('removes the first equal item, keeps the order of the rest, and fails with none', () => {
  const root = n('a:RemoveItem', { list: 'l', expression: '"x"' });
  const run = play({ keys: keys({ l: ['list of string', ['a', 'x', 'b', 'x', 'c']] }), root });
  run.step();
  expect(run.get('l')).toEqual(['a', 'b', 'x', 'c']);
  expect(run.steps(2)).toEqual(['enter a, success a', 'enter a, failure a']);
});
