import type { KeyType, Value } from '../expression/values';
import type { Slot } from './key-table';
import { NO_PRESETS } from './presets';
import type { Run } from './run';
import type { Template } from './template';
import type { Tuning } from './tuning';

/** A key of the new template, with what it started as before and what it starts as now. */
type NewStart = readonly [key: Slot, before: Value | undefined, now: Value | undefined];

/** By an agent's presets, as JSON. */
const known = new WeakMap<Tuning, Map<string, NewStart[]>>();

/**
 * Writes its new starting value to each key of the agent in hand that still holds its old one.
 * A dynamic subtree has no say over its caller's keys, and no presets.
 */
export function writeNewStarts(run: Run, tuning: Tuning, kept: readonly string[]): void {
  const isOwn = !tuning.to.host;
  const presets = (isOwn && run.world.presets.get(run.id)) || NO_PRESETS;
  for (const [slot, before, now] of newStartsOf(tuning, presets)) {
    if ((!isOwn && slot.tagAt < 0) || kept.includes(slot.name)) continue;
    const key = run.typed(slot);
    if (!key || !isSame(run.read(key), before)) continue;
    if (now === undefined) run.unset(key);
    else run.write(key, now);
  }
}

function newStartsOf(tuning: Tuning, presets: readonly string[]): NewStart[] {
  const { from, to } = tuning;
  let byPresets = known.get(tuning);
  if (!byPresets) known.set(tuning, (byPresets = new Map<string, NewStart[]>()));
  const id = JSON.stringify(presets);
  if (!byPresets.has(id)) {
    const [before, now] = [startsOf(from, presets), startsOf(to, presets)];
    const all = to.keys
      .filter(({ role }) => role === 'key')
      .map((key): NewStart => [key, before.get(key.name), now.get(key.name)]);
    byPresets.set(
      id,
      all.filter(([, old, start]) => !isSame(old, start)),
    );
  }
  return byPresets.get(id)!;
}

/** By name: what `equip` leaves in each key. */
function startsOf({ keys, presetWrites }: Template, presets: readonly string[]) {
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
