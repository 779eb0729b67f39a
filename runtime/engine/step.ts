import type { Status } from './behaviour';
import { markHolds } from './holds';
import { observeTop, observeTuned, takeChanges } from './observers';
import { Phase, Real, Word } from './roster';
import type { Run } from './run';
import { serve } from './services';
import { advance, finish, isRunning } from './walk';

/** One step of the world that `run` belongs to. */
export function stepCrowd(run: Run, dt: number, budget: number): void {
  const { world } = run;
  if (budget < world.roster.size || world.lagging) stepInTurn(run, dt, budget);
  else {
    world.time += dt;
    run.dt = dt;
    stepAll(run);
  }
}

/**
 * The hot loop. For a settled agent it does just what `stepAgent` would, with every call left out.
 * A traced agent is no exception.
 */
function stepAll(run: Run): void {
  const { world, records, heap, dt } = run;
  const { end } = world.roster;
  const templates = world.templates.items;
  run.thorough = run.traced = false;
  for (let record = 0; record < end; record += Real.Count) {
    const { i32, f64 } = records;
    const words = record << 1;
    const phase = i32[words + Word.Phase]!;
    if (phase < Phase.Active) continue;
    const clock = f64[record + Real.Clock]! + dt;
    const block = i32[words + Word.Block]!;
    const resume = heap.i32[block >> 2]!;
    if (resume >= 0 || clock >= f64[record + Real.Alarm]!) {
      stepAgent(run, record);
      run.thorough = run.traced = false;
      continue;
    }
    const template = templates[i32[words + Word.Template]!]!;
    const node = template.nodes[~resume]!;
    f64[record + Real.Clock] = clock;
    if (run.template !== template) run.template = template;
    run.record = record;
    run.block = block;
    run.node = node;
    if (world.tracing) run.traced = world.traces(i32[words + Word.Id]!);
    const status = node.tick!(run, block + node.stateAt, node);
    if (status !== 'running') conclude(run, finish(run, node, status));
  }
}

/** Gives `budget` agents their turns, going on from where the last such step left off. */
function stepInTurn(run: Run, dt: number, budget: number): void {
  const { world, records } = run;
  const { end, size } = world.roster;
  const before = world.time;
  const now = (world.time += dt);
  if (!world.lagging) {
    for (let record = 0; record < end; record += Real.Count)
      records.f64[record + Real.LastTurn] = before;
  }
  world.lagging = budget < size;
  let record = world.lagging ? world.turn : 0;
  for (let turns = Math.min(budget, size); turns >= 1; record += Real.Count) {
    if (record >= end) record = 0;
    if (records.i32[record * 2 + Word.Phase]! < Phase.Active) continue;
    const last = records.f64[record + Real.LastTurn]!;
    records.f64[record + Real.LastTurn] = now;
    run.dt = last === before ? dt : now - last;
    stepAgent(run, record);
    turns--;
  }
  if (world.lagging) world.turn = record;
}

function stepAgent(run: Run, record: number): void {
  const { f64, i32 } = run.records;
  const clock = (run.earlier = f64[record + Real.Clock]!) + run.dt;
  f64[record + Real.Clock] = clock;
  if (i32[record * 2 + Word.Phase] === Phase.Stopped) return;
  run.thorough = clock >= f64[record + Real.Alarm]!;
  run.moveTo(record);
  if (run.thorough) lookAround(run);
  conclude(run, advance(run));
}

function conclude(run: Run, status: Status): void {
  if (status === 'running' || run.template.restarts) return;
  run.records.i32[run.record * 2 + Word.Phase] = Phase.Stopped;
}

/** Holds, observers, then services. They and the walk that follows set the alarm anew. */
function lookAround(run: Run): void {
  const top = run.template.nodes[0]!;
  run.records.f64[run.record + Real.Alarm] = Infinity;
  takeChanges(run);
  if (run.template.holders.any && isRunning(run, top)) markHolds(run, top);
  if (run.world.retests.size > 0) observeTuned(run, top);
  else if (isRunning(run, top)) observeTop(run, top);
  if (isRunning(run, top)) serve(run, top);
}
