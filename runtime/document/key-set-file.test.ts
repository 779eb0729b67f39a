import { expect, test } from 'vitest';
import { BUILT_IN, catalogueOf } from '../catalogue';
import { keys, n } from '../testing/trees';
import { readKeySet, writeKeySet } from './key-set-file';
import { emptyNodeTypes } from './node-types';
import { readTree, writeTree } from './tree-file';

const SET = `{
  "format": "espalier-keys",
  "version": 1,
  "uses": [
    "keys/actor.keys.json"
  ],
  "keys": [
    {
      "name": "ranges",
      "type": "list",
      "of": "float",
      "value": [1, 2.5],
      "group": "Tuning"
    }
  ],
  "presets": [
    {
      "name": "Hard",
      "values": {
        "aimTime": { "times": 0.7 }
      }
    }
  ],
  "owner": "AI team"
}
`;

test('a key set is saved as it was read, with the members that this version does not know', () => {
  expect(writeKeySet(readKeySet('a.keys.json', SET).document)).toBe(SET);
});

test('a key set is read as people save it', () => {
  const loose = SET.replace('keys/', 'keys\\\\')
    .replace('"list"', '"List"')
    .replace('2.5', '"2.5"');
  expect(writeKeySet(readKeySet('a.keys.json', loose).document)).toBe(SET);
});

test('a fault in a key set has its line', () => {
  const { problems } = readKeySet('a.keys.json', SET.replace('"Tuning"', '[]'));
  expect(problems).toMatchObject([{ code: 'wrong-shape', line: 13 }]);
});

function versionOf(members, types = BUILT_IN.types) {
  const text = JSON.stringify({ format: 'espalier-tree', version: 1, ...members });
  return JSON.parse(writeTree(readTree('a.bt.json', text, types).document, types)).version;
}

const key = (members) => ({ keys: [{ name: 'k', type: 'int', ...members }] });

test.each([
  { uses: ['a.keys.json'] },
  { enums: [{ name: 'Alert', options: ['Calm'] }] },
  { values: { k: 1 } },
  { presets: [{ name: 'Hard' }] },
  { keys: keys({ k: 'tree' }) },
  key({ squad: true }),
  key({ group: 'Tuning' }),
  key({ min: 0 }),
  { detached: [n('Sequence', {}, n('AddItem'))] },
  { root: n('Check', { expression: 'floor(k) > 1' }) },
  { root: n('StateMachine', { transitions: [{ from: '*', to: 'a', when: 'dt() > 1' }] }) },
  { events: [{ name: 'Hit', set: { k: 'random()' } }] },
])('a tree with %j is saved as version 2', (members) => {
  expect(versionOf(members)).toBe(2);
});

test.each([
  { version: 2, uses: [], enums: [], values: {}, presets: [] },
  key({ squad: false, group: '' }),
  { root: n('Check', { expression: 'count > min(floor, 1) and word == "if(a)"' }) },
])('a tree with %j is saved as version 1', (members) => {
  expect(versionOf(members)).toBe(1);
});

test("a team's type with the name of a newer built-in keeps its tree at version 1", () => {
  const nodes = [{ type: 'PickBest', kind: 'task', params: [] }];
  const { types, problems } = catalogueOf(
    new Map([['a.nodes.json', { ...emptyNodeTypes(), nodes }]]),
  );
  expect([versionOf({ root: n('PickBest') }, types), problems]).toEqual([1, []]);
});
