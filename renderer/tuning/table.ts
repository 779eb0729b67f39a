import { own } from '../../runtime/document/json/shape';
import { isTimes, type PresetDeclaration, type Times } from '../../runtime/document/key-set';
import type { From, Seen, SeenKey } from '../../runtime/document/seen';
import { numberFault } from '../../runtime/expression/numbers';
import { fitsType, type Value } from '../../runtime/expression/values';
import { parseNumber, rangeOf, type Parsed } from '../../runtime/project/keys/value-text';
import { boundsOf } from '../forms/key-types';

/** A preset. Each file that declares its name adds a layer, and they apply in order. */
export interface Column {
  readonly name: string;
  readonly layers: readonly From<PresetDeclaration>[];
}

/** One key in one column: a preset's, or that of the starting values. */
export interface Cell {
  /** As its file has it: a value or a `Times`. Nothing where it leaves the key alone. */
  readonly given: unknown;
  /** The key's value without `given`, and with it. */
  readonly before: Value | undefined;
  readonly after: Value | undefined;
  /** The file that a change goes to. */
  readonly file: string;
}

export function columnsOf({ presets }: Seen): Column[] {
  const names = [...new Set(presets.map(({ name }) => name))];
  return names.map((name) => ({ name, layers: presets.filter((it) => it.name === name) }));
}

function applied(key: SeenKey, before: Value | undefined, given: unknown): Value | undefined {
  if (!isTimes(given)) return fitsType(given, key) ? given : before;
  if (typeof before !== 'number') return before;
  const product = before * given.times;
  return rangeOf(key.type).integer ? Math.trunc(product) + 0 : Number(product.toPrecision(7));
}

/**
 * A change goes to the last layer that names the key, or else to the last whose file has the key,
 * or else to a new layer in `path`, the file on show.
 */
export function cellOf(
  key: SeenKey,
  { layers }: Column,
  path: string,
  hasKey: (file: string, key: SeenKey) => boolean,
): Cell {
  const able = layers.filter(({ file }) => hasKey(file, key));
  let cell: Cell = {
    given: undefined,
    before: key.value,
    after: key.value,
    file: able.at(-1)?.file ?? path,
  };
  for (const { declaration, file } of able) {
    const given = own(declaration.values, key.name);
    if (given !== undefined)
      cell = { given, before: cell.after, after: applied(key, cell.after, given), file };
  }
  return cell;
}

export function startOf(key: SeenKey): Cell {
  return { given: key.value, before: undefined, after: key.value, file: key.valueFrom ?? key.file };
}

/** The entries that name no key which their file has. */
export function straysOf(seen: Seen, hasKey: (file: string, key: SeenKey) => boolean) {
  return seen.presets.flatMap(({ name: preset, file, declaration }) =>
    Object.keys(declaration.values)
      .filter((name) => !seen.keys.some((key) => key.name === name && hasKey(file, key)))
      .map((key) => ({ preset, file, key })),
  );
}

/** A number within the key's bounds or, where `mayMultiply`, a factor such as `x0.7`. */
export function parseCell(
  text: string,
  key: SeenKey,
  mayMultiply: boolean,
): Parsed<number | Times> {
  const factor = /^\s*[x×*](.*)$|^(.*)[x×]\s*$/i.exec(text);
  if (!factor) return parseNumber(text, boundsOf(key));
  if (!mayMultiply) return { fault: 'Only a preset can multiply.' };
  const { value } = parseNumber(factor[1] ?? factor[2]!);
  return value === undefined ? { fault: 'Write a factor like x0.7.' } : { value: { times: value } };
}

export interface Slider {
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

/** For a key with both bounds. It has from 30 to 300 steps of a round size. */
export function sliderOf(key: SeenKey): Slider | undefined {
  const { min, max } = key;
  const range = rangeOf(key.type);
  if (min === undefined || max === undefined || !(min < max)) return undefined;
  if (numberFault(range, min) || numberFault(range, max)) return undefined;
  const step = Number(`1e${Math.floor(Math.log10((max - min) / 30))}`);
  return { min, max, step: range.integer ? Math.max(1, step) : step };
}

/** What a cell is given when its slider is at `value`. A factor stays a factor. */
export function slidTo({ given, before }: Cell, value: number): number | Times {
  const isFactor = isTimes(given) && typeof before === 'number' && before !== 0;
  return isFactor ? { times: Number((value / before).toPrecision(3)) } : value;
}
