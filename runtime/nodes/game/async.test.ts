import { describe, expect, test } from 'vitest';
import { force } from '../../engine/inspect';
import { createWorld } from '../../index';
import { n } from '../../testing/trees';
import { settled, start, tree } from './testing/game';

/** Each entry of `Ask` waits until the test answers it, and then writes that answer to `k`. */
function asking(root = n('a:Ask'), count = 1) {
  const entries = [];
  const run = async (agent, { params, signal }) => {
    const answer = await new Promise((resolve, reject) =>
      entries.push({ agent, params, signal, resolve, reject }),
    );
    if (typeof answer === 'function') return answer(agent);
    agent.set('k', answer);
  };
  const game = start((it) => it.asyncAction('Ask', { params: { range: 1 }, run }), root, count);
  game.step();
  const answer = (entry, value) => (entries[entry].resolve(value), settled());
  return { ...game, entries, answer };
}

test('results are taken at the next step, in the order of the agents and not of the promises', async () => {
  const { world, step, answer, entries, faults } = asking(n('a:Ask'), 3);
  expect(step()).toEqual([]);
  await answer(2, 7);
  await answer(0, () => 'failure');
  expect([0, 1, 2].map((agent) => world.get(agent, 'k'))).toEqual([0, 0, 7]);
  expect(step()).toEqual(['0 failure a', '2 success a']);
  expect([faults, entries.some(({ signal }) => signal.aborted)]).toEqual([[], false]);
});

test("the handle names keys as the task's own tree does, and its writes have the task as author", async () => {
  const game = asking(n('Idle'));
  const { library, world } = game;
  const writes = [];
  world.on('trace', ({ event, key, by }) => event === 'write' && writes.push([key, by.id]));
  library.load('sub.bt.json', tree(n('a:Ask')));
  const call = n('Subtree', { tree: 'sub.bt.json', keys: { k: 'outer' } });
  world.reload(library.load('main.bt.json', tree(call, { outer: 'int' })));
  game.step(0.25);
  await game.answer(0, 7);
  expect(writes).toEqual([['outer', 'a']]);
  expect(game.entries[0].agent).toMatchObject({ id: 0, entity: 100, clock: 0.35, dt: 0.25 });
});

describe.each([
  ['an abort', ({ world }) => world.abort(0)],
  ['a swap', ({ world, template }) => world.swap(0, template)],
  [
    'a despawn, when its very id has come round again',
    ({ world, template }) => {
      world.despawn(0);
      for (let agent; (agent = world.spawn(template)) !== 0;) world.despawn(agent);
    },
  ],
  ['a load', ({ world, library }) => world.load(world.save(), library)],
  ['a forced result', ({ world, step }) => (force(world, 0, 'a', 'success'), step())],
  ['a restore', ({ world }) => world.restore(world.checkpoint())],
])('after %s', (_, end) => {
  test('the signal aborts, and the old entry reaches nobody', async () => {
    const game = asking();
    const { world, entries, answer, step } = game;
    end(game);
    step();
    expect(entries.map(({ signal }) => signal.aborted)).toEqual([true, false]);
    await answer(0, 7);
    expect([step(), world.get(0, 'k'), entries[0].agent.get('k')]).toEqual([[], 0, undefined]);
    await answer(1, 8);
    expect([step(), world.get(0, 'k'), game.faults]).toEqual([['0 success a'], 8, []]);
  });

  test('a rejection is no fault', async () => {
    const game = asking();
    end(game);
    game.entries[0].reject(game.entries[0].signal.reason);
    await settled();
    game.step();
    expect(game.faults).toEqual([]);
  });
});

test('a listener of the signal can still tidy up after an abort, but not in a restored world', () => {
  const { world, entries, step } = asking();
  const tidy = (entry, k) =>
    entries[entry].signal.addEventListener('abort', () => entries[entry].agent.set('k', k));
  tidy(0, 1);
  world.abort(0);
  step();
  tidy(1, 2);
  world.restore(world.checkpoint());
  expect(world.get(0, 'k')).toBe(1);
});

