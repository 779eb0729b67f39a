import type { Enum, KeyType, Value } from '../expression/values';

export const KEY_SET_FORMAT = 'espalier-keys';

/** What a tree and a key set both declare. `seenBy` joins it with that of the sets in `uses`. */
export interface Declaring {
  /** The paths of key sets. */
  readonly uses?: readonly string[];
  readonly enums?: readonly EnumDeclaration[];
  readonly keys: readonly KeyDeclaration[];
  /** Other starting values for keys of the sets that it uses. */
  readonly values?: Readonly<Record<string, unknown>>;
  readonly presets?: readonly PresetDeclaration[];
  readonly events: readonly EventDeclaration[];
  readonly timestamps: readonly TimestampDeclaration[];
}

/** A `*.keys.json` file in memory. Like a tree, it is immutable and keeps unknown members. */
export interface KeySetDocument extends Declaring {
  readonly format: typeof KEY_SET_FORMAT;
  readonly version: 1;
  readonly comment?: string;
}

/** What an imported part needs in order to go back as it came. It never affects behaviour. */
export type Origin = Readonly<Record<string, string>>;

export interface KeyDeclaration {
  readonly name: string;
  readonly type: KeyType;
  /** For an enum: its name. For a list: the type of its items, or the name of their enum. */
  readonly of?: string;
  /** Without one the key starts unset. */
  readonly value?: Value;
  /** Private to each call when this tree is used as a subtree. */
  readonly local?: boolean;
  /** A write to it is a write for every member of the agent's squad. */
  readonly squad?: boolean;
  // These three arrange the editor and bound what is typed there. They never affect a run.
  readonly group?: string;
  readonly min?: number;
  readonly max?: number;
  readonly comment?: string;
  readonly origin?: Origin;
}

export interface EnumDeclaration extends Enum {
  readonly comment?: string;
}

export interface PresetDeclaration {
  readonly name: string;
  /** By key: a value, or a `Times`. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly comment?: string;
}

/** In a preset: multiplies the number that the key holds so far. */
export interface Times {
  readonly times: number;
}

export function isTimes(value: unknown): value is Times {
  return Number.isFinite((value as Partial<Times> | null | undefined)?.times);
}

export interface EventDeclaration {
  readonly name: string;
  /** Key name to expression, applied in order. Read and change it through `event-writes.ts`. */
  readonly set?: Readonly<Record<string, string>>;
  /** The order of `set`, where a key is named by a whole number and so would be listed first. */
  readonly setOrder?: readonly string[];
  readonly comment?: string;
  readonly origin?: Origin;
}

export interface TimestampDeclaration {
  readonly name: string;
  readonly setOn: string;
  readonly clears?: string;
  readonly comment?: string;
  readonly origin?: Origin;
}

export function isKeySet(document: unknown): document is KeySetDocument {
  return (document as Partial<KeySetDocument> | null | undefined)?.format === KEY_SET_FORMAT;
}

export function emptyKeySet(): KeySetDocument {
  return { format: KEY_SET_FORMAT, version: 1, keys: [], events: [], timestamps: [] };
}
