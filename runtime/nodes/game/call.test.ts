import { expect, test } from 'vitest';
import { createWorld } from '../../index';
import { n, served } from '../../testing/trees';
import { withNumbers } from './call';
import { settled, start } from './testing/game';

const LATE = expect.stringMatching(/^Slow used its agent or its node after the call/);

test.each([
  ['a key', (agent) => agent.set('k', 7)],
  ['its state', (_, node) => (node.state.count = 7)],
])('a write to %s after an await is a fault, and reaches no agent', async (_, write) => {
  const counts = [];
  const code = {
    state: { count: 0 },
    async enter(agent, node) {
      if (agent.id === 0) write(agent, await node);
    },
    tick: (_, { state }) => (counts.push(state.count), 'running'),
  };
  const { world, step, faults } = start((it) => it.action('Slow', code), n('s:Slow'), 2);
  step();
  await settled();
  step();
  expect([world.get(0, 'k'), world.get(1, 'k'), counts]).toEqual([0, 0, [0, 0, 0, 0]]);
  expect(faults).toMatchObject([{ node: { id: 's' }, message: LATE }]);
});

test("an agent that is kept from an exit gives no other's entity, and what follows from that is caught", async () => {
  const entities = { 100: {}, 101: {} };
  const code = {
    tick: () => 'running',
    async exit(agent) {
      await null;
      entities[agent.entity].moved = true;
    },
  };
  const { world, step, faults } = start((it) => it.action('Slow', code), n('s:Slow'), 2);
  step();
  world.abort(0);
  await settled();
  expect(entities).toEqual({ 100: {}, 101: {} });
  expect(faults).toMatchObject([{ message: LATE }, { agent: 0, cause: expect.any(TypeError) }]);
});

test('an async tick is told of asyncAction', () => {
  const { step, faults } = start((it) => it.action('Slow', async () => 'success'), n('s:Slow'));
  expect(step()).toEqual(['0 failure s']);
  expect(faults[0].message).toContain('Register it with asyncAction.');
});

test('a task that steps another world keeps its own agent and state', () => {
  const other = createWorld();
  const code = {
    state: { entity: 0 },
    tick(agent, { state }) {
      state.entity = agent.entity;
      if (agent.entity === 100) other.step(0.1);
      agent.set('k', state.entity);
      return 'running';
    },
  };
  const { world, template, step, faults } = start((it) => it.action('Plan', code), n('Plan'));
  other.spawn(template, 5);
  step();
  expect([world.get(0, 'k'), other.get(0, 'k'), faults]).toEqual([100, 5, []]);
});

test("a task's reason goes with that failure and no other", () => {
  const answers = [
    (agent) => agent.fail('the target was {gap} m away', { gap: 12.3456, reach: 2 }),
    (agent) => (agent.fail('it thought better of it'), 'success'),
    () => 'failure',
  ];
  const { step } = start((it) => it.action('Hit', (agent) => answers.shift()(agent)), n('h:Hit'));
  expect([step(), step(), step()].flat()).toEqual([
    '0 failure h the target was 12.35 m away (reach 2)',
    '0 success h',
    '0 failure h',
  ]);
});

test('small numbers in a reason keep two digits', () => {
  expect(withNumbers('{a} {b} {c}', { a: 0.001234, b: 0, c: Infinity })).toBe('0.0012 0 Infinity');
});

test("a service's elapsed times add up to the time for which its node has run, across a load", () => {
  const spans = [];
  const register = (it) => it.service('Sum', (_, { elapsed }) => spans.push(elapsed));
  const { world, library, step } = start(register, served(n('Sum', { interval: 0.5 }), n('Idle')));
  for (let frame = 0; frame <= 600; frame++) {
    step(1 / 60);
    if (frame === 100) world.load(world.save(), library);
  }
  expect([spans[0], spans.length]).toEqual([0, 21]);
  expect(spans.reduce((sum, span) => sum + span)).toBeCloseTo(10);
});

test('one agent can be left out after all were traced, and newcomers are still traced', () => {
  const { world, template, step } = start((it) => it, n('f:Finish'), 2);
  world.trace(0, false);
  expect(step()).toEqual(['1 success f']);
  world.despawn(0);
  const newcomer = world.spawn(template);
  expect(step()).toEqual([`${newcomer} success f`, '1 success f']);
});

test.each(['0.1', null, [1], true])('a step of %j is refused, and no time passes', (dt) => {
  const { world, step } = start((it) => it, n('w:Wait', { seconds: 0.15 }));
  expect(() => world.step(dt)).toThrow(`0 or more seconds, not ${JSON.stringify(dt)}.`);
  expect([step(), step(), step()].flat()).toEqual(['0 success w']);
});