test('a save enters it again in another world, inside a dynamic subtree too, and the first goes on', async () => {
  const { library, world, entries, answer, step } = asking(n('Idle'));
  const outer = tree(n('DynamicSubtree', { key: 'plan' }), {
    k: 'int',
    plan: ['string', 'sub.bt.json'],
  });
  world.reload(library.load('sub.bt.json', tree(n('a:Ask'))).load('main.bt.json', outer));
  step();
  const other = createWorld();
  other.load(world.save(), library);
  expect(entries).toHaveLength(1);
  other.step(0.1);
  await answer(0, 7);
  await answer(1, 8);
  expect([world.get(0, 'k'), other.get(0, 'k')]).toEqual([7, 8]);
  other.step(0.1);
  expect(other.running(0)).toEqual([]);
});

test('a paused agent takes its result when it goes on', async () => {
  const { world, answer, step } = asking();
  world.pause(0);
  await answer(0, 7);
  expect(step()).toEqual([]);
  world.pause(0, false);
  expect(step()).toEqual(['0 success a']);
});

test('disposing of the world aborts every signal', () => {
  const { world, entries } = asking(n('Parallel', {}, n('a:Ask'), n('b:Ask')), 2);
  world.dispose();
  expect(entries.map(({ signal }) => signal.aborted)).toEqual([true, true, true, true]);
});

test.each([
  ['Ask threw: No route', () => Promise.reject(new Error('No route'))],
  ['Ask threw: It resolved to running, not "success", "failure" or nothing.', () => 'running'],
  ['Ask threw: Key "k" (int) takes', (agent) => agent.set('k', 'far')],
])('a fault fails the task at the next step: %s', async (message, act) => {
  const { step, answer, faults } = asking();
  await answer(0, act);
  expect([faults.length, step()]).toEqual([0, ['0 failure a']]);
  expect(faults).toMatchObject([{ agent: 0, message: expect.stringContaining(message) }]);
});

test('a rejection that an abort overtakes is still reported', async () => {
  const { world, answer, faults } = asking();
  await answer(0, () => Promise.reject(new Error('No route')));
  world.abort(0);
  expect(faults).toMatchObject([{ message: 'Ask threw: No route' }]);
});

test('it can say why it failed', async () => {
  const { step, answer } = asking();
  await answer(0, (agent) => agent.fail('no route was under {limit} m', { limit: 40 }));
  expect(step()).toEqual(['0 failure a no route was under 40 m']);
});

test('a tune in place keeps the promise, and gives it the new numbers', async () => {
  const both = (range) => n('Sequence', {}, n('a:Ask', { range }), n('b:Ask', { range: 9 }));
  const { library, world, entries, answer, step } = asking(both(2));
  expect(world.reload(library.load('main.bt.json', tree(both(5)))).tuned).toEqual([0]);
  expect([entries[0].params.range, entries[0].signal.aborted]).toEqual([5, false]);
  await answer(0, 7);
  expect(step()).toEqual(['0 success a']);
});

test('code of another sort is never tuned in under a running promise', () => {
  const { library, world, entries } = asking();
  library.action('Ask', { params: { range: 1 }, enter() {}, tick: () => 'running' });
  expect([world.reload(library).swapped, entries[0].signal.aborted]).toEqual([[0], true]);
});

describe("a task's own object", () => {
  function owning(makeOwn, count = 1) {
    const calls = [];
    const code = {
      makeOwn,
      enter: (agent, { own }) => own.push(`enter ${agent.id}`),
      tick: (_, { own }) => (own.push('tick') < 3 ? 'running' : 'success'),
      exit: (_, { own }, ending) => calls.push([...own, ending].join()),
    };
    return { ...start((it) => it.action('Walk', code), n('w:Walk'), count), calls };
  }

  test('belongs to one entry of one agent', () => {
    const { step, calls, world } = owning(() => [], 2);
    for (let i = 0; i < 3; i++) step();
    world.abort(1);
    expect(calls).toEqual([
      'enter 0,tick,tick,success',
      'enter 1,tick,tick,success',
      'enter 1,tick,aborted',
    ]);
  });

  test.each(['restore', 'load'])(
    'is made anew after a %s, of which the old one hears through its signal',
    (how) => {
      const signals = [];
      const { step, calls, world, library } = owning((_, { signal }) => (signals.push(signal), []));
      step();
      world[how](how === 'load' ? world.save() : world.checkpoint(), library);
      expect([step(), step(), calls]).toEqual([[], ['0 success w'], ['enter 0,tick,tick,success']]);
      expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
    },
  );

  test('fails the task if it cannot be made, and no other hook is called', () => {
    const { step, calls, faults } = owning(() => JSON.parse('?'));
    expect([step(), calls, faults.length]).toEqual([['0 failure w'], [], 1]);
  });
});
