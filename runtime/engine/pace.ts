import { RANDOM_STEP } from './random';
import { Phase, Real, Word } from './roster';
import { TIMER_SLACK, type Run } from './run';

// Pauses and intervals. An agent that has either is marked `Phase.Paced`, which takes it off the hot
// loop and keeps its `Real.LastTurn` up to date.

export function isPaused(run: Run): boolean {
  return (run.records.i32[run.record * 2 + Word.Phase]! & Phase.Paused) !== 0;
}

export function intervalOf(run: Run): number {
  return run.world.roster.intervals.f64[run.record / Real.Count] ?? 0;
}

/** The world's time at the agent's last turn. */
export function lastTurnOf({ world, records, record }: Run): number {
  const isKept = world.lagging || records.i32[record * 2 + Word.Phase]! < 0;
  return isKept ? records.f64[record + Real.LastTurn]! : world.time;
}

/**
 * Sets an agent's pause and interval, between steps. When both are removed, the agent stays `Paced`
 * until its next turn has covered the time since its last.
 */
export function setPace(run: Run, paused: boolean, interval: number): void {
  const { world, record } = run;
  const { i32, f64 } = run.records;
  const at = record * 2 + Word.Phase;
  f64[record + Real.LastTurn] = isPaused(run) ? world.time : lastTurnOf(run);
  i32[at] = (i32[at]! & Phase.Stage) | Phase.Paced | (paused ? Phase.Paused : 0);
  const { intervals } = world.roster;
  const slot = record / Real.Count;
  if (interval > 0 && slot * 8 >= intervals.top) intervals.extend(slot * 8 + 8 - intervals.top);
  intervals.f64[slot] = interval;
}

/**
 * As `setPace`, but does nothing if the values are the same. Games often set them on every frame.
 */
export function changePace(run: Run, paused: boolean, interval: number): void {
  const isNews = Boolean(paused) !== isPaused(run) || interval !== intervalOf(run);
  setPace(run, paused, interval);
  if (isNews) run.world.watcher?.changedPace(run);
}

/** Whether a `Paced` agent has a turn at the world's current time. */
export function hasTurn({ world, records }: Run, record: number): boolean {
  const at = record * 2 + Word.Phase;
  if ((records.i32[at]! & Phase.Paused) !== 0) return false;
  const slot = (record / Real.Count) | 0;
  const intervals = world.roster.intervals.f64;
  if (slot >= intervals.length || intervals[slot] === 0) {
    records.i32[at]! &= Phase.Stage;
    return true;
  }
  // Multiples of the golden ratio spread any run of slots evenly over the interval.
  const offset = (Math.imul(slot, RANDOM_STEP) >>> 0) / 2 ** 32;
  const last = records.f64[record + Real.LastTurn]!;
  return (
    Math.floor((world.time + TIMER_SLACK) / intervals[slot]! + offset) >
    Math.floor((last + TIMER_SLACK) / intervals[slot]! + offset)
  );
}
