import { expect, test } from 'vitest';
import { BUILT_IN } from '../../../runtime/catalogue';
import { emptyKeySet } from '../../../runtime/document/key-set';
import { emptyTree } from '../../../runtime/document/tree';
import { paramRows, setParam } from './form';

const { guides } = BUILT_IN;
const keys = [
  { name: 'hurt', type: 'bool' },
  { name: 'health', type: 'float' },
  { name: 'home', type: 'vec2' },
  { name: 'route', type: 'list', item: 'vec2' },
];
const node = (type, params) => ({ id: 'n', type, params });
const rowsOf = (...nodes) => paramRows(nodes, guides, keys);
const namesOf = (...nodes) => rowsOf(...nodes).map(({ name }) => name);
const after = (root, name, value) =>
  setParam({ ...emptyTree(), keys, root }, ['n'], guides, name, value).root.params;

test('every parameter of every built-in node has words of its own', () => {
  for (const type of guides.keys()) {
    for (const { name, words } of rowsOf(node(type)))
      expect(words.help, `${type} ${name}`).not.toBe('');
  }
});

test('a parameter that the others make meaningless has no row', () => {
  expect(namesOf(node('Blackboard'))).toEqual(['key', 'test', 'invert', 'continuous', 'aborts']);
  expect(namesOf(node('Blackboard', { test: '<', aborts: 'self' }))).toHaveLength(7);
});

test('a value and the expression that can stand for it share a row', () => {
  expect(rowsOf(node('SetKey', { key: 'home', expression: 'home' }))).toMatchObject([
    { name: 'key' },
    {
      name: 'value',
      keyType: { type: 'vec2' },
      alternative: { name: 'expression', value: 'home' },
    },
  ]);
});

test('several nodes show what they share, and where they differ', () => {
  expect(rowsOf(node('Wait'), node('Wait', { seconds: 1 }))).toMatchObject([
    { value: 1, mixed: false },
  ]);
  expect(rowsOf(node('Wait'), node('Cooldown', { seconds: 2 }))).toMatchObject([
    { name: 'seconds', value: undefined, mixed: true },
  ]);
  expect(namesOf(node('Wait'), node('Idle'))).toEqual([]);
  expect(namesOf(node('Wait'), node('Unheard of'))).toEqual([]);
  expect(namesOf(node('StateMachine'), node('StateMachine'))).toEqual([]);
  expect(namesOf(node('SetKey', { key: 'hurt' }), node('SetKey', { key: 'home' }))).toEqual([
    'key',
  ]);
});

test('a default is left out of the document', () => {
  expect(after(node('Wait', { seconds: 2 }), 'seconds', 1)).toBeUndefined();
});

test("a value follows its key's type and its test", () => {
  expect(after(node('SetKey'), 'key', 'hurt')).toEqual({ key: 'hurt', value: true });
  expect(after(node('SetKey', { key: 'hurt', value: true }), 'key', 'home').value).toEqual([0, 0]);
  expect(after(node('Blackboard', { key: 'health' }), 'test', '<').value).toBe(0);
  const bound = node('Blackboard', { key: 'health', test: '<', value: { key: 'limit' } });
  expect(after(bound, 'test', '>').value).toEqual({ key: 'limit' });
  expect(after(bound, 'test', 'isSet')).toEqual({ key: 'health' });
});

test('a value and its expression exclude each other', () => {
  const computed = after(node('SetKey', { key: 'health', value: 3 }), 'expression', 'health - 1');
  expect(computed).toEqual({ key: 'health', expression: 'health - 1' });
  expect(after(node('SetKey', computed), 'expression', undefined)).toEqual({
    key: 'health',
    value: 0,
  });
});

test("what stands for an item has the type of its list's items", () => {
  const row = (type, name) => rowsOf(node(type, { list: 'route' })).find((it) => it.name === name);
  expect(row('ForEach', 'into').keyType).toEqual({ type: 'vec2' });
  expect(row('AddItem', 'expression').keyType).toEqual({ type: 'vec2' });
  expect(row('PickBest', 'where').list).toBe('route');
});

test("a value follows the type of a key from the tree's key set", () => {
  const enums = [{ name: 'Alert', options: ['Calm', 'Combat'] }];
  const set = { ...emptyKeySet(), enums, keys: [{ name: 'alert', type: 'enum', of: 'Alert' }] };
  const tree = { ...emptyTree(), uses: ['a.keys.json'], root: node('SetKey', { value: 3 }) };
  const { params } = setParam(tree, ['n'], guides, 'key', 'alert', () => set).root;
  expect(params).toEqual({ key: 'alert', value: 'Calm' });
});
