// The types of keys. Code that would compare a type's name asks this table instead.
import { allParsed, parseNumber, parseVector, printFloat } from './numbers';
import type { NumberRange, Parsed } from './numbers';

// prettier-ignore
export type KeyType =
  | 'bool' | 'int' | 'float' | 'double' | 'string' | 'vec2' | 'vec3' | 'entity'
  | 'enum' | 'list' | 'tree';

/** In an expression all numbers are one type, and a tree's path is a string. */
export type ExpressionType = Exclude<KeyType, 'int' | 'float' | 'double' | 'tree'> | 'number';

/** Vectors are arrays, an option is its name, an entity is its number, and `null` is no entity. */
export type Item = boolean | number | string | readonly number[] | null;

/** A key's value. */
export type Value = Item | readonly Item[];

export const MAX_ITEMS = 256;

export interface Enum {
  readonly name: string;
  readonly options: readonly string[];
}

/** A type in full, as plain data. Slots, packed keys and the keys that a tree sees are all of this form. */
export interface Typed {
  readonly type: KeyType;
  /** For a list: the type of its items. */
  readonly item?: KeyType;
  /** For an enum, or a list of its options. */
  readonly enum?: Enum;
}

/** By its name alone, an enum takes any text and a list any items. */
export type TypeOrName = Typed | KeyType;

/** How the engine holds a type. It goes by this on its hot path, where a number is quicker than a name. */
// prettier-ignore
export const enum Storage { None, Bool, Int, Float, Double, Text, Vec2, Vec3, Entity, Option, List }

/** A key as a compiled tree names it. Only compiling and linking assign its type, with `giveType`. */
export interface Key {
  readonly name: string;
  /** Missing for an undeclared key until some use implies a type. */
  type: KeyType | undefined;
  item?: KeyType;
  enum?: Enum;
  storage?: Storage;
}

interface KeyTypeRow {
  /** The version of the tree format that added it, if not the first. */
  readonly since?: number;
  /** Its declaration needs an `of`, so no use of an undeclared key can imply it. */
  readonly needsOf?: boolean;
  readonly storage: Storage;
  /** What it takes on a blackboard. */
  readonly bytes: number;
  readonly expression: ExpressionType;
  /** For a vector: how many numbers it has. */
  readonly axes?: 2 | 3;
  /** The numbers that may be typed for it. */
  readonly range?: NumberRange;
  /** What an unset key reads as. */
  zero(typed: Details): Value;
  readonly fits: (value: unknown, typed: Details) => boolean;
  /** Completes "must be ..." in a message. */
  describe(typed: Details): string;
}

type Details = Omit<Typed, 'type'>;

const NO_DETAILS: Details = {};

export const INT_RANGE = { integer: true, min: -(2 ** 31), max: 2 ** 31 - 1 } as const;
const ENTITY_RANGE = { ...INT_RANGE, min: 0 };

function numberRow(storage: Storage, range: NumberRange): KeyTypeRow {
  return {
    storage,
    bytes: storage === Storage.Double ? 8 : 4,
    expression: 'number',
    range,
    zero: () => 0,
    fits: (value) => typeof value === 'number',
    describe: () => 'a number',
  };
}

function vectorRow(axes: 2 | 3, described: string): KeyTypeRow {
  return {
    storage: axes === 2 ? Storage.Vec2 : Storage.Vec3,
    bytes: axes * 8,
    expression: `vec${axes}`,
    axes,
    zero: () => new Array<number>(axes).fill(0),
    fits: (value) =>
      Array.isArray(value) &&
      value.length === axes &&
      value.every((part) => typeof part === 'number'),
    describe: () => described,
  };
}

const TEXT_ROW: KeyTypeRow = {
  storage: Storage.Text,
  bytes: 4,
  expression: 'string',
  zero: () => '',
  fits: (value) => typeof value === 'string',
  describe: () => 'text',
};

const ENUM_ROW: KeyTypeRow = {
  since: 2,
  needsOf: true,
  storage: Storage.Option,
  bytes: 4,
  expression: 'enum',
  zero: (typed) => typed.enum?.options[0] ?? '',
  fits: (value, typed) =>
    typeof value === 'string' && (typed.enum?.options.includes(value) ?? true),
  describe: (typed) =>
    typed.enum ? `one of ${typed.enum.options.join(', ')}` : "an option's name",
};

