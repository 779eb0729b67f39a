import type { CompiledTree } from '../../engine/api';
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

/** Plays one agent, and gives all that it did, in order. */
export function wholeTrace(tree: CompiledTree, run: Omit<Run, 'trees'>): WholeTrace {
  const world = new Engine({ seed: run.seed ?? DEFAULT_SEED });
  const agent = world.spawn(tree);
  const generator = () => world.visit(agent, (it) => it.records.i32[it.record * 2 + Word.Random]);
  const rows: Row[] = [];
  let state = generator();

  // The generator only counts up, so its state tells the draws since the row before.
  function noteDraws(): void {
    const now = world.has(agent) ? generator() : state;
    while (state !== now) rows.push(['draw', wholeDrawAt((state = (state + RANDOM_STEP) | 0))]);
  }

  world.on('error', () => {});
  world.on('trace', (happening) => {
    const row = rowOf(happening);
    if (!row) return;
    noteDraws();
    rows.push(row);
  });
  world.trace(agent);
  const steps = Array.from({ length: run.steps }, (_, step) => {
    for (const { set = {}, send } of (run.inputs ?? []).filter((input) => input.step === step)) {
      for (const [key, value] of Object.entries(set)) world.set(agent, key, value);
      if (send) world.send(agent, send);
    }
    world.step(run.dt);
    noteDraws();
    return rows.splice(0);
  });
  world.despawn(agent);
  return [...steps, rows];
}

/** What a case's `expect` holds of a trace: its tasks' entries and exits, and its services' runs. */
export function expectOf(trace: WholeTrace): string[][] {
  const shown = ['enter', 'success', 'failure', 'aborted', 'service'];
  return trace
    .slice(0, -1)
    .map((rows) =>
      rows
        .filter(
          ([event, , kind]) =>
            shown.includes(event as string) && (kind === 'task' || kind === 'service'),
        )
        .map(([event, , , id]) => `${event} ${id}`),
    );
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
