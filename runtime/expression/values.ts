// The types of keys. Code that would compare a type's name asks this table instead.
import { parseNumber, parseVector, printFloat, type NumberRange, type Parsed } from './numbers';

export type KeyType = 'bool' | 'int' | 'float' | 'double' | 'string' | 'vec2' | 'vec3' | 'entity';

/** All numbers are one type in an expression. */
export type ExpressionType = Exclude<KeyType, 'int' | 'float' | 'double'> | 'number';

/** A key's value. Vectors are arrays; an entity is its number, and `null` is no entity. */
export type Value = boolean | number | string | readonly number[] | null;

/** A key as a compiled tree names it. */
export interface Key {
  readonly name: string;
  /** Missing for an undeclared key until some use implies a type. Only compiling assigns it. */
  type: KeyType | undefined;
}

interface KeyTypeRow {
  /** What it takes on a blackboard. */
  readonly bytes: number;
  readonly expression: ExpressionType;
  /** For a vector: how many numbers it has. */
  readonly axes?: 2 | 3;
  /** The numbers that may be typed for it. */
  readonly range?: NumberRange;
  /** What it holds, for a menu of types. */
  readonly holds: string;
  /** An expression of this type, for a field to start with. */
  readonly example: string;
  /** What an unset key reads as. */
  zero(): Value;
  fits(value: unknown): boolean;
  /** Completes "must be ..." in a message. */
  describe(): string;
  parse(text: string): Parsed<Value>;
  /** Text that `parse` reads back. */
  print(value: Value): string;
}

export const INT_RANGE = { integer: true, min: -(2 ** 31), max: 2 ** 31 - 1 } as const;
const ENTITY_RANGE = { ...INT_RANGE, min: 0 };

function numberRow(bytes: number, holds: string, range: NumberRange): KeyTypeRow {
  return {
    bytes,
    expression: 'number',
    range,
    holds,
    example: '0',
    zero: () => 0,
    fits: (value) => typeof value === 'number',
    describe: () => 'a number',
    parse: (text) => parseNumber(text, range),
    print: String,
  };
}

function vectorRow(axes: 2 | 3, described: string): KeyTypeRow {
  const zero = () => new Array<number>(axes).fill(0);
  return {
    bytes: axes * 8,
    expression: `vec${axes}`,
    axes,
    holds: ['x', 'y', 'z'].slice(0, axes).join(', '),
    example: `vec${axes}(${zero().join(', ')})`,
    zero,
    fits: (value) =>
      Array.isArray(value) &&
      value.length === axes &&
      value.every((part) => typeof part === 'number'),
    describe: () => described,
    parse: (text) => parseVector(text, axes),
    print: (value) => (value as readonly number[]).join(', '),
  };
}

const TABLE: Readonly<Record<KeyType, KeyTypeRow>> = {
  bool: {
    bytes: 1,
    expression: 'bool',
    holds: 'true or false',
    example: 'true',
    zero: () => false,
    fits: (value) => typeof value === 'boolean',
    describe: () => 'true or false',
    parse(text) {
      const at = ['false', 'true', '0', '1'].indexOf(text.trim().toLowerCase());
      return at < 0 ? { fault: 'Write true or false.' } : { value: at % 2 === 1 };
    },
    print: String,
  },
  int: numberRow(4, 'whole number', INT_RANGE),
  float: {
    ...numberRow(4, '32-bit number', { min: -3.4028235e38, max: 3.4028235e38 }),
    print: (value) => printFloat(value as number),
  },
  double: numberRow(8, '64-bit number', {}),
  string: {
    bytes: 4,
    expression: 'string',
    holds: 'text',
    example: '""',
    zero: () => '',
    fits: (value) => typeof value === 'string',
    describe: () => 'text',
    parse: (value) => ({ value }),
    print: String,
  },
  vec2: vectorRow(2, 'two numbers, like [1, 2]'),
  vec3: vectorRow(3, 'three numbers, like [1, 2, 3]'),
  entity: {
    bytes: 4,
    expression: 'entity',
    range: ENTITY_RANGE,
    holds: 'thing in the scene',
    example: 'self',
    zero: () => null,
    fits: (value) =>
      value === null || (typeof value === 'number' && value >= 0 && (value | 0) === value),
    describe: () => 'an entity',
    parse: (text) =>
      text.trim().toLowerCase() === 'none' ? { value: null } : parseNumber(text, ENTITY_RANGE),
    print: (value) => String((value as number | null) ?? 'none'),
  },
};

export const KEY_TYPES = Object.keys(TABLE) as readonly KeyType[];

export const NUMBER_TYPES = KEY_TYPES.filter(isNumberType);

export const VECTOR_TYPES = KEY_TYPES.filter(isVectorType);

/** Key types that name a spot in the world. */
export const PLACE_TYPES: readonly KeyType[] = [...VECTOR_TYPES, 'entity'];

/** Where an entity is held as a plain number, this stands for none. */
export const NO_ENTITY = -1;

export type VectorType = `vec${2 | 3}`;

/** The facts about a type that need no function of their own. */
export function aboutType(type: KeyType): Omit<KeyTypeRow, 'zero' | 'fits' | 'parse' | 'print'> {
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

export function expressionTypeOf(type: KeyType): ExpressionType {
  return TABLE[type].expression;
}

/** What an unset key reads as. */
export function zeroOf(type: KeyType): Value {
  return TABLE[type].zero();
}

export function fitsType(value: unknown, type: KeyType): value is Value {
  return TABLE[type].fits(value);
}

/** Completes "must be ..." in a message. */
export function describeType(type: KeyType): string {
  return TABLE[type].describe();
}

/** What a designer means by this text. */
export function parseValue(text: string, type: KeyType): Parsed<Value> {
  return TABLE[type].parse(text);
}

/** Text that `parseValue` reads back. A value that does not fit `type` is shown as what it is. */
export function formatValue(value: Value, type?: KeyType): string {
  const fitting = type && fitsType(value, type) ? type : (typeOfValue(value) ?? 'entity');
  return TABLE[fitting].print(value);
}

const INFERRED: readonly KeyType[] = ['bool', 'double', 'string', ...VECTOR_TYPES];

/** The type of an undeclared key that is first given this value, if any type holds it. */
export function typeOfValue(value: unknown): KeyType | undefined {
  return INFERRED.find((type) => fitsType(value, type));
}

/** For an entity that a game hands in. */
export function requireEntity(entity: number): void {
  if (entity >= 0 && (entity | 0) === entity) return;
  throw new RangeError(`An entity is a whole number from 0 to 2147483647, not ${entity}.`);
}