const LIST_ROW: KeyTypeRow = {
  since: 2,
  needsOf: true,
  storage: Storage.List,
  bytes: 8,
  expression: 'list',
  zero: () => [],
  fits: (value, typed) =>
    Array.isArray(value) &&
    value.length <= MAX_ITEMS &&
    value.findIndex((item) => !isItem(item, typed)) < 0,
  describe: (typed) =>
    `a list of up to ${MAX_ITEMS} items${typed.item ? `, each ${TABLE[typed.item].describe(typed)}` : ''}`,
};

function isItem(value: unknown, list: Details): boolean {
  if (list.item) return TABLE[list.item].fits(value, list);
  return value === null || typeOfValue(value) !== undefined;
}

const TABLE: Readonly<Record<KeyType, KeyTypeRow>> = {
  bool: {
    storage: Storage.Bool,
    bytes: 1,
    expression: 'bool',
    zero: () => false,
    fits: (value) => typeof value === 'boolean',
    describe: () => 'true or false',
  },
  int: numberRow(Storage.Int, INT_RANGE),
  float: numberRow(Storage.Float, { min: -3.4028235e38, max: 3.4028235e38 }),
  double: numberRow(Storage.Double, {}),
  string: TEXT_ROW,
  vec2: vectorRow(2, 'two numbers, like [1, 2]'),
  vec3: vectorRow(3, 'three numbers, like [1, 2, 3]'),
  entity: {
    storage: Storage.Entity,
    bytes: 4,
    expression: 'entity',
    range: ENTITY_RANGE,
    zero: () => null,
    fits: (value) =>
      value === null || (typeof value === 'number' && value >= 0 && (value | 0) === value),
    describe: () => 'an entity',
  },
  enum: ENUM_ROW,
  list: LIST_ROW,
  tree: { ...TEXT_ROW, since: 2, describe: () => "a tree's path" },
};

export const KEY_TYPES = Object.keys(TABLE) as readonly KeyType[];

/** Types that are held alike take the same values. */
const FITS_BY_STORAGE: KeyTypeRow['fits'][] = [];
for (const { storage, fits } of Object.values(TABLE)) FITS_BY_STORAGE[storage] = fits;

export const NUMBER_TYPES = /* @__PURE__ */ KEY_TYPES.filter(isNumberType);

export const VECTOR_TYPES = KEY_TYPES.filter(isVectorType);

/** Key types that name a spot in the world. */
export const PLACE_TYPES: readonly KeyType[] = [...VECTOR_TYPES, 'entity'];

/** Where an entity is held as a plain number, this stands for none. */
export const NO_ENTITY = -1;

export type VectorType = `vec${2 | 3}`;

/** The facts about a type that need no function of their own. */
export function aboutType(type: KeyType): Omit<KeyTypeRow, 'zero' | 'fits' | 'describe'> {
  return TABLE[type];
}

export function isKeyType(name: unknown): name is KeyType {
  return typeof name === 'string' && Object.hasOwn(TABLE, name);
}

/** How many numbers a vector has. Nothing for any other type. */
export function axesOf(type: string | undefined): 2 | 3 | undefined {
  return isKeyType(type) ? TABLE[type].axes : undefined;
}

export function isVectorType(type: string | undefined): type is VectorType {
  return axesOf(type) !== undefined;
}

export function vectorType(axes: 2 | 3): VectorType {
  return axes === 2 ? 'vec2' : 'vec3';
}

export function isNumberType(type: KeyType): boolean {
  return TABLE[type].expression === 'number';
}

/** Whether `<` and its like apply. Options are ordered as they are listed. */
export function isOrdered(type: KeyType): boolean {
  return isNumberType(type) || type === 'enum';
}

export function expressionTypeOf(type: KeyType): ExpressionType {
  return TABLE[type].expression;
}

/** Whether its values are held as text. An option is held as its number. */
export function holdsText(type: KeyType | undefined): boolean {
  return type === 'string' || type === 'tree';
}

/** Whether a key of this type may stand where these are asked for. A tree's path is a string to every node. */
export function isAccepted(type: KeyType, accepts: readonly KeyType[] | undefined): boolean {
  if (!accepts?.length || accepts.includes(type)) return true;
  return type === 'tree' && accepts.includes('string');
}

