import { numberFault, type NumberRange } from '../../expression/numbers';
import { respell } from '../spelling';
import { spellingOf } from './kept-number';

export type JsonPath = readonly (string | number)[];
export type JsonObject = Readonly<Record<string, unknown>>;

/**
 * What a JSON value must look like. One shape drives a file's strict check, its forgiving reading,
 * its canonical writing and its JSON Schema.
 */
export type Shape = MemberRules &
  (
    | { readonly is: 'text' | 'bool' }
    /** Text that names a project file. */
    | { readonly is: 'path' }
    | ({ readonly is: 'number' } & NumberRange)
    | { readonly is: 'choice'; readonly options: readonly string[] }
    /** A list of numbers, of one of these lengths. */
    | { readonly is: 'vector'; readonly sizes: readonly number[] }
    | { readonly is: 'list'; readonly of: Shape }
    /**
     * An object with any member names. `sorted` is for one whose order means nothing. For one whose
     * order matters, `orderIn` names the member beside it that holds it: see `member-order.ts`.
     */
    | {
        readonly is: 'map';
        readonly of: Shape;
        readonly sorted?: boolean;
        readonly orderIn?: string;
      }
    /** Members are written in this order, on one line if `inline`. Others are kept. */
    | { readonly is: 'object'; readonly members: Members; readonly inline?: boolean }
    | { readonly is: 'either'; readonly shapes: readonly Shape[] }
    /** Loads like `loads` (as anything, without one), but is read and written as `meant` says. */
    | { readonly is: 'any'; readonly meant?: Meaning; readonly loads?: Shape }
  );

export type Members = Readonly<Record<string, Shape>>;

/** Given the object that holds the value and the whole file, neither of them checked yet. */
export type Meaning = (holder: JsonObject, top: JsonObject) => Shape | undefined;

/** These apply where the shape is that of an object's member. */
interface MemberRules {
  readonly required?: boolean;
  /** Filled in on loading, and left out on writing. */
  readonly default?: unknown;
  /** Left out on writing, but not filled in on loading. */
  readonly implied?: unknown;
  /** The version of the format that added it, or that added this value. It applies to any shape. */
  readonly since?: number | ((value: never) => number | undefined);
}

/**
 * A shape whose values load as exactly `T`. The members that start with `~` exist for the type
 * check alone: see `shape.test-d.ts` for what it refuses.
 */
export type ShapeOf<T> = Shape & { readonly '~loads': (value: T) => T };
type ValueOf<S> = S extends { readonly '~loads': (value: infer T) => unknown } ? T : unknown;
/** Marks a member that every loaded document has. */
type Present = { readonly '~present': true };
type MaybeAbsent = { readonly '~present'?: undefined };

/** A shape for each member of `T`, and for no other. */
export type MembersOf<T> = {
  readonly [Name in keyof T]-?: ShapeOf<Exclude<T[Name], undefined>> &
    (object extends Pick<T, Name> ? MaybeAbsent : Present);
};

/* @__NO_SIDE_EFFECTS__ */
function typed<T>(shape: Shape) {
  return shape as ShapeOf<T>;
}

export const TEXT = typed<string>({ is: 'text' });
export const BOOL = typed<boolean>({ is: 'bool' });
export const PATH = typed<string>({ is: 'path' });
export const NUMBER = typed<number>({ is: 'number' });
export const ANY = typed<unknown>({ is: 'any' });
/** An object with a `comment` member takes in the JSON comments that stand in or before it. */
export const COMMENT = typed<string>({ is: 'text', implied: '' });

export const number = (bounds: NumberRange) => typed<number>({ is: 'number', ...bounds });
export const choice = <const Options extends readonly string[]>(...options: Options) =>
  typed<Options[number]>({ is: 'choice', options });
export const vector = <const Sizes extends readonly number[]>(...sizes: Sizes) =>
  typed<Sizes[number] extends 2 ? readonly [number, number] : readonly number[]>({
    is: 'vector',
    sizes,
  });
export const list = <S extends Shape>(of: S) => typed<readonly ValueOf<S>[]>({ is: 'list', of });
export const map = <S extends Shape>(of: S, order?: { sorted?: boolean; orderIn?: string }) =>
  typed<Readonly<Record<string, ValueOf<S>>>>({ is: 'map', of, ...order });
export const either = <Shapes extends readonly Shape[]>(...shapes: Shapes) =>
  typed<ValueOf<Shapes[number]>>({ is: 'either', shapes });

