import { afterEach, expect, test, vi } from 'vitest';
import { n, templateOf } from '../testing/trees';
import { Run } from './run';
import { AgentSet } from './watcher';
import { Engine } from './world';

afterEach(() => vi.restoreAllMocks());

function watchedWorld() {
  const [world, heard] = [new Engine(), []];
  world.watcher = {
    happened: (run, { event }) =>
      heard.push(event === 'abort' ? `abort for ${run.hostReason}` : `${event} ${run.id}`),
    keyAltered: (_, { name }) => heard.push(`altered ${name}`),
    spawned: (run) => heard.push(`spawned ${run.id}`),
    swapped: (run) => heard.push(`swapped ${run.id}`),
    despawned: (run) => heard.push(`despawned ${run.id}`),
  };
  return { world, heard };
}

test.each([3, 'all'])('tracing %s takes no settled agent off the fast path', (who) => {
  const { world, heard } = watchedWorld();
  const template = templateOf({ root: n('Wait', { seconds: 0.25 }) });
  for (let i = 0; i < 50; i++) world.spawn(template);
  world.step(0.1);
  world.watch(who);
  world.trace(7);
  heard.length = 0;
  // The slow path turns the cursor to each agent, and the fast one does not.
  const slow = vi.spyOn(Run.prototype, 'moveTo');
  for (let i = 0; i < 3; i++) world.step(0.1);
  expect(slow).toHaveBeenCalledTimes(0);
  expect(heard).toHaveLength(who === 'all' ? 50 : 1);
  world.step(0.1);
  expect(slow).toHaveBeenCalledTimes(50);
});

test('the watcher and the game’s trace listeners each hear only their own agents', () => {
  const { world, heard } = watchedWorld();
  const template = templateOf({ root: n('Idle') });
  const [watched, traced, told] = [world.spawn(template), world.spawn(template), []];
  world.on('trace', ({ agent }) => told.push(agent));
  world.watch(watched);
  world.trace('all', false);
  world.trace(traced);
  world.step(0.1);
  expect([heard.slice(2), told]).toEqual([['enter 0'], [traced]]);
});

test('the watcher hears why the host aborted an agent, and of keys that come with no write', () => {
  const { world, heard } = watchedWorld();
  const template = templateOf({ root: n('Idle') });
  const agent = world.spawn(template);
  world.watch(agent);
  for (const act of [
    () => world.abort(agent),
    () => world.swap(agent, template),
    () => world.swap(agent, { ...template, path: 'other.bt.json' }),
    () => world.set(agent, 'mood', 1),
    () => world.despawn(agent),
  ]) {
    world.step(0.1);
    act();
  }
  expect(heard.filter((line) => !/^(enter|exit)/.test(line)).join(', ')).toBe(
    'spawned 0, abort for abort, abort for reload, swapped 0, abort for swap, swapped 0, ' +
      'altered mood, write 0, abort for despawn, altered mood, despawned 0',
  );
});

test('a set tells agents apart whose ids end alike', () => {
  const set = new AgentSet();
  for (const agent of [5, 5, 1029]) set.set(agent, true);
  set.set(5, false);
  expect([5, 1029, 2053].map((agent) => set.has(agent))).toEqual([false, true, false]);
  set.set('all', false);
  expect([set.isEmpty, set.has(1029)]).toEqual([true, false]);
});
