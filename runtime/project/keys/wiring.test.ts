import { expect, test } from 'vitest';
import { node, signatures, treeOf } from './testing/sample';
import { indexUses } from './uses';
import { setWiring, wiringsOf } from './wiring';

const inner = treeOf([node('t', 'Test', { key: 'loose' }), node('s', 'Say', { event: 'Hit' })], {
  keys: [{ name: 'hp', type: 'int', local: true, value: 40 }],
});
const around = { signatures, treeAt: () => inner };
const call = (params) => node('c', 'Call', { tree: 'inner', ...params });
const paramsOf = (tree) => tree.root.children[0].params;

test('a call lists the keys of its tree, then the entries that name none of them', () => {
  expect(wiringsOf(call({ map: { hp: 'life' }, given: { gone: 0 } }), around)).toEqual([
    {
      name: 'hp',
      type: 'int',
      declared: { type: 'int' },
      local: true,
      ownValue: 40,
      mappedTo: 'life',
    },
    { name: 'loose', local: false },
    { name: 'gone', stale: true, value: 0 },
  ]);
});

test("a subtree's events count as its call's", () => {
  expect(indexUses(treeOf([call()]), around).event.get('Hit')).toMatchObject([{ inFile: 'inner' }]);
});

test('a key is mapped or given a value, never both', () => {
  const wire = (tree, to) => setWiring(tree, 'c', signatures.get('Call'), 'hp', to);
  const valued = wire(treeOf([call({ map: { hp: 'life' } })]), { value: false });
  expect(paramsOf(valued)).toEqual({ tree: 'inner', given: { hp: false } });
  expect(paramsOf(wire(valued, {}))).toEqual({ tree: 'inner' });
});
