import type { KeyType, Value } from '../expression/values';
import type { Slot } from './key-table';
import { NO_PRESETS } from './presets';
import type { Run } from './run';
import type { Template } from './template';
import type { Tuning } from './tuning';

/** A key of the new template, with what it started as before and what it starts as now. */
export type NewStart = readonly [key: Slot, before: Value | undefined, now: Value | undefined];

/** By an agent's presets, as JSON. */
const known = new WeakMap<Tuning, Map<string, NewStart[]>>();

/** `writeStarts` for a tune in place. A dynamic subtree has no presets. */
export function writeNewStarts(run: Run, tuning: Tuning, kept: readonly string[]): void {
  const presets = (!tuning.to.host && run.world.presets.get(run.id)) || NO_PRESETS;
  let byPresets = known.get(tuning);
  if (!byPresets) known.set(tuning, (byPresets = new Map<string, NewStart[]>()));
  const id = JSON.stringify(presets);
  if (!byPresets.has(id)) {
    const before = startsOf(tuning.from, presets);
    byPresets.set(
      id,
      newStarts(tuning.to, presets, (name) => before.get(name)),
    );
  }
  writeStarts(run, byPresets.get(id)!, kept);
}

/**
 * Writes the new starting value to each key of the run's current agent that still holds its old
 * one.
 */
export function writeStarts(
  run: Run,
  starts: readonly NewStart[],
  kept: readonly string[] = [],
): void {
  for (const [slot, before, now] of starts) {
    const key = run.typed(slot);
    if (!key || kept.includes(slot.name) || !isSame(run.read(key), before)) continue;
    if (now === undefined) run.unset(key);
    else run.write(key, now);
  }
}

/**
 * The keys whose starting values differ from those in `before`. A dynamic subtree's value for a key
 * of its caller does not count.
 */
export function newStarts(
  template: Template,
  presets: readonly string[],
  before: (name: string) => Value | undefined,
): NewStart[] {
  const now = startsOf(template, presets);
  return template.keys
    .filter(({ role, tagAt }) => role === 'key' && (!template.host || tagAt >= 0))
    .map((key): NewStart => [key, before(key.name), now.get(key.name)])
    .filter(([, old, start]) => !isSame(old, start));
}

/** Each key's starting value by name, with the presets applied: what `equip` would leave in it. */
export function startsOf({ keys, presetWrites }: Template, presets: readonly string[]) {
  const starts = new Map<string, Value>();
  const put = ({ name, type, item }: Slot, value: Value | undefined) =>
    value !== undefined && starts.set(name, stored(item ?? type, value));
  for (const key of keys) put(key, key.start);
  for (const { key, value, times } of presets.flatMap((name) => presetWrites.get(name) ?? [])) {
    const held = starts.get(key.name) as number | undefined;
    put(key, times === undefined ? value : held === undefined ? held : held * times);
  }
  return starts;
}

/** A value, or a list of them, as it reads after being written to a key of this type. */
function stored(type: KeyType | undefined, value: Value): Value {
  if (type !== 'float' && type !== 'int') return value;
  const round = (number: number) =>
    type === 'float'
      ? Math.fround(number)
      : Math.max(-0x80000000, Math.min(0x7fffffff, number)) | 0;
  return typeof value === 'number' ? round(value) : (value as readonly number[]).map(round);
}

function isSame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
}
