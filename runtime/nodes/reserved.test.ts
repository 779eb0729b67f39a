import { expect, test } from 'vitest';
import { catalogueOf } from '../catalogue';
import { packOf } from '../conformance/testing/bake-run';
import { loadNodeTypes } from '../document/node-types';
import { readTree, writeTree } from '../document/tree-file';
import { createWorld, Library } from '../index';
import { Pack } from '../pack-entry';
import { n } from '../testing/trees';
import { BUILT_IN_TYPES } from './built-in';
import { isReserved } from './reserved';

const NEWER = BUILT_IN_TYPES.filter(({ since }) => since).map(({ type }) => type);
const treeOf = (root) => ({ format: 'espalier-tree', version: 1, root });
const typesOf = (...nodes) => ({ format: 'espalier-nodes', version: 1, nodes });
const catalogueWith = (node) =>
  catalogueOf(new Map([['a.nodes.json', loadNodeTypes('a.nodes.json', typesOf(node)).document]]));

function firstLog(tree) {
  const [world, logs] = [createWorld(), []];
  world.on('log', ({ message }) => logs.push(message));
  world.spawn(tree);
  world.step(0.1);
  return logs[0];
}

test('the types of version 1 keep their names, and no later one does', () => {
  const yielding = BUILT_IN_TYPES.map(({ type }) => type).filter((type) => !isReserved(type));
  expect(yielding).toEqual(NEWER);
});

test.each(NEWER)("a team's or a game's own %s keeps its name", (type) => {
  const code = (agent) => (agent.log('ours'), 'success');
  const own = { type, kind: 'task' };
  const files = { 'a.bt.json': treeOf(n(type)), 'a.nodes.json': typesOf(own) };
  const library = new Library().load('a.bt.json', files['a.bt.json']).action(type, code);
  expect(firstLog(library.compile('a.bt.json')), 'with code alone').toBe('ours');
  library.load('a.nodes.json', files['a.nodes.json']);
  expect(firstLog(library.compile('a.bt.json')), 'with a definition').toBe('ours');
  expect(firstLog(new Pack(packOf(files)).action(type, code).tree('a.bt.json'))).toBe('ours');

  const { types, guides, problems } = catalogueWith(own);
  expect([problems, guides.get(type).group]).toEqual([[], 'Team']);
  const { document } = readTree('a.bt.json', JSON.stringify(files['a.bt.json']), types);
  expect(writeTree(document, types)).toContain('"version": 1');
});

test("a team's own parameter is not taken over by one that its built-in gained", () => {
  const params = [{ name: 'noRepeat', type: 'int', default: 3 }];
  const own = { type: 'Bark', kind: 'composite', params, playsAs: { type: 'RandomSelector' } };
  const root = n('Bark', {}, n('Log', { message: 'Halt!' }));
  const pack = new Pack(packOf({ 'a.bt.json': treeOf(root), 'a.nodes.json': typesOf(own) }));
  expect(firstLog(pack.tree('a.bt.json'))).toBe('Halt!');
});