const nameOf = (type: TypeOrName) => (typeof type === 'string' ? type : type.type);
const detailsOf = (type: TypeOrName) => (typeof type === 'string' ? NO_DETAILS : type);

/** The type alone, with no member that it does not need. */
export function typedOf(given: TypeOrName): Typed {
  const { item, enum: options } = detailsOf(given);
  return { type: nameOf(given), ...(item && { item }), ...(options && { enum: options }) };
}

/** The type's name where that says all, and else `typedOf`. */
export function briefType(typed: Typed): TypeOrName {
  return TABLE[typed.type].needsOf ? typedOf(typed) : typed.type;
}

export function giveType(key: Key, type: TypeOrName): void {
  key.type = nameOf(type);
  key.storage = TABLE[key.type].storage;
  key.item = detailsOf(type).item;
  key.enum = detailsOf(type).enum;
}

/** The type of a list's items. */
export function itemTypeOf(list: Details): Typed {
  return typedOf({ type: list.item ?? 'double', enum: list.enum });
}

/** Whether one key can stand for the other, byte for byte. It allocates nothing. */
export function sameType(a: Partial<Typed>, b: Partial<Typed>): boolean {
  if (a.type !== b.type && !(holdsText(a.type) && holdsText(b.type))) return false;
  if (a.item !== b.item && !(holdsText(a.item) && holdsText(b.item))) return false;
  if (!a.enum || !b.enum || a.enum === b.enum) return a.enum === b.enum;
  const ours = a.enum.options;
  const theirs = b.enum.options;
  if (a.enum.name !== b.enum.name || ours.length !== theirs.length) return false;
  for (let i = 0; i < ours.length; i++) if (ours[i] !== theirs[i]) return false;
  return true;
}

/** Whether an expression can compare the two, or write one to the other: as `sameType`, but any numbers. */
export function areAlike(a: Typed, b: Typed): boolean {
  return sameType(a, b) || (isNumberType(a.type) && isNumberType(b.type));
}

/** A type as messages and menus name it: `float`, `Alert`, `list of vec2`. */
export function typeLabel(type: TypeOrName): string {
  const { item, enum: options } = detailsOf(type);
  return item ? `list of ${options?.name ?? item}` : (options?.name ?? nameOf(type));
}

/** What an unset key reads as. */
export function zeroOf(type: TypeOrName): Value {
  return TABLE[nameOf(type)].zero(detailsOf(type));
}

export function fitsType(value: unknown, type: TypeOrName): value is Value {
  return TABLE[nameOf(type)].fits(value, detailsOf(type));
}

/** `fitsType` for a key that `giveType` has typed. It is quicker, for a game's every write. */
export function fitsKey(value: unknown, key: Key): value is Value {
  return FITS_BY_STORAGE[key.storage!]!(value, key);
}

/** Completes "must be ..." in a message. */
export function describeType(type: TypeOrName): string {
  return TABLE[nameOf(type)].describe(detailsOf(type));
}

const INFERRED: readonly KeyType[] = ['bool', 'double', 'string', ...VECTOR_TYPES];

/** The type of an undeclared key that is first given this value, if any type holds it. */
export function typeOfValue(value: unknown): KeyType | undefined {
  return INFERRED.find((type) => fitsType(value, type));
}

/** The entities that a key's value names. */
export function entitiesIn(key: Partial<Typed> | undefined, value: Value | undefined): number[] {
  if ((key?.item ?? key?.type) !== 'entity') return [];
  return [value].flat().filter((entity) => typeof entity === 'number');
}

/** For an entity that a game hands in. */
export function requireEntity(entity: number): void {
  if (entity >= 0 && (entity | 0) === entity) return;
  throw new RangeError(`An entity is a whole number from 0 to 2147483647, not ${entity}.`);
}

// The same types as a designer types and reads them, in a table that a game does not ship.

interface WordsRow {
  /** What it holds, for a menu of types. */
  readonly holds: string;
  /** An expression of this type, for a field to start with. An enum and a list have none. */
  readonly example: string;
  parse(text: string, typed: Typed): Parsed<Value>;
  /** Text that `parse` reads back. */
  print(value: Value, typed: Typed): string;
}

function numberWords(type: KeyType, holds: string): WordsRow {
  const parse = (text: string) => parseNumber(text, aboutType(type).range);
  return { holds, example: '0', parse, print: String };
}

