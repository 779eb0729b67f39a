import { expect, test } from 'vitest';
import { inspect, memoryUse } from '../engine/inspect';
import { addressOf } from '../engine/template';
import { Dice } from './testing/dice';
import { compileRun, tracedWorld } from './testing/engine-run';
import { randomRun, randomSolo, seeds } from './testing/random-run';

const SEEDS = seeds(20);
const repeat = (times, action) => Array.from({ length: times }, action);
const isNode = (value) => typeof value === 'object' && value !== null && 'via' in value;
const asText = (value) => JSON.stringify(value, (_, it) => (isNode(it) ? addressOf(it) : it));

/** All that can be seen of an agent without tracing it. */
const stateOf = (world, agent) => asText({ ...inspect(world, agent), template: undefined });

/** Aborts, swaps or despawns an agent, and perhaps spawns another. */
function meddle({ world, spawn }, dice, runs, templates) {
  const [agent, which] = [dice.pick(...world.agents()), dice.between(0, runs.length - 1)];
  dice.pick(
    () => world.abort(agent),
    () => world.swap(agent, templates[which]),
    () => world.despawn(agent),
  )();
  if (world.agents().length < 4) spawn(runs[which], templates[which]);
}

function crowd(seed) {
  // Both have the same keys, so that an agent's inputs still fit after a swap.
  const runs = [randomSolo(seed), randomSolo(seed + 2)];
  const templates = runs.map(compileRun);
  const played = tracedWorld(seed);
  repeat(4, (_, index) => played.spawn(runs[index % 2], templates[index % 2]));
  const dice = new Dice(seed);
  return { ...played, dice, meddle: () => meddle(played, dice, runs, templates) };
}

test('every enter has exactly one exit, whenever agents are aborted, swapped or despawned', () => {
  for (const seed of SEEDS) {
    const { world, events, step, dice, meddle } = crowd(seed);
    let midStep = 0;
    world.on('trace', () => midStep > 0 && dice.chance(0.02) && (midStep--, meddle()));
    repeat(30, () => {
      midStep = 1;
      step();
      midStep = 0;
      if (dice.chance(0.3)) meddle();
    });
    world.dispose();

    const running = new Set();
    const strays = events.filter(({ event, agent, node }) => {
      if (event !== 'enter' && event !== 'exit') return false;
      const name = `${agent} ${addressOf(node)}`;
      return event === 'exit' ? !running.delete(name) : running.has(name) || !running.add(name);
    });
    expect({ seed, strays, running: [...running] }).toEqual({ seed, strays: [], running: [] });
  }
});

test('an agent does the same alone as in a crowd that shares its template and comes and goes', () => {
  for (const seed of SEEDS) {
    // With no key sets, since keyOf would look at the crowd.
    const [run, other] = [randomRun(seed), randomRun(seed + 1)];
    const [alone, among] = [tracedWorld(seed), tracedWorld(seed)];
    const [dice, template] = [new Dice(seed), compileRun(run)];
    alone.spawn(run);
    among.spawn(run, template);
    const templates = [template, compileRun(other)];
    repeat(run.steps, () => {
      among.spawn(other, dice.pick(...templates));
      if (dice.chance(0.7)) among.world.despawn(dice.pick(...among.world.agents().filter(Boolean)));
      alone.step();
      among.step();
    });
    const own = among.events.filter(({ agent }) => agent === 0);
    expect(asText(own), `seed ${seed}`).toBe(asText(alone.events));
  }
});

test('tracing and inspecting change no byte of a world', () => {
  const bytesOf = ({ world: { pools, roster } }) =>
    Buffer.concat([pools.memory.copy(), roster.memory.copy()]).toString('hex');
  // Untraced agents take a faster way through the engine, which only this holds to the oracle.
  for (const seed of seeds(150)) {
    const run = randomSolo(seed);
    const [template, dice] = [compileRun(run), new Dice(seed)];
    const worlds = repeat(3, () => tracedWorld(seed));
    const [watched, unwatched, glimpsed] = worlds;
    unwatched.world.trace('all', false);
    for (const { spawn } of worlds) repeat(2, () => spawn(run, template));
    repeat(run.steps, (_, count) => {
      glimpsed.world.trace('all', dice.chance(0.5));
      if (dice.chance(0.2)) inspect(glimpsed.world, 0);
      for (const { step } of worlds) step();
      const wanted = bytesOf(watched);
      expect(bytesOf(unwatched), `seed ${seed}, step ${count}`).toBe(wanted);
      expect(bytesOf(glimpsed), `seed ${seed}, step ${count}`).toBe(wanted);
    });
    expect(unwatched.events).toEqual([]);
  }
});

test('a restored checkpoint runs on as the original did, whatever happened in between', () => {
  for (const seed of SEEDS) {
    const { world, events, step, dice, meddle } = crowd(seed);
    repeat(dice.between(0, 15), step);
    const checkpoint = world.checkpoint();
    const runOn = () => {
      events.length = 0;
      repeat(15, step);
      return asText(events) + world.agents().map((agent) => stateOf(world, agent));
    };
    const original = runOn();
    repeat(2, () => {
      repeat(4, () => (meddle(), step()));
      world.restore(checkpoint);
      world.trace('all');
      expect(runOn(), `seed ${seed}`).toBe(original);
    });
  }
});

test('spawning and despawning for ever does not grow the pools', () => {
  for (const seed of SEEDS) {
    const run = randomSolo(seed);
    const template = compileRun(run);
    const { world, spawn } = tracedWorld(seed);
    world.trace('all', false);
    const generation = () => {
      const agents = repeat(3, () => spawn(run, template));
      for (const { set = {} } of run.inputs.slice(0, 12)) {
        for (const agent of agents) Object.entries(set).forEach((it) => world.set(agent, ...it));
        world.step(run.dt);
      }
      for (const agent of agents) world.despawn(agent);
    };
    repeat(10, generation);
    const before = memoryUse(world);
    repeat(40, generation);
    const after = memoryUse(world);
    expect(
      after.pools.filter(({ used }) => used > 0),
      `seed ${seed}`,
    ).toEqual([]);
    expect(world.texts.items.filter((text) => text !== undefined)).toEqual([]);
    expect([after.recordBytes, after.templates], `seed ${seed}`).toEqual([before.recordBytes, []]);
    // Chance may yet take a later generation into more dynamic subtrees at once, but only so many.
    const blocks = after.pools.reduce((sum, { free }) => sum + free, 0);
    expect(blocks, `seed ${seed}`).toBeLessThan(50);
  }
});
