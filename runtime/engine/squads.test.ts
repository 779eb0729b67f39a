import { describe, expect, test } from 'vitest';
import { n, templateOf, under } from '../testing/trees';
import { runningTasks } from './inspect';
import { Engine } from './world';

const attacking = under(n('Token', { tag: 'attack', aborts: 'lowerPriority' }), n('attack:Idle'));
const SOLDIER = n('Selector', {}, attacking, n('wait:Idle'));

/** One agent for each name, in that squad. `step` gives what each is then doing. */
function squads(...names) {
  const world = new Engine();
  const template = templateOf(SOLDIER);
  for (const name of names) world.setSquad(world.spawn(template), name);
  const doing = (agent) => runningTasks(world, agent).at(-1).id;
  return { world, template, step: () => (world.step(0.1), world.agents().map(doing).join(' ')) };
}

test('each squad counts its own holders, and an agent with none is a squad of one', () => {
  expect(squads('a', 'b', 'a', null, null).step()).toBe('attack attack wait attack attack');
});

test('a token is freed when its holder is despawned, swapped or leaves', () => {
  const { world, step } = squads('a', 'a', 'a', 'a');
  step();
  world.despawn(0);
  expect(step()).toBe('attack wait wait');
  world.swap(1, templateOf(n('rest:Idle')));
  expect(step()).toBe('rest attack wait');
  world.setSquad(2, null);
  expect(step()).toBe('rest attack attack');
});

test('a holder takes its hold to a new squad, even beyond the count', () => {
  const { world, step } = squads('a', 'a', 'b');
  step();
  world.setSquad(2, 'a');
  expect(step()).toBe('attack wait attack');
  world.despawn(0);
  expect(step()).toBe('wait attack');
});

test('one that waits takes over once it has left its squad', () => {
  const { world, step } = squads('a', 'a');
  step();
  world.setSquad(1, null);
  expect(step()).toBe('attack attack');
});

test('a tag spans trees and dynamic subtrees', () => {
  const { world, step } = squads('a');
  const keys = [{ name: 'path', type: 'string', value: 'soldier.bt.json' }];
  const root = n('DynamicSubtree', { key: 'path' });
  const caller = templateOf({ keys, root }, { trees: { 'soldier.bt.json': SOLDIER } });
  world.setSquad(world.spawn(caller), 'a');
  expect(step()).toBe('attack wait');
  world.despawn(0);
  expect(step()).toBe('attack');
});

test('a change of squad that is asked for during a step waits for its end', () => {
  const { world, step } = squads('a', null);
  world.trace(0);
  const stop = world.on('trace', () => (stop(), world.setSquad(1, 'a')));
  expect(step()).toBe('attack attack');
  expect(world.squadOf(1)).toBe('a');
});

test('a checkpoint holds the squads and their tokens', () => {
  const { world, step } = squads('a', 'a');
  step();
  const checkpoint = world.checkpoint();
  world.despawn(0);
  world.setSquad(1, 'b');
  world.restore(checkpoint);
  world.abort(1);
  expect([world.squadOf(1), step()]).toEqual(['a', 'attack wait']);
});

test('a refusal is traced with those who hold the token', () => {
  const { world, step } = squads('a', 'a');
  const events = [];
  world.on('trace', (it) => it.event === 'token' && events.push(it));
  world.trace('all');
  step();
  expect(events).toMatchObject([{ agent: 1, tag: 'attack', holders: [0] }]);
});

test.each(['', 3, undefined])('%j is no squad', (name) => {
  expect(() => squads(name)).toThrow('A squad is a name, or null for none');
});

describe('squad keys', () => {
  const shared = (type, value?) => ({ name: 'news', type, value, squad: true });
  const treeWith = (key, more = {}) => templateOf({ keys: [key], root: n('Idle'), ...more });

  /** One squad, with an agent for each tree. */
  function squadOf(...templates) {
    const world = new Engine();
    for (const template of templates) world.setSquad(world.spawn(template), 'a');
    const read = (agent) => (world.isSet(agent, 'news') ? world.get(agent, 'news') : 'unset');
    return { world, news: () => world.agents().map(read) };
  }

  test.each([
    [shared('vec2'), [1, 2]],
    [shared('string'), 'Halt!'],
    [shared('entity'), 7],
    [{ ...shared('list'), of: 'string' }, ['a', 'b']],
  ])('writing and clearing %j reach every member', (key, value) => {
    const { world, news } = squadOf(treeWith(key), treeWith(key), treeWith(key));
    world.set(1, 'news', value);
    expect(news()).toEqual([value, value, value]);
    world.clear(2, 'news');
    expect(news()).toEqual(['unset', 'unset', 'unset']);
  });

  test('a key of another type, or one that is not marked, is left alone', () => {
    const keys = [shared('int'), shared('float'), { name: 'news', type: 'int' }];
    const { world, news } = squadOf(...keys.map((key) => treeWith(key)));
    world.set(0, 'news', 1);
    world.set(2, 'news', 2);
    expect(news()).toEqual([1, 'unset', 2]);
  });

  test("one that joins takes the squad's value, and keeps it on leaving", () => {
    const { world, news } = squadOf(treeWith(shared('int')), treeWith(shared('int', 5)));
    expect(news()).toEqual(['unset', 'unset']);
    world.set(0, 'news', 1);
    world.setSquad(1, null);
    world.set(0, 'news', 2);
    expect(news()).toEqual([2, 1]);
  });

  test('a value dies with the last member', () => {
    const { world, news } = squadOf(treeWith(shared('int', 1)));
    world.despawn(0);
    world.setSquad(world.spawn(treeWith(shared('int', 2))), 'a');
    expect(news()).toEqual([2]);
  });

  test("a member's new tree takes the squad's value, and does not give its own", () => {
    const { world, news } = squadOf(treeWith(shared('int', 1)), templateOf(n('Idle')));
    world.swap(1, treeWith(shared('int', 9)));
    expect(news()).toEqual([1, 1]);
  });

  test('a dynamic subtree that brings the key joins in, for that agent alone', () => {
    const inner = (key) => ({ keys: [key], root: n('Idle') });
    const trees = {
      'a.bt.json': inner(shared('int', 9)),
      'b.bt.json': inner({ name: 'news', type: 'int' }),
    };
    const root = n('DynamicSubtree', { key: 'path' });
    const caller = templateOf({ keys: [{ name: 'path', type: 'string' }], root }, { trees });
    const { world, news } = squadOf(treeWith(shared('int', 1)), caller, caller);
    world.set(1, 'path', 'a.bt.json');
    world.set(2, 'path', 'b.bt.json');
    world.step(0.1);
    expect(news()).toEqual([1, 1, 'unset']);
    world.set(1, 'news', 2);
    world.set(2, 'news', 3);
    expect(news()).toEqual([2, 2, 3]);
  });
});
