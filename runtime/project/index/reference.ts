import { isObject, type JsonPath } from '../../document/json/shape';
import { fileKind, normalisePath, type FileKind } from '../../document/paths';
import type { TreeNode } from '../../document/tree';
import { mapEntries, mapShared } from '../keys/mentions';

/**
 * What can be named from elsewhere. A `text` is a string in a script, which may name anything. Any text
 * that a key is given counts as an `option`, since another file may say the key's type: `EnumReach` knows.
 */
// prettier-ignore
export const SUBJECTS = [
  'file', 'key', 'event', 'timestamp', 'signal', 'type', 'text',
  'enum', 'option', 'preset', 'token', 'squad',
] as const;

export type Subject = (typeof SUBJECTS)[number];

/** Whether a string in a script, or in a parameter of an unknown type, may name one. */
export function mayBeText(of: Subject): boolean {
  return ['key', 'event', 'signal', 'option', 'token'].includes(of);
}

// prettier-ignore
export type Role =
  | 'declares' | 'reads' | 'writes' | 'reads and writes' | 'maps' | 'sends' | 'hears' | 'uses'
  | 'clears' | 'requires' | 'mentions';

/** A place in a file. */
export interface Spot {
  readonly node?: TreeNode;
  /** The way to a member, from the node or else from the top of the file. */
  readonly member?: JsonPath;
  /** What a designer calls the place, where it is not a node. */
  readonly label?: string;
  readonly line?: number;
  readonly column?: number;
  /** The line of a script. */
  readonly excerpt?: string;
}

export interface Reference extends Spot {
  readonly of: Subject;
  /** A file's is its normalised path. */
  readonly name: string;
  readonly role: Role;
  /** For a key that is not the file's own: the tree, or the scenario's entity, that has it. */
  readonly tree?: string;
  readonly entity?: string | number;
  /** For a key: it is on another entity's blackboard. */
  readonly isElsewhere?: boolean;
  /** For a key: it stands where `item` means a list's item. */
  readonly isPerItem?: boolean;
  /** For an option: its enum where that is spelled, or else the key that is given it. */
  readonly enum?: string;
  readonly key?: string;
  /** For a script's `require`: its argument. */
  readonly required?: string;
}

/**
 * Sees a reference, and may answer what should stand there instead. Finding and changing are one
 * walk, so that they cannot disagree about what counts as a use.
 */
export type Visit = (reference: Reference) => string | undefined;

/** Visits a member that holds a path. */
export function visitPath<T>(
  written: T,
  spot: Spot,
  visit: Visit,
  role: Role = 'uses',
): T | string {
  const name = typeof written === 'string' && normalisePath(written);
  return (name && visit({ ...spot, of: 'file', name, role })) || written;
}

const MAY_HOLD_PATH = /\.(?:json|lua)\b/i;
const NAMED_BY_VALUE: readonly (FileKind | undefined)[] = ['tree', 'script'];

/** Visits the paths among plain values and in expressions, such as a Dynamic Subtree reads. */
export function visitLoosePaths<T>(value: T, spot: Spot, visit: Visit): T {
  const inner = (each: unknown) => visitLoosePaths(each, spot, visit);
  if (Array.isArray(value)) return mapShared(value, inner) as T;
  if (isObject(value)) return mapEntries(value, (name, each) => [name, inner(each)]) as T;
  if (typeof value !== 'string' || !MAY_HOLD_PATH.test(value)) return value;
  const path = (text: string) =>
    NAMED_BY_VALUE.includes(fileKind(text)) ? visitPath(text, spot, visit, 'mentions') : text;
  if (fileKind(value)) return path(value) as T;
  return value.replace(/"([^"\\]*)"/g, (_, text: string) => `"${path(text)}"`) as T;
}

/** Visits a member that holds a name, or a list of names. */
export function visitNames<T>(value: T, reference: Omit<Reference, 'name'>, visit: Visit): T {
  if (Array.isArray(value)) return mapShared(value, (it) => visitNames(it, reference, visit)) as T;
  if (typeof value !== 'string' || value === '') return value;
  return (visit({ ...reference, name: value }) ?? value) as T;
}

/** Visits a value that a key is given or compared with, in which text may be an option or a path. */
export function visitValue<T>(
  value: T,
  place: Omit<Reference, 'of' | 'name'> & { readonly key: string },
  visit: Visit,
): T {
  const { key, tree, entity, role, ...spot } = place;
  return visitLoosePaths(visitNames(value, { ...place, of: 'option' }, visit), spot, visit);
}

/** The same object when the member already holds that value. */
export function withMember<T extends object, K extends keyof T>(owner: T, name: K, value: T[K]): T {
  return owner[name] === value ? owner : { ...owner, [name]: value };
}

/** Changes the items of a list member, if it is there. Whatever did not change stays shared. */
export function mapMember<
  K extends string,
  T extends Readonly<Partial<Record<K, readonly unknown[]>>>,
>(
  owner: T,
  name: K,
  change: (item: NonNullable<T[K]>[number], member: JsonPath) => NonNullable<T[K]>[number],
): T {
  let index = 0;
  const items = owner[name];
  const list = items && mapShared(items, (item) => change(item, [name, index++]));
  return withMember(owner, name, list as T[K]);
}
