import { expect, test } from 'vitest';
import { Dice } from '../conformance/testing/dice';
import { compileRun } from '../conformance/testing/engine-run';
import { randomCase, seeds } from '../conformance/testing/random-run';
import { playStep, spawned } from '../conformance/testing/whole-trace';
import { Engine } from '../engine/world';
import { keys, n, templateOf, under } from '../testing/trees';

const polling = (expression) => n('Condition', { expression, continuous: true });

/** An untraced agent. Each step gives how many tests it made. */
function counted(root) {
  const template = templateOf({ keys: keys({ a: 'bool', b: 'bool', who: 'entity' }), root });
  let tests = 0;
  for (const node of template.nodes.filter((it) => it.test)) {
    const own = node.test;
    node.test = (...args) => (tests++, own(...args));
  }
  const world = new Engine();
  world.spawn(template);
  const step = () => ((tests = 0), world.step(0.1), tests);
  const running = () => world.running(0).at(-1).id;
  return { world, running, steps: (count) => Array.from({ length: count }, step) };
}

const gated = (first) =>
  n(
    'Priority',
    {},
    under(polling(first), n('a:Idle')),
    under(polling('b'), n('b:Idle')),
    n('c:Idle'),
  );

test('tests that read keys alone rest until one of those keys changes', () => {
  const { world, steps, running } = counted(gated('a'));
  expect([steps(4), running()]).toEqual([[2, 2, 0, 0], 'c']);
  world.set(0, 'who', 1);
  expect(steps(1)).toEqual([0]);
  world.set(0, 'b', true);
  expect([steps(1), running(), steps(1)]).toEqual([[2], 'b', [0]]);
  world.set(0, 'b', false);
  expect([steps(1), running(), steps(3)]).toEqual([[2], 'c', [2, 2, 0]]);
});

test('a traced agent is tested on every step', () => {
  const { world, steps } = counted(gated('a'));
  steps(4);
  world.trace(0);
  expect(steps(2)).toEqual([2, 2]);
});

test.each(['distance(self, who) < 1', 'keyOf(who, a)', 'dt() > 1'])(
  '%s is tested on every step',
  (it) => {
    expect(counted(gated(it)).steps(4)).toEqual([2, 2, 2, 2]);
  },
);

test('an agent that skips tests is always in the state of one that makes them all', () => {
  let polls = 0;
  for (const seed of seeds(60)) {
    const dice = new Dice(seed);
    const given = randomCase(seed);
    // More polling than the random trees have, and fewer inputs, so that agents settle.
    const poll = (_, it) => {
      if (it?.type === 'Selector') return { ...it, type: 'Priority' };
      const isTest = ['Condition', 'Blackboard', 'CompareKeys'].includes(it?.type);
      return isTest && dice.chance(0.6)
        ? { ...it, params: { ...it.params, continuous: true } }
        : it;
    };
    const trees = JSON.parse(JSON.stringify(given.trees, poll));
    const run = { ...given, trees, inputs: given.inputs.filter(() => dice.chance(0.5)) };
    const template = compileRun(run);
    if (!template.polls) continue;
    polls++;
    const [skipping, thorough] = [spawned(template, run), spawned(template, run)];
    for (const world of [skipping, thorough]) world.on('error', () => {});
    for (let step = 0; step < run.steps; step++) {
      for (const agent of thorough.agents()) thorough.visit(agent, (it) => it.wakeAt(-Infinity));
      for (const world of [skipping, thorough]) playStep(world, run);
      expect(Buffer.compare(skipping.save(), thorough.save()), `seed ${seed}, step ${step}`).toBe(
        0,
      );
    }
  }
  expect(polls).toBeGreaterThan(20);
});
