import { expect, test } from 'vitest';
import { createWorld, Library } from '../index';
import { n, play } from '../testing/trees';

/** Agents whose one task notes each turn as `[agent, dt]`. */
function crowd(count, each = () => {}) {
  const turns = [];
  const world = createWorld();
  const tree = new Library()
    .action('Note', (agent) => (turns.push([agent.id, agent.dt]), each(agent, world), 'running'))
    .load('a.bt.json', { format: 'espalier-tree', version: 1, root: { type: 'Note' } })
    .compile('a.bt.json');
  for (let i = 0; i < count; i++) world.spawn(tree);
  const step = (dt = 0.25, budget) => (world.step(dt, budget), turns.splice(0));
  return { world, tree, turns, step };
}

test('a paused agent keeps its running task, and the pause does not count toward its timer', () => {
  const { world, agent, step, steps } = play(n('a:Wait', { seconds: 0.2 }));
  expect(step()).toBe('enter a');
  world.pause(agent);
  expect([world.isPaused(agent), ...steps(3)]).toEqual([true, '', '', '']);
  world.pause(agent, false);
  expect([world.isPaused(agent), ...steps(2)]).toEqual([false, '', 'success a']);
});

test('stepping one agent leaves the others, and its own next turn, as they were', () => {
  const { world, turns, step } = crowd(2);
  world.pause(0);
  world.stepAgent(0, 2);
  world.stepAgent(1, 3);
  expect(turns.splice(0).join(' ')).toBe('0,2 1,3');
  expect(step()).toEqual([[1, 0.25]]);
});

test('agents with one interval spread evenly over the steps, and none loses time', () => {
  const { world, step } = crowd(600);
  for (const agent of world.agents()) world.setInterval(agent, 0.1);
  const steps = Array.from({ length: 60 }, () => step(1 / 60));
  for (const { length } of steps) expect(Math.abs(length - 100)).toBeLessThanOrEqual(3);
  for (const [, dt] of steps.slice(6).flat()) expect(dt).toBeCloseTo(0.1, 9);
});

test('an interval that is set anew before each step gives the same turns', () => {
  const [once, always] = [crowd(5), crowd(5)];
  for (let i = 0; i < 12; i++) {
    for (const agent of once.world.agents()) {
      if (i === 0) once.world.setInterval(agent, 1);
      always.world.setInterval(agent, 1);
    }
    expect(always.step()).toEqual(once.step());
  }
});

test('an agent that loses its interval is given the time that it was owed', () => {
  const { world, step } = crowd(1);
  world.setInterval(0, 10);
  expect([step(), step()]).toEqual([[], []]);
  world.setInterval(0, 0);
  expect([step(), step()]).toEqual([[[0, 0.75]], [[0, 0.25]]]);
});

test('an agent that is paused or has no turn takes none of a budget', () => {
  const { world, step } = crowd(4);
  world.pause(0);
  world.setInterval(1, 100);
  expect([1, 1, 3, 4].map((budget) => step(0.25, budget).join(' '))).toEqual([
    '2,0.25',
    '3,0.5',
    '2,0.5 3,0.25',
    '2,0.25 3,0.25',
  ]);
  world.pause(0, false);
  expect(step(0.25, 1)).toEqual([[0, 0.25]]);
});

test('a pause asked for during a step begins after it, and stepping alone is refused there', () => {
  const refusals = [];
  const { step } = crowd(2, (agent, world) => {
    world.pause(1);
    try {
      world.stepAgent(1, 1);
    } catch ({ message }) {
      refusals.push(message);
    }
  });
  expect([step().length, step().length]).toEqual([2, 1]);
  expect(refusals[0]).toBe('world.stepAgent cannot be called from a node or listener.');
});

test('a pace outlasts a swap and a checkpoint, and not its agent', () => {
  const { world, tree, step } = crowd(1);
  world.pause(0);
  world.setInterval(0, 2);
  world.swap(0, tree);
  const checkpoint = world.checkpoint();
  world.despawn(0);
  const heir = world.spawn(tree);
  expect([world.isPaused(heir), world.intervalOf(heir), step().length]).toEqual([false, 0, 1]);
  world.restore(checkpoint);
  expect([world.isPaused(0), world.intervalOf(0), step().length]).toEqual([true, 2, 0]);
});

test.each([-1, NaN, Infinity])('%d seconds are refused', (seconds) => {
  const { world } = crowd(1);
  expect(() => world.setInterval(0, seconds)).toThrow('An interval must be 0 or more seconds');
  expect(() => world.stepAgent(0, seconds)).toThrow('dt must be 0 or more seconds');
});
