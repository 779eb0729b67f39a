import { numberFault, type NumberSpec } from '../signature';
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
    | ({ readonly is: 'number' } & Omit<NumberSpec, 'type' | 'default'>)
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
}

export const TEXT: Shape = { is: 'text' };
export const BOOL: Shape = { is: 'bool' };
export const PATH: Shape = { is: 'path' };
export const NUMBER: Shape = { is: 'number' };
export const ANY: Shape = { is: 'any' };
/** An object with a `comment` member takes in the JSON comments that stand in or before it. */
export const COMMENT: Shape = { is: 'text', implied: '' };

export const choice = (...options: string[]): Shape => ({ is: 'choice', options });
export const vector = (...sizes: number[]): Shape => ({ is: 'vector', sizes });
export const list = (of: Shape): Shape => ({ is: 'list', of });
export const map = (of: Shape): Shape => ({ is: 'map', of });
export const object = (members: Members): Shape => ({ is: 'object', members });
export const either = (...shapes: Shape[]): Shape => ({ is: 'either', shapes });
export const required = (shape: Shape): Shape => ({ ...shape, required: true });
export const orElse = (shape: Shape, value: unknown): Shape => ({ ...shape, default: value });
export const implied = (shape: Shape, value: unknown): Shape => ({ ...shape, implied: value });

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
      return typeof value === 'number' && !numberFault(shape as object as NumberSpec, value);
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
