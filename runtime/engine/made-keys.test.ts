import { expect, test } from 'vitest';
import { keys, n, play, templateOf, under } from '../testing/trees';
import { inspect, memoryUse } from './inspect';
import { MOST_CLEARED_KEYS } from './made-keys';
import { Engine } from './world';

function crowd(size) {
  const [world, template] = [new Engine(), templateOf(n('Idle'))];
  const agents = Array.from({ length: size }, () => world.spawn(template));
  return { world, template, agents };
}

test('keys that are set and cleared again leave nothing behind, in the world or in the tree', () => {
  const { world, template, agents } = crowd(20);
  for (let i = 0; i < 2000; i++) {
    for (const agent of agents) {
      world.set(agent, `seen${i}`, i % 2 ? 'text' : [1, 2, 3]);
      world.clear(agent, `seen${i}`);
    }
  }
  expect(memoryUse(world).reservedBytes).toBeLessThan(20 * 4000);
  expect(inspect(world, agents[0]).keys).toHaveLength(MOST_CLEARED_KEYS);
  expect(world.texts.items.length).toBeLessThan(5);
  expect(template.table.slots).toEqual([]);
});

test("an agent does not pay for other agents' keys, and a despawn frees its own", () => {
  const { world, agents } = crowd(2000);
  for (const agent of agents) world.set(agent, `target of ${agent}`, agent);
  expect(memoryUse(world).reservedBytes).toBeLessThan(2000 * 150);
  expect(world.get(agents[1999], 'target of 1999')).toBe(1999);
  for (const agent of agents) world.despawn(agent);
  expect(memoryUse(world).pools.filter(({ used }) => used > 0)).toEqual([]);
});

test('a key that was cleared lately keeps its type, and one that is set again is never forgotten', () => {
  const { world, agents } = crowd(1);
  const [agent] = agents;
  for (const name of ['again', 'old']) {
    world.set(agent, name, 5);
    world.clear(agent, name);
  }
  expect(world.get(agent, 'old')).toBe(0);
  expect(() => world.set(agent, 'old', 'text')).toThrow('takes a number');
  world.set(agent, 'again', 7);
  for (let i = 0; i < MOST_CLEARED_KEYS; i++) {
    world.set(agent, `k${i}`, true);
    world.clear(agent, `k${i}`);
  }
  expect(['again', 'old', 'k0'].map((name) => world.get(agent, name))).toEqual([
    7,
    undefined,
    false,
  ]);
});

test('made keys go through a checkpoint and a swap', () => {
  const { world, agents } = crowd(1);
  const [agent] = agents;
  world.set(agent, 'word', 'before');
  world.set(agent, 'count', 3);
  const checkpoint = world.checkpoint();
  world.set(agent, 'word', 'after');
  world.set(agent, 'later', 1);
  world.restore(checkpoint);
  world.swap(agent, templateOf({ keys: keys({ count: 'int' }), root: n('Idle') }));
  expect(['word', 'count', 'later'].map((name) => world.get(agent, name))).toEqual([
    'before',
    3,
    undefined,
  ]);
});

test('a dynamic subtree takes over a made key, and its observers see that key change', () => {
  const gate = n('Blackboard', { key: 'mood', test: '==', value: 'calm', aborts: 'self' });
  const inner = { keys: keys({ mood: ['string', 'angry'] }), root: under(gate, n('rest:Idle')) };
  const run = play(
    {
      keys: keys({ mode: ['string', 'in.bt.json'] }),
      root: n('call:DynamicSubtree', { key: 'mode' }),
    },
    { trees: { 'in.bt.json': inner } },
  );
  expect(run.step({ other: 'kept', mood: 'calm' })).toBe('enter call, enter rest');
  expect(run.step({ mood: 'upset' })).toBe('aborted rest, failure call');
  expect([run.get('mood'), run.get('other')]).toEqual(['upset', 'kept']);
});

test("a key with a slash in its name is not taken for a call's private key", () => {
  const inner = { keys: [{ name: 'max', type: 'int', value: 6, local: true }], root: n('Idle') };
  const root = n(
    'Parallel',
    {},
    n('ammo:Subtree', { tree: 'in.bt.json' }),
    n('SetKey', { key: 'ammo/max', value: 30 }),
  );
  const run = play(root, { trees: { 'in.bt.json': inner } });
  run.step();
  const held = inspect(run.world, run.agent).keys.map(({ ownName, value }) => [ownName, value]);
  expect(held).toEqual([
    ['max', 6],
    [undefined, 30],
  ]);
  expect(run.get('ammo/max')).toBe(30);
});
