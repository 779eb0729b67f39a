import { expect, test } from 'vitest';
import { compile, keys, n, play, under } from '../../testing/trees';

const over = (params, node, declared = { l: ['list of int', [3, 4, 1]], i: 'int' }) => ({
  keys: keys(declared),
  root: n(
    'Sequence',
    {},
    under(n('ForEach', { list: 'l', into: 'i', ...params }), node),
    n('end:Idle'),
  ),
});

test('with continue, a failed pass is followed by the next', () => {
  const run = play(over({ onFailure: 'continue' }, n('a:Check', { expression: 'i < 4' })));
  expect(run.steps(3)).toEqual([
    'enter a, success a',
    'enter a, failure a',
    'enter a, success a, enter end',
  ]);
});

test('each pass takes its item from the list as it then is', () => {
  const run = play(over({}, n('a:Finish')));
  run.step();
  run.step({ l: [0, 9, 8] });
  expect(run.get('i')).toBe(9);
  expect(run.step({ l: [0] })).toBe('enter end');
});

test('into takes the type of the items, or must be able to hold them', () => {
  const list = { l: ['list of vec2', [[1, 2]]] };
  const run = play(over({}, n('Idle'), list));
  run.step();
  expect(run.get('i')).toEqual([1, 2]);
  const faultIn = (declared) => compile(over({}, n('Idle'), declared)).problems.at(-1).message;
  expect(faultIn({ ...list, i: 'int' })).toBe('Key "i" is int, but into takes vec2.');
  expect(faultIn({ l: 'int', i: 'int' })).toBe('Key "l" is int, but list takes list.');
  expect(faultIn({ i: 'int' })).toBe('list takes a key that is declared as list, and "l" is not.');
});
