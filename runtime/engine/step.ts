import type { Status } from './behaviour';
import { markHolds } from './holds';
import { observeTop, observeTuned, takeChanges } from './observers';
import { hasTurn } from './pace';
import { Phase, Real, Word } from './roster';
import type { Run } from './run';
import { serve } from './services';
import { advance, finish, isRunning } from './walk';
import { Sieve } from './watcher';

/** One step of the world that `run` belongs to. */
export function stepCrowd(run: Run, dt: number, budget: number): void {
  const { world } = run;
  world.before = world.time;
  world.time += dt;
  if (budget < world.roster.size || world.lagging) stepInTurn(run, budget);
  else {
    run.dt = dt;
    stepAll(run);
  }
}

/**
 * The hot loop. For a settled agent it does just what `stepAgent` would, with every call left out.
 * A traced agent is no exception, unless its tree polls.
 */
function stepAll(run: Run): void {
  const { world, records, heap, dt } = run;
  const { end } = world.roster;
  const templates = world.templates.items;
  const { sieve } = world;
  run.thorough = run.traced = false;
  for (let record = 0; record < end; record += Real.Count) {
    const { i32, f64 } = records;
    const words = record << 1;
    const phase = i32[words + Word.Phase]!;
    if (phase < Phase.Active) {
      if (phase < 0 && hasTurn(run, record)) {
        catchUp(run, record);
        run.dt = dt;
        run.thorough = run.traced = false;
      }
      continue;
    }
    const clock = f64[record + Real.Clock]! + dt;
    const block = i32[words + Word.Block]!;
    const resume = heap.i32[block >> 2]!;
    const template = templates[i32[words + Word.Template]!]!;
    if (world.tracing) {
      const id = i32[words + Word.Id]!;
      run.traced = sieve[id & Sieve.Mask] !== 0 && world.traces(id);
    }
    if (resume >= 0 || clock >= f64[record + Real.Alarm]! || (run.traced && template.polls)) {
      stepAgent(run, record);
      run.thorough = run.traced = false;
      continue;
    }
    const node = template.nodes[~resume]!;
    f64[record + Real.Clock] = clock;
    if (run.template !== template) run.template = template;
    run.record = record;
    run.block = block;
    run.node = node;
    const status = node.tick!(run, block + node.stateAt, node);
    if (status !== 'running') conclude(run, finish(run, node, status));
  }
}

/** Gives `budget` agents their turns, going on from where the last such step left off. */
function stepInTurn(run: Run, budget: number): void {
  const { world, records } = run;
  const { end, size } = world.roster;
  for (let record = 0; record < end && !world.lagging; record += Real.Count) {
    if (records.i32[record * 2 + Word.Phase]! >= 0)
      records.f64[record + Real.LastTurn] = world.before;
  }
  world.lagging = budget < size;
  let record = world.lagging ? world.turn : 0;
  let turns = Math.min(budget, size);
  for (let seen = 0; seen < end && turns >= 1; seen += Real.Count, record += Real.Count) {
    if (record >= end) record = 0;
    const phase = records.i32[record * 2 + Word.Phase]!;
    if (phase < 0 ? !hasTurn(run, record) : phase < Phase.Active) continue;
    catchUp(run, record);
    turns--;
  }
  if (world.lagging) world.turn = record;
}

/** A turn that covers all the time since the agent's last. */
function catchUp(run: Run, record: number): void {
  const { world, records } = run;
  const last = records.f64[record + Real.LastTurn]!;
  records.f64[record + Real.LastTurn] = world.time;
  run.dt = last === world.before ? world.dt : world.time - last;
  stepAgent(run, record);
}

export function stepAgent(run: Run, record: number): void {
  const { f64, i32 } = run.records;
  const clock = (run.earlier = f64[record + Real.Clock]!) + run.dt;
  f64[record + Real.Clock] = clock;
  if ((i32[record * 2 + Word.Phase]! & Phase.Stage) === Phase.Stopped) return;
  run.thorough = clock >= f64[record + Real.Alarm]!;
  run.moveTo(record);
  if (run.thorough) lookAround(run);
  conclude(run, advance(run));
}

function conclude(run: Run, status: Status): void {
  if (status === 'running' || run.template.restarts) return;
  run.world.roster.setStage(run.record, Phase.Stopped);
}

/**
 * The part of a step before the tick: holds, observers, then services. These, and the tick that
 * follows, work out the agent's next `Real.Alarm`.
 */
function lookAround(run: Run): void {
  const top = run.template.nodes[0]!;
  run.records.f64[run.record + Real.Alarm] = Infinity;
  takeChanges(run);
  if (run.template.holders.any && isRunning(run, top)) markHolds(run, top);
  if (run.world.retests.size > 0) observeTuned(run, top);
  else if (isRunning(run, top)) observeTop(run, top);
  if (isRunning(run, top)) serve(run, top);
}
