import { expect, test } from 'vitest';
import { emptyKeySet } from '../../document/key-set';
import { retypeKey, retypingLosses } from './retype';
import { everywhere, signatures, treeOf } from './testing/sample';

test.each([
  ['float', -2.7, 'int', -2],
  ['double', 1e12, 'int', 2147483647],
  ['int', 3, 'bool', true],
  ['bool', true, 'float', 1],
  ['bool', false, 'string', 'false'],
  ['string', '1.5', 'double', 1.5],
  ['string', 'guard', 'int', 0],
  ['vec2', [1, 2], 'vec3', [1, 2, 0]],
  ['vec3', [1, 2, 3], 'vec2', [1, 2]],
  ['float', 4, 'vec2', [0, 0]],
  ['int', 4, 'entity', undefined],
  ['int', undefined, 'string', undefined],
])('a %s that starts as %j becomes a %s that starts as %j', (from, value, type, expected) => {
  const tree = treeOf([], { keys: [{ name: 'k', type: from, value }] });
  expect(retypeKey(tree, 'k', type, signatures).keys).toEqual([
    { name: 'k', type, value: expected },
  ]);
});

test('literals in nodes are converted, and kept when they have no counterpart', () => {
  const tree = everywhere('hp', 'Hit', 'Last');
  expect(retypeKey(tree, 'hp', 'string', signatures).detached[0].params.value).toBe('3.5');
  expect(retypeKey(tree, 'hp', 'vec2', signatures).detached[0].params.value).toBe(3.5);
  expect(retypeKey(tree, 'hp', 'int', signatures).root).toBe(tree.root);
});

test.each([
  ['string', 'calm', 'int', '“k” started as “calm”, and now starts as 0.'],
  ['float', 2.7, 'int', '“k” started as 2.7, and now starts as 2.'],
  ['int', 3, 'bool', '“k” started as 3, and now starts as true.'],
  ['int', 4, 'entity', '“k” started as 4, and now starts unset.'],
  ['vec3', [1, 2, 3], 'vec2', '“k” started as 1, 2, 3, and now starts as 1, 2.'],
  ['vec2', [1, 2], 'vec3', undefined],
  ['int', 3, 'string', undefined],
  ['string', '1.5', 'double', undefined],
  ['bool', true, 'int', undefined],
  ['int', undefined, 'string', undefined],
])('what a %s that starts as %j loses as a %s is said', (from, value, type, said) => {
  const tree = treeOf([], { keys: [{ name: 'k', type: from, value }] });
  expect(retypingLosses(tree, retypeKey(tree, 'k', type, signatures), 'k')).toBe(said);
});

test('a literal in a node that is cut short is said too', () => {
  const tree = everywhere('hp', 'Hit', 'Last');
  expect(retypingLosses(tree, retypeKey(tree, 'hp', 'int', signatures), 'hp')).toContain(
    'The value for “hp” changed in 1 node.',
  );
});

test('a value becomes an option, the only item of a list, or a list of other items', () => {
  const enums = [{ name: 'Alert', options: ['Calm', 'Combat'] }];
  const retyped = (key, to) =>
    retypeKey({ ...emptyKeySet(), enums, keys: [{ name: 'k', ...key }] }, 'k', to, signatures).keys;
  expect(retyped({ type: 'string', value: 'combat' }, { type: 'enum', of: 'Alert' })).toEqual([
    { name: 'k', type: 'enum', of: 'Alert', value: 'Combat' },
  ]);
  const list = (of) => ({ type: 'list', of });
  expect(retyped({ type: 'vec2', value: [1, 2] }, list('vec2'))[0].value).toEqual([[1, 2]]);
  expect(retyped({ ...list('int'), value: [1, 2] }, list('string'))[0].value).toEqual(['1', '2']);
  expect(retyped({ type: 'int', min: 0, max: 3 }, 'bool')).toEqual([{ name: 'k', type: 'bool' }]);
});

test("presets' values follow, and a factor stays a factor", () => {
  const presets = [
    { name: 'A', values: { k: 2.5 } },
    { name: 'B', values: { k: { times: 0.5 } } },
  ];
  const before = { ...emptyKeySet(), keys: [{ name: 'k', type: 'float' }], presets };
  const after = retypeKey(before, 'k', 'int', signatures);
  expect(after.presets.map(({ values }) => values.k)).toEqual([2, { times: 0.5 }]);
  expect(retypingLosses(before, after, 'k')).toBe('The value for “k” changed in 1 preset.');
});
