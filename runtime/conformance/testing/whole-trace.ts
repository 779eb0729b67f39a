import type { CompiledTree, TreeSource, World } from '../../engine/api';
import { RANDOM_STEP, wholeDrawAt } from '../../engine/random';
import { Word } from '../../engine/roster';
import { addressOf, type NodeInfo } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import { Engine } from '../../engine/world';
import type { Value } from '../../expression/values';
import type { Run } from './case';

/** One thing that an agent did. `docs/conformance.md` lists the rows. */
export type Row = readonly (string | number | boolean | null | readonly unknown[])[];

/** The rows of each step, and then those of the agent's despawn. */
export type WholeTrace = readonly (readonly Row[])[];

/** A case's seed, unless it has its own. `espalier run` has the same. */
export const DEFAULT_SEED = 1;

const at = (node: NodeInfo | undefined) => (node ? addressOf(node) : null);

/** JSON has no NaN, infinities or negative zero, and runtimes must agree on all of them. */
function spelt(value: Value | undefined): Row[number] {
  if (Array.isArray(value)) return value.map(spelt);
  if (Object.is(value, -0)) return '-0';
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : (value ?? null);
}

function rowOf(it: Happening): Row | undefined {
  switch (it.event) {
    case 'enter':
    case 'service':
      return [it.event, at(it.node), it.node.kind, it.node.id];
    case 'exit':
      return [it.status, at(it.node), it.node.kind, it.node.id];
    case 'refuse':
      return [it.event, at(it.node), at(it.blocks)];
    case 'abort':
      return [it.event, at(it.node), it.reason, at(it.by), it.keys];
    case 'transition':
      return [it.event, at(it.node), it.to, it.trigger];
    case 'scores':
      // A list's scores are for the debugger. What it picked shows in a write.
      if (it.node.kind !== 'composite') return undefined;
      return [it.event, at(it.node), it.children.map(({ score }) => spelt(score))];
    case 'hold':
      return [it.holding ? 'hold' : 'release', at(it.node)];
    case 'wait':
      return [it.event, at(it.node)];
    case 'write':
      return it.value === undefined
        ? ['unset', it.role, it.key]
        : [it.event, it.role, it.key, spelt(it.value)];
    case 'event':
    case 'signal':
      return [it.event, it.name];
    case 'log':
      return [it.event, it.message];
    case 'error':
      return [it.event, at(it.node)];
    default:
      return undefined;
  }
}

/** Spawns a run's agents, whose ids count from 0. */
export function spawnAll(world: World, tree: CompiledTree, run: Omit<Run, 'trees'>): number[] {
  const agents = Array.from({ length: run.agents ?? 1 }, () => world.spawn(tree, undefined, run));
  if (run.agents !== undefined) for (const agent of agents) world.setSquad(agent, 'squad');
  return agents;
}

/** Applies the inputs of the world's coming step, and takes it. */
export function playStep(
  world: Engine,
  { inputs = [], dt }: Omit<Run, 'trees'>,
  afterInput?: () => void,
): void {
  for (const input of inputs.filter(({ step }) => step === world.steps)) {
    const { agent = 0, set = {}, send, pause, interval, stepAlone } = input;
    for (const [key, value] of Object.entries(set)) world.set(agent, key, value);
    if (send) world.send(agent, send);
    if (pause !== undefined) world.pause(agent, pause);
    if (interval !== undefined) world.setInterval(agent, interval);
    if (stepAlone !== undefined) world.stepAgent(agent, stepAlone);
    afterInput?.();
  }
  world.step(dt);
}

/** Plays a run's agents, and gives all that they did, in order. */
export function wholeTrace(tree: CompiledTree, run: Omit<Run, 'trees'>): WholeTrace {
  return traceOn(spawned(tree, run), run).trace;
}

export function spawned(tree: CompiledTree, run: Omit<Run, 'trees'>): Engine {
  const world = new Engine({ seed: run.seed ?? DEFAULT_SEED });
  spawnAll(world, tree, run);
  return world;
}

export function loaded(save: Uint8Array, source: TreeSource): Engine {
  const world = new Engine();
  world.load(save, source);
  return world;
}

/** Plays a run from the world's coming step on. `save` is made after the last, ahead of the despawn. */
export function traceOn(
  world: Engine,
  run: Omit<Run, 'trees'>,
  saves = false,
  beforeStep?: () => void,
) {
  const agents = world.agents();
  const generator = (agent: number) =>
    world.visit(agent, (it) => it.records.i32[it.record * 2 + Word.Random]);
  const rows: Row[] = [];
  const add = (agent: number, row: Row) =>
    rows.push(run.agents === undefined ? row : [agent, ...row]);
  const states = agents.map(generator);

  // A generator only counts up, so its state tells the draws since the row before.
  function noteDraws(): void {
    for (const agent of agents.filter((it) => world.has(it))) {
      for (const now = generator(agent); states[agent] !== now;) {
        add(agent, ['draw', wholeDrawAt((states[agent] = (states[agent] + RANDOM_STEP) | 0))]);
      }
    }
  }

  world.on('error', () => {});
  world.on('trace', (happening) => {
    const row = rowOf(happening);
    if (!row) return;
    noteDraws();
    add(happening.agent, row);
  });
  world.trace('all');
  const steps = Array.from({ length: run.steps - world.steps }, () => {
    beforeStep?.();
    // Agents step in order, but inputs come in any: a draw that one causes is noted at once.
    playStep(world, run, noteDraws);
    noteDraws();
    return rows.splice(0);
  });
  const save = saves ? world.save() : undefined;
  for (const agent of agents) world.despawn(agent);
  return { trace: [...steps, rows] as WholeTrace, save };
}

/** What a case's `expect` holds of a trace: its tasks' entries and exits, and its services' runs. */
export function expectOf(trace: WholeTrace): string[][] {
  const shown = ['enter', 'success', 'failure', 'aborted', 'service'];
  function lineOf(row: Row): string[] {
    if (typeof row[0] === 'number') return lineOf(row.slice(1)).map((line) => `${row[0]}:${line}`);
    const [event, , kind, id] = row;
    const counts = shown.includes(event as string) && (kind === 'task' || kind === 'service');
    return counts ? [`${event} ${id}`] : [];
  }
  return trace.slice(0, -1).map((rows) => rows.flatMap(lineOf));
}

/** Where two lists of steps first differ, in words; nothing if they are equal. */
export function firstDifference(
  got: readonly (readonly unknown[])[],
  wanted: readonly (readonly unknown[])[],
): string | undefined {
  for (let step = 0; step < Math.max(got.length, wanted.length); step++) {
    const [ours, theirs] = [got[step], wanted[step]];
    if (!ours || !theirs) return `It has ${got.length} steps, and should have ${wanted.length}.`;
    for (let row = 0; row < Math.max(ours.length, theirs.length); row++) {
      const [is, should] = [ours, theirs].map((rows) => JSON.stringify(rows[row]) ?? 'nothing');
      if (is !== should) return `In step ${step}, row ${row} is ${is}, and should be ${should}.`;
    }
  }
  return undefined;
}
