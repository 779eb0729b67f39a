import { fileKind } from '../../document/paths';
import type { TraceEvent } from '../../engine/trace';
import { Engine } from '../../engine/world';
import { templateOf } from '../../testing/trees';
import { MAIN, ofAgent, type Run } from './case';
import { playStep, spawnAll } from './whole-trace';

export function compileRun({ trees }: Run) {
  const files = Object.entries(trees);
  const ofKind = (kind: string) =>
    Object.fromEntries(files.filter(([path]) => fileKind(path) === kind));
  return templateOf(trees[MAIN], { trees: ofKind('tree'), sets: ofKind('keySet') });
}

/** A world whose agents each follow a run's trees and inputs, with all that they did. */
export function tracedWorld(seed = 0, dt = 0.1) {
  const world = new Engine({ seed });
  const events: TraceEvent[] = [];
  const runs = new Map<number, Run>();
  world.on('trace', (event) => events.push(event));
  // A dynamic subtree that cannot run fails its task, which the trace shows.
  world.on('error', () => {});
  world.trace('all');

  function spawn(run: Run, template = compileRun(run)): number {
    const agent = world.spawn(template, undefined, run);
    runs.set(agent, run);
    return agent;
  }

  function step(): void {
    for (const agent of world.agents()) {
      const due = runs.get(agent).inputs.filter((input) => input.step === world.steps);
      for (const { set = {}, send } of due) {
        if (!world.has(agent)) break;
        for (const [key, value] of Object.entries(set)) world.set(agent, key, value);
        if (send) world.send(agent, send);
      }
    }
    world.step(dt);
  }

  return { world, events, spawn, step };
}

/** An event in the words of the cases and the oracle, if they have any for it. */
function linesOf(event: TraceEvent): string[] {
  if (event.event === 'service') return [`service ${event.node.id}`];
  if (event.event === 'signal') return [`signal ${event.name}`];
  if (event.event === 'log') return [`log ${event.message}`];
  if ((event.event !== 'enter' && event.event !== 'exit') || event.node.kind !== 'task') return [];
  return [`${event.event === 'exit' ? event.status : 'enter'} ${event.node.id}`];
}

/** The lines of each step, and then those of the final shutdown. `after` adds to each step's. */
export function engineRun(
  run: Run,
  after: (world: Engine, agent: number) => string[] = () => [],
): string[][] {
  const { world, events } = tracedWorld(run.seed, run.dt);
  const agents = spawnAll(world, compileRun(run), run);
  const news = () =>
    events.splice(0).flatMap((it) => linesOf(it).map((line) => ofAgent(run, it.agent, line)));
  const steps = Array.from({ length: run.steps }, () => {
    playStep(world, run);
    return [...news(), ...agents.flatMap((agent) => after(world, agent))];
  });
  for (const agent of agents) world.despawn(agent);
  return [...steps, news()];
}
