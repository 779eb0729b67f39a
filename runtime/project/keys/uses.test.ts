import { expect, test } from 'vitest';
import { everywhere, node, signatures, treeOf } from './testing/sample';
import { accessByNode, indexUses, keysOfTree } from './uses';

const users = (uses) => uses.map(({ by }) => by.node?.id ?? `${by.kind} ${by.name}`);

test('readers and writers follow from the parameter types', () => {
  const uses = indexUses(everywhere('hp', 'Hit', 'Last'), { signatures });
  expect(Object.fromEntries(accessByNode(uses.key.get('hp')))).toEqual({
    put: 'both',
    pause: 'read',
    test: 'read',
    script: 'read',
    call: 'both',
    machine: 'read',
    bound: 'read',
    loose: 'read',
  });
  expect(users(uses.key.get('first'))).toEqual(['event Hit']);
  expect(users(uses.event.get('Hit'))).toEqual(['say', 'machine', 'timestamp Last']);
  expect(users(uses.timestamp.get('Last'))).toEqual(['put', 'timestamp Calm']);
  expect(uses.key.has('x')).toBe(false);
});

test('a call reads and writes what its subtree does, and a script what it names', () => {
  const inner = treeOf([node('p', 'Put', { into: 'out', from: 'in + own' })], {
    keys: [{ name: 'own', type: 'int', local: true }],
  });
  const caller = treeOf([
    node('call', 'Call', { tree: 'inner', map: { out: 'result' } }),
    node('lua', 'Script', { file: 'a.lua' }),
  ]);
  const { key } = indexUses(caller, {
    signatures,
    treeAt: () => inner,
    scriptAt: () => 'Blackboard:Clear("seen")',
  });
  expect([...key.values()].flat().map((use) => [use.name, use.access, use.inFile])).toEqual([
    ['result', 'write', undefined],
    ['in', 'read', 'inner'],
    ['seen', 'write', 'a.lua'],
  ]);
});

test("a team's node type uses what its script names", () => {
  const { key } = indexUses(treeOf([node('team', 'Pause')]), {
    signatures,
    scriptOf: (type) => (type === 'Pause' ? 'pause.lua' : undefined),
    scriptAt: () => 'Blackboard:IsSet("tired")',
  });
  expect(users(key.get('tired'))).toEqual(['team']);
});

test('a cycle of subtrees ends', () => {
  const loop = treeOf([node('c', 'Call', { tree: 'loop' }), node('t', 'Test', { key: 'hp' })]);
  expect(keysOfTree('loop', { signatures, treeAt: () => loop })).toMatchObject([{ name: 'hp' }]);
});
