import { expect, test } from 'vitest';
import { inspect, memoryUse } from '../engine/inspect';
import { addressOf } from '../engine/template';
import { Dice } from './testing/dice';
import { compileRun, tracedWorld } from './testing/engine-run';
import { randomCase, seeds } from './testing/random-run';
import { retuned } from './testing/retuned';
import { playStep, spawnAll } from './testing/whole-trace';

const SEEDS = seeds(30);
const isNode = (value) => typeof value === 'object' && value !== null && 'via' in value;
const asText = (value) => JSON.stringify(value, (_, it) => (isNode(it) ? addressOf(it) : it));

function started(run) {
  const { world, events } = tracedWorld(run.seed, run.dt);
  const agents = spawnAll(world, compileRun(run), run);
  const reload = (template) => agents.map((agent) => world.reloadAgent(agent, template));
  return { world, events, agents, reload };
}

test('tuning to the same tree changes no trace', () => {
  for (const seed of SEEDS) {
    const run = randomCase(seed);
    const [plain, tuned, dice] = [started(run), started(run), new Dice(seed)];
    const templates = [compileRun(run), compileRun(run), compileRun(run)];
    for (let step = 0; step < run.steps; step++) {
      if (dice.chance(0.5)) expect(tuned.reload(dice.pick(...templates))).not.toContain('swapped');
      for (const { world } of [plain, tuned]) playStep(world, run);
    }
    expect(asText(tuned.events), `seed ${seed}`).toBe(asText(plain.events));
  }
});

test('a tune aborts nothing, leaves the same nodes running, and leaks no memory', () => {
  for (const seed of SEEDS) {
    const run = randomCase(seed);
    const { world, events, agents, reload } = started(run);
    const dice = new Dice(seed);
    const templates = [run, retuned(run, dice), retuned(run, dice)].map(compileRun);
    const running = () => asText(agents.map((agent) => inspect(world, agent).running));
    for (let step = 0; step < run.steps; step++) {
      playStep(world, run);
      const [before, count] = [running(), events.length];
      expect(reload(dice.pick(...templates)), `seed ${seed}`).not.toContain('swapped');
      const others = events.slice(count).filter(({ event }) => event !== 'write');
      expect({ seed, others, running: running() }).toEqual({ seed, others: [], running: before });
    }
    for (const agent of agents) world.despawn(agent);
    const total = (kind) => events.filter(({ event }) => event === kind).length;
    expect(total('exit'), `seed ${seed}`).toBe(total('enter'));
    expect(memoryUse(world).pools.filter(({ used }) => used > 0)).toEqual([]);
  }
});

test('an agent that is tuned before its first step runs as one spawned with the new tree', () => {
  for (const seed of SEEDS) {
    const run = randomCase(seed);
    const next = retuned(run, new Dice(seed));
    const [tuned, fresh] = [started(run), started(next)];
    tuned.reload(compileRun(next));
    for (const { world, events } of [tuned, fresh]) {
      events.length = 0;
      for (let step = 0; step < run.steps; step++) playStep(world, run);
    }
    expect(asText(tuned.events), `seed ${seed}`).toBe(asText(fresh.events));
  }
});
