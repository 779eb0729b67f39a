import { sameValue } from '../../../document/same-value';
import { isNumberType, type Value } from '../../../expression/values';
import type { Plot, PlotPoint, Segment } from '../../protocol';
import { keyId } from '../../record/agent-state';
import type { KeyState } from '../../wire/messages';
import { valueText } from '../words';
import type { Excerpt } from './excerpt';

/** A key's value from this step on. The last of a key's samples has none, and so ends its plot. */
interface Sample {
  readonly at: number;
  readonly value: Value | undefined;
}

interface History {
  readonly id: string;
  key?: KeyState;
  readonly samples: Sample[];
}

/** A plot for each of these keys that the agent had in the excerpts. */
export function plotsOf(
  excerpts: readonly Excerpt[],
  names: readonly string[],
  column: number,
  nameOf: (entity: number) => string,
): Plot[] {
  if (names.length === 0) return [];
  const histories = new Map(
    names.map((name): [string, History] => [name, { id: keyId(name, 'key'), samples: [] }]),
  );
  for (const excerpt of excerpts) read(excerpt, histories);
  return [...histories].flatMap(([name, { key, samples }]): Plot[] => {
    if (!key) return [];
    if (isNumberType(key.type)) return [{ name, look: 'line', points: pointsOf(samples, column) }];
    const segments = segmentsOf(samples, column, (value) =>
      typeof value === 'string' && value !== '' ? value : valueText(value, key, nameOf),
    );
    return [{ name, look: 'segments', segments }];
  });
}

/** A value changes by a write, and also with no event, as when the agent spawns or is given another tree. */
function read(excerpt: Excerpt, histories: ReadonlyMap<string, History>): void {
  const { record, before, from, to } = excerpt;
  function note(history: History, at: number, key: KeyState | undefined): void {
    history.key = key ?? history.key;
    const { samples } = history;
    if (!sameValue(samples.at(-1)?.value, key?.value)) samples.push({ at, value: key?.value });
  }
  let index = excerpt.first;
  function readWrites(end: number): void {
    for (; index < end; index++) {
      const { at, is } = record.entries[index]!;
      if (is.event === 'write' && is.role === 'key')
        histories.get(is.key)?.samples.push({ at, value: is.value });
    }
  }

  for (const it of histories.values()) note(it, from, before?.keys.get(it.id));
  for (const change of record.changesIn(from, to)) {
    if (change.kind !== 'keyframe' && change.kind !== 'key') continue;
    readWrites(change.index);
    for (const it of histories.values()) {
      if (change.kind === 'keyframe') note(it, change.at, change.state?.keys.get(it.id));
      else if (change.id === it.id) note(it, change.at, change.key);
    }
  }
  readWrites(excerpt.end);
  for (const { samples } of histories.values()) samples.push({ at: to, value: undefined });
}

/** Of each column, the lowest, the highest and the last, so that a spike shows at every zoom. */
function pointsOf(samples: readonly Sample[], column: number): PlotPoint[] {
  const numberAt = (index: number) => {
    const { value } = samples[index]!;
    return typeof value === 'number' && Number.isFinite(value) ? value : null;
  };
  const points: PlotPoint[] = [];
  for (let start = 0, end = 0; start < samples.length; start = end) {
    const place = Math.floor(samples[start]!.at / column);
    let [low, high] = [start, start];
    for (; end < samples.length && Math.floor(samples[end]!.at / column) === place; end++) {
      const value = numberAt(end);
      if (value === null) continue;
      if (value < (numberAt(low) ?? Infinity)) low = end;
      if (value > (numberAt(high) ?? -Infinity)) high = end;
    }
    // Where the line ends in this column, it ends at its last value.
    const last = numberAt(end - 1) === null ? Math.max(start, end - 2) : end - 1;
    for (const index of [...new Set([low, high, last, end - 1])].sort((a, b) => a - b))
      points.push([samples[index]!.at, numberAt(index)]);
  }
  return points;
}

/** Values side by side that each held for less than a column become one segment, which counts them. */
function segmentsOf(
  samples: readonly Sample[],
  column: number,
  textOf: (value: Value) => string,
): Segment[] {
  const held: { from: number; to: number; value: Value; count: number; isBrief: boolean }[] = [];
  for (let index = 0; index < samples.length - 1; index++) {
    const [{ at: from, value }, { at: to }] = [samples[index]!, samples[index + 1]!];
    if (value === undefined) continue;
    const [last, isBrief] = [held.at(-1), to - from < column && index < samples.length - 2];
    if (isBrief && last?.isBrief && from - last.to <= column) {
      last.to = to;
      last.count++;
    } else held.push({ from, to, value, count: 1, isBrief });
  }
  return held.map(({ from, to, value, count }) =>
    count > 1
      ? { from, to, text: `${count} values`, isMany: true }
      : { from, to, text: textOf(value) },
  );
}
