import { expressionTypeOf, fitsType, type Typed, type Value } from '../expression/values';
import type { Slot } from './key-table';
import { freeInstance } from './nested';
import { NO_PRESETS, writePreset } from './presets';
import { Real, Word } from './roster';
import type { Run } from './run';
import type { HostReason } from './trace';
import { interrupt } from './walk';

/**
 * Gives the run's current agent an instance of its template, and a blackboard with its starting
 * values and presets.
 */
export function equip(run: Run): void {
  const { template } = run;
  run.block = run.pools.take(template.blockBytes);
  run.records.i32[run.record * 2 + Word.Block] = run.block;
  run.resize(template.table.fixedBytes);
  for (const key of template.keys) if (key.start !== undefined) run.reset(key, key.start);
  for (const name of run.world.presets.get(run.id) ?? NO_PRESETS) writePreset(run, name);
  run.records.f64[run.record + Real.Alarm] = -Infinity;
}

export function abortAgent(run: Run, reason: HostReason): void {
  const top = run.template.nodes[0];
  if (top === undefined) return;
  run.hostReason = reason;
  interrupt(run, top, undefined, 'host');
  run.wakeAt(-Infinity);
}

/** Every key, timestamp and cooldown that the run's current agent has, set or not. */
export function keysHeld(run: Run): Slot[] {
  const placed = run.template.table.slots.map((slot) => run.typed(slot)).filter((key) => !!key);
  return placed.concat(run.made?.all(run) ?? []);
}

export type KeptKeys = readonly (readonly [Slot, Value | undefined])[];

/** Undoes `equip`. Returns the blackboard's last values, so that a swap can carry them over. */
export function unequip(run: Run, reason: HostReason): KeptKeys {
  abortAgent(run, reason);
  freeInstance(run);
  const kept: [Slot, Value | undefined][] = [];
  for (const key of keysHeld(run)) {
    const value = run.read(key);
    kept.push([key, value]);
    if (value !== undefined) run.release(key);
    if (key.address !== 0) run.made!.remove(run, key);
  }
  run.world.madeKeys.delete(run.id);
  run.world.entered.delete(run.id);
  run.world.retests.delete(run.id);
  run.pools.give(run.board, run.boardBytes);
  run.records.i32[run.record * 2 + Word.Board] = 0;
  return kept;
}

/** Carries an earlier template's keys over. One whose type no longer fits keeps its starting value. */
export function keepKeys(run: Run, kept: KeptKeys): void {
  const { table } = run.template;
  for (const [old, value] of kept) {
    const place = table.find(old.name, old.role);
    const isFixed = place !== undefined && place.tagAt < table.fixedBytes;
    if (!isFixed && (old.private || value === undefined)) continue;
    const key =
      old.role === 'key'
        ? run.declare(old.name, old as Typed)
        : run.takeUp(table.open(old.name, old.role), old as Typed);
    const alike = kindOf(key) === kindOf(old);
    if (alike && (value === undefined || fitsType(value, key as Typed))) run.reset(key, value);
  }
}

/**
 * A text that is equal for two keys if a value can be carried from one to the other. Options go by
 * name, so their enums need not be the same.
 */
function kindOf({ type, item }: Slot): string {
  return `${expressionTypeOf(type!)} ${item && expressionTypeOf(item)}`;
}
