import { expect, test } from 'vitest';
import { packOf } from '../conformance/testing/bake-run';
import { createWorld, Library } from '../index';
import { Pack } from '../pack-entry';
import { keys, n, templateOf } from '../testing/trees';

const SET = {
  format: 'espalier-keys',
  version: 1,
  keys: keys({ ammo: ['int', 5], aim: 'float' }),
  presets: [
    { name: 'Hard', values: { ammo: { times: 1.5 }, aim: { times: 2 } } },
    { name: 'Sniper', values: { ammo: 1 } },
  ],
};
const TREE = {
  format: 'espalier-tree',
  version: 2,
  uses: ['a.keys.json'],
  presets: [{ name: 'Hard', values: { ammo: { times: 3 } } }],
  root: n('Idle'),
};
const fromLibrary = () =>
  new Library().load('a.keys.json', SET).load('a.bt.json', TREE).compile('a.bt.json');
const fromPack = () =>
  new Pack(packOf({ 'a.keys.json': SET, 'a.bt.json': TREE })).tree('a.bt.json');

test.each([fromLibrary, fromPack])(
  'presets apply in order, each stored as a write is: %o',
  (make) => {
    const [world, tree] = [createWorld(), make()];
    const spawned = [[], ['Hard'], ['Sniper', 'Hard'], ['Hard', 'Sniper']].map((presets) =>
      world.spawn(tree, undefined, { presets }),
    );
    expect(tree.presets).toEqual(['Hard', 'Sniper']);
    expect(spawned.map((agent) => world.get(agent, 'ammo'))).toEqual([5, 21, 3, 1]);
    expect(world.isSet(spawned[1], 'aim')).toBe(false);
  },
);

test('an unknown preset is refused, and nobody spawns', () => {
  const world = createWorld();
  expect(() => world.spawn(fromLibrary(), 0, { presets: ['Snipr'] })).toThrow(
    'a.bt.json has no preset "Snipr". Did you mean "Sniper"?',
  );
  expect(world.agents()).toEqual([]);
});

test("a subtree's presets do not count", () => {
  const trees = { 'sub.bt.json': { ...SET, format: 'espalier-tree', root: n('Idle') } };
  expect(templateOf(n('Subtree', { tree: 'sub.bt.json' }), { trees }).presets).toEqual([]);
});

test("a key that a swap brings starts with the agent's presets, also after a restore", () => {
  const world = createWorld();
  const agent = world.spawn(fromLibrary(), 0, { presets: ['Sniper'] });
  const checkpoint = world.checkpoint();
  world.despawn(agent);
  world.restore(checkpoint);
  const presets = [{ name: 'Sniper', values: { ammo: 9, range: 40 } }];
  world.swap(agent, templateOf({ keys: keys({ ammo: 'int', range: ['int', 10] }), presets }));
  expect([world.get(agent, 'ammo'), world.get(agent, 'range')]).toEqual([1, 40]);
});