/** For members that are known only at run time, such as a node type's parameters. */
export const object = (members: Members): Shape => ({ is: 'object', members });
export const objectOf = <T>(members: MembersOf<NoInfer<T>>, style?: { inline: boolean }) =>
  typed<T>({ is: 'object', members, ...style });

/** Loads like `loads`, and is read and written as `meant` says. */
export const meaning = <S extends Shape>(loads: S, meant?: Meaning) =>
  typed<ValueOf<S>>({ is: 'any', loads, meant });
/** Loads as anything, though its type is `T`: a later check names what is wrong with it. */
export const checkedLater = <T>(meant?: Meaning) => typed<NoInfer<T>>({ is: 'any', meant });

export const required = <S extends Shape>(shape: S) =>
  ({ ...shape, required: true }) as S & Present;
export const orElse = <S extends Shape>(shape: S, value: ValueOf<S>) =>
  ({ ...shape, default: value }) as S & Present;
export const implied = <S extends Shape>(shape: S, value: ValueOf<S>): S => ({
  ...shape,
  implied: value,
});
/** Marks what a later version added: the whole shape, or those values for which `version` answers. */
export const since = <S extends Shape>(
  version: number | ((value: ValueOf<S>) => number | undefined) | undefined,
  shape: S,
): S => (version === undefined ? shape : { ...shape, since: version });
/** A member that a file may leave out, and that the format's own loader then works out. */
export const derived = <S extends Shape>(shape: S) => shape as S & Present;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !spellingOf(value);
}

/** Reads a member whose name comes from a file, and so may be `constructor` or `__proto__`. */
export function own<T>(holder: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(holder, name) ? holder[name] : undefined;
}

/** Whether the value itself is right, whatever it holds. */
export function fits(value: unknown, shape: Shape): boolean {
  switch (shape.is) {
    case 'text':
    case 'path':
      return typeof value === 'string';
    case 'bool':
      return typeof value === 'boolean';
    case 'number':
      return typeof value === 'number' && !numberFault(shape, value);
    case 'choice':
      return shape.options.includes(value as string);
    case 'vector':
      return (
        Array.isArray(value) && shape.sizes.includes(value.length) && value.every(Number.isFinite)
      );
    case 'list':
      return Array.isArray(value);
    case 'map':
    case 'object':
      return isObject(value);
    case 'either':
      return shape.shapes.some((option) => fits(value, option));
    case 'any':
      return !shape.loads || fits(value, shape.loads);
  }
}

/**
 * The first option that fits. Objects are told apart by their tag, which is a required choice, or
 * else by their required members. An unknown tag gives a shape that offers every option's tag.
 */
export function optionFor(value: unknown, options: readonly Shape[]): Shape | undefined {
  const fitting = options.filter((option) => fits(value, option));
  if (fitting.length < 2 || !isObject(value)) return fitting[0];
  const needs = fitting.map((option) =>
    Object.entries(option.is === 'object' ? option.members : {}).filter(([, it]) => it.required),
  );
  const complete = needs.findIndex((all) => all.every(([name, it]) => fits(own(value, name), it)));
  const tagName = needs[0]!.find(([, member]) => member.is === 'choice')?.[0];
  if (complete >= 0 || tagName === undefined) return fitting[Math.max(complete, 0)];

  const tags = needs.map((all) => {
    const tag = all.find(([name]) => name === tagName)?.[1];
    return tag?.is === 'choice' ? tag.options : [];
  });
  const given = own(value, tagName);
  const tagged = tags.findIndex((names) => typeof given === 'string' && respell(given, names));
  return fitting[tagged] ?? object({ [tagName]: required(choice(...tags.flat())) });
}

/** Completes "must be ...". */
export function describeShape(shape: Shape): string {
  switch (shape.is) {
    case 'text':
      return 'text in quotes';
    case 'path':
      return 'a path in quotes';
    case 'bool':
      return 'true or false';
    case 'number': {
      const { above, min, max } = shape;
      const bounds = Object.entries({ above, 'at least': min, 'at most': max })
        .filter(([, bound]) => bound !== undefined)
        .map(([words, bound]) => ` ${words} ${bound}`);
      return (shape.integer ? 'a whole number' : 'a number') + bounds.join(' and');
    }
    case 'choice':
      return `one of ${shape.options.map((option) => `"${option}"`).join(', ')}`;
    case 'vector':
      return `a list of ${shape.sizes.join(' or ')} numbers`;
    case 'list':
      return 'a list in [ ]';
    case 'map':
    case 'object':
      return 'an object in { }';
    case 'either':
      return [...new Set(shape.shapes.map(describeShape))].join(' or ');
    case 'any':
      return shape.loads ? describeShape(shape.loads) : 'a value';
  }
}