function vectorWords(axes: 2 | 3): WordsRow {
  return {
    holds: ['x', 'y', 'z'].slice(0, axes).join(', '),
    example: `vec${axes}(${new Array(axes).fill(0).join(', ')})`,
    parse: (text) => parseVector(text, axes),
    print: (value) => (value as readonly number[]).join(', '),
  };
}

function textWords(holds: string): WordsRow {
  return { holds, example: '""', parse: (value) => ({ value }), print: String };
}

/** An item of a typed list: text in quotes, a vector in brackets, or all up to the next comma. */
const LISTED_ITEM = /\s*("(?:[^"\\]|\\.)*"|\([^()]*\)|\[[^[\]]*\]|[^,]*[^,\s])\s*(?:,|$)/gy;

function unquoted(text: string): string {
  try {
    return text.startsWith('"') ? (JSON.parse(text) as string) : text;
  } catch {
    return text;
  }
}

const wordsTable = (): Readonly<Record<KeyType, WordsRow>> => ({
  bool: {
    holds: 'true or false',
    example: 'true',
    parse(text) {
      const at = ['false', 'true', '0', '1'].indexOf(text.trim().toLowerCase());
      return at < 0 ? { fault: 'Write true or false.' } : { value: at % 2 === 1 };
    },
    print: String,
  },
  int: numberWords('int', 'whole number'),
  float: {
    ...numberWords('float', '32-bit number'),
    print: (value) => printFloat(value as number),
  },
  double: numberWords('double', '64-bit number'),
  string: textWords('text'),
  vec2: vectorWords(2),
  vec3: vectorWords(3),
  entity: {
    holds: 'thing in the scene',
    example: 'self',
    parse: (text) =>
      text.trim().toLowerCase() === 'none'
        ? { value: null }
        : parseNumber(text, aboutType('entity').range),
    print: (value) => String((value as number | null) ?? 'none'),
  },
  enum: {
    holds: 'one of some options',
    example: '',
    parse(text, typed) {
      const options = typed.enum?.options ?? [text];
      const folded = text.trim().toLowerCase();
      const value = options.includes(text)
        ? text
        : options.find((it) => it.toLowerCase() === folded);
      return value === undefined ? { fault: `Write one of ${options.join(', ')}.` } : { value };
    },
    print: String,
  },
  list: {
    holds: `up to ${MAX_ITEMS} items`,
    example: '',
    parse(text, typed) {
      // The brackets around the whole go, unless they are those of a first and a last vector.
      const inside = text.trim().replace(/^(?!\[[^[\]"]*\]\s*,)\[(.*)\]$/s, '$1');
      const found = [...inside.matchAll(LISTED_ITEM)];
      if (found.map(([whole]) => whole).join('').length < inside.trimEnd().length)
        return { fault: 'Put one comma between each two items.' };
      if (found.length > MAX_ITEMS) return { fault: `A list holds at most ${MAX_ITEMS} items.` };
      const row = WORDS[typed.item ?? 'string'];
      return allParsed(found.map(([, item]) => row.parse(unquoted(item!), typed))) as Parsed<Value>;
    },
    print(value, typed) {
      const items = (value as readonly Item[]).map((item) => {
        const text = formatValue(item, typed.item);
        if (Array.isArray(item)) return `(${text})`;
        const isPlain = typed.item === 'enum' && /^\w+$/.test(text);
        return typeof item === 'string' && !isPlain ? JSON.stringify(text) : text;
      });
      return `[${items.join(', ')}]`;
    },
  },
  tree: textWords("a tree's path"),
});

/** Made by a pure call, so that a game's bundler drops it. */
const WORDS = /* @__PURE__ */ wordsTable();

export function wordsForType(type: KeyType): Pick<WordsRow, 'holds' | 'example'> {
  return WORDS[type];
}

/** What a designer means by this text. */
export function parseValue(text: string, type: TypeOrName): Parsed<Value> {
  const typed = typedOf(type);
  return WORDS[typed.type].parse(text, typed);
}

/** Text that `parseValue` reads back. A value that does not fit `type` is shown as what it is. */
export function formatValue(value: Value, type?: TypeOrName): string {
  const found = typeOfValue(value) ?? (Array.isArray(value) ? 'list' : 'entity');
  const typed = typedOf(type && fitsType(value, type) ? type : found);
  return WORDS[typed.type].print(value, typed);
}
