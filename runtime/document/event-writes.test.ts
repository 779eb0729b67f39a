import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../testing/trees';
import { mapWrites, withWrites, writesOf } from './event-writes';
import { loadTree } from './load-tree';
import { sameValue } from './same-value';
import { emptyTree } from './tree';
import { readTree, writeTree } from './tree-file';

const types = new Map();
const read = (text) => readTree('a.bt.json', text, types).document;
const fileWith = (members) =>
  `{ "format": "espalier-tree", "version": 1, "events": [{ "name": "Hit", ${members} }] }`;
const keysOf = (tree) => writesOf(tree.events[0]).map(([key]) => key);
const names = fc.uniqueArray(
  fc.constantFrom('a', 'b', '0', '1', '2', '10', '01', '-1', '1.5', '__proto__', 'set'),
  { minLength: 1 },
);

test('writes keep the order of the text through reading, saving and a strict JSON reader', () => {
  fc.assert(
    fc.property(names, (keys) => {
      const tree = read(fileWith(`"set": { ${keys.map((key) => `"${key}": "x"`).join(', ')} }`));
      const saved = writeTree(tree, types);
      expect(keysOf(tree)).toEqual(keys);
      expect([...saved.matchAll(/"(.+)": "x"/g)].map((match) => match[1])).toEqual(keys);
      expect(sameValue(read(saved), tree)).toBe(true);
      expect(keysOf(loadTree('a.bt.json', JSON.parse(saved)).document)).toEqual(keys);
    }),
    { seed: 1 },
  );
});

test('an order that a JSON object holds by itself is saved with no list', () => {
  const tree = read(fileWith('"set": { "1": "x", "2": "x", "a": "x" }'));
  expect(writeTree(tree, types)).not.toContain('setOrder');
});

test('a renamed key keeps its place, and renaming it back restores the event', () => {
  const event = { name: 'Hit', set: { a: '1', b: '2', c: '3' } };
  const renaming = (from, to) => (key, text) => [key === from ? to : key, text];
  const renamed = mapWrites(event, renaming('b', '1'));
  expect(writesOf(renamed).join(' ')).toBe('a,1 1,2 c,3');
  expect(mapWrites(renamed, renaming('1', 'b'))).toStrictEqual(event);
  expect(mapWrites(event, renaming('z', 'y'))).toBe(event);
});

test('the same writes in another order are another document', () => {
  const treeWith = (...keys) => ({
    ...emptyTree(),
    events: [
      withWrites(
        { name: 'Hit' },
        keys.map((key) => [key, 'x']),
      ),
    ],
  });
  expect(sameValue(treeWith('a', '1'), treeWith('1', 'a'))).toBe(false);
});

test('a list that was left behind by an edit of the text loses no write', () => {
  const tree = read(
    fileWith('"set": { "1": "x", "new": "x", "a": "x" }, "setOrder": ["gone", "a", "1"]'),
  );
  expect(keysOf(tree)).toEqual(['a', '1', 'new']);
});

test('a game applies the writes in the order of the text', () => {
  const tree = read(`{ "format": "espalier-tree", "version": 1, "root": { "type": "Idle" },
    "keys": [{ "name": "b", "type": "int" }, { "name": "1", "type": "int" }],
    "events": [{ "name": "Hit", "set": { "b": "5", "1": "b + 1" } }] }`);
  const run = play(JSON.parse(writeTree(tree, types)));
  run.world.send(run.agent, 'Hit');
  run.step();
  expect(run.world.get(run.agent, '1')).toBe(6);
});
