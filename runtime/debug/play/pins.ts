import type { Arena } from '../../arena/arena';
import { ROW, ROW_LENGTH, type Frame } from '../../arena/frame';
import type { ArenaSources } from '../../arena/input';
import { seenBy, type SeenKey } from '../../document/seen';
import type { Run } from '../../engine/run';
import { isNumberType, type Typed } from '../../expression/values';
import { valueText } from '../explain/words';

/**
 * A pinned key at one moment. `numbers` has an item for each row of the frame: how full the meter
 * is, from 0 to 1, or an index into `options`. It is NaN where the entity has no such value.
 */
export type PinnedKey = { readonly name: string } & (
  | { readonly look: 'meter'; readonly numbers: Float32Array }
  | { readonly look: 'option'; readonly numbers: Float32Array; readonly options: readonly string[] }
  | { readonly look: 'text' }
);

/** How the trees of a run declare one key. Each may have a range, or an enum, of its own. */
interface Declared {
  readonly name: string;
  /** By the tree's path. */
  readonly ranges: ReadonlyMap<string, readonly [min: number, max: number]>;
  readonly options: readonly string[];
}

const MOST_CHARACTERS = 20;

function rangeOf({ type, min = 0, max }: SeenKey): [number, number] | undefined {
  return isNumberType(type) && max !== undefined && max > min ? [min, max] : undefined;
}

/** Reads the pinned keys of an arena's agents, for drawing. */
export class PinReader {
  private declared: { sources: ArenaSources; keys: readonly Declared[] } | undefined;

  constructor(
    private readonly arena: Arena,
    private readonly names: readonly string[],
  ) {}

  /** A key that is shown as text has its values in the captions, and is left out if none has it. */
  read({ entities }: Frame, captions: readonly { pinned: Map<string, string> }[]): PinnedKey[] {
    const { world } = this.arena;
    return this.keys().flatMap((key): PinnedKey[] => {
      const { name, ranges, options } = key;
      if (ranges.size === 0 && options.length === 0) {
        return captions.some((it) => it.pinned.has(name)) ? [{ name, look: 'text' }] : [];
      }
      const numbers = new Float32Array(entities.length / ROW_LENGTH);
      const numberIn = ranges.size > 0 ? shareIn : optionIn;
      for (let row = 0; row < numbers.length; row++) {
        const agent = this.arena.agentOf(entities[row * ROW_LENGTH + ROW.id]!);
        numbers[row] = agent < 0 ? NaN : world.visit(agent, numberIn, key);
      }
      return [
        ranges.size > 0
          ? { name, look: 'meter', numbers }
          : { name, look: 'option', numbers, options },
      ];
    });
  }

  /** Each pinned key that this entity has, in a few characters. */
  textsOf(entity: number): Map<string, string> {
    const { arena } = this;
    const agent = arena.agentOf(entity);
    if (agent < 0 || this.names.length === 0) return new Map();
    const entries = arena.world.visit(agent, (run) =>
      this.names.flatMap((name) => {
        const key = run.find(name);
        if (!key) return [];
        const value = run.read(key);
        const text =
          typeof value === 'string' && value !== ''
            ? value
            : valueText(value, key as Typed, (it) => arena.nameOf(it));
        const isLong = text.length > MOST_CHARACTERS;
        return [[name, isLong ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text] as const];
      }),
    );
    return new Map(entries);
  }

  private keys(): readonly Declared[] {
    const { sources } = this.arena;
    if (this.names.length === 0) return [];
    if (this.declared?.sources === sources) return this.declared.keys;
    const seen = Object.entries(sources.trees).flatMap(([path, tree]) =>
      seenBy(tree, (set) => sources.keySets?.[set], path).keys.map((key) => ({ path, key })),
    );
    const keys = this.names.map((name): Declared => {
      const same = seen.filter(({ key }) => key.name === name);
      const ranges = same.flatMap(({ path, key }) => {
        const range = rangeOf(key);
        return range ? [[path, range] as const] : [];
      });
      const options = same.flatMap(({ key }) => (key.type === 'enum' && key.enum?.options) || []);
      return { name, ranges: new Map(ranges), options: [...new Set(options)] };
    });
    this.declared = { sources, keys };
    return keys;
  }
}

/** An agent whose own tree gives no range goes by the first tree that does. */
function shareIn(run: Run, { name, ranges }: Declared): number {
  const key = run.find(name);
  if (!key || !isNumberType(key.type!) || !run.isSet(key)) return NaN;
  const range = ranges.get(run.template.path) ?? ranges.values().next().value!;
  return Math.max(0, Math.min(1, (run.number(key) - range[0]) / (range[1] - range[0])));
}

function optionIn(run: Run, { name, options }: Declared): number {
  const key = run.find(name);
  const index = key?.type === 'enum' ? options.indexOf(run.read(key) as string) : -1;
  return index < 0 ? NaN : index;
}
