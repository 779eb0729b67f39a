import { isObject } from '../../document/json/shape';
import { defaultOf, isBinding, type ParamSpec } from '../../document/signature';
import type { NodeSignature } from '../../document/signature';
import type { TreeNode } from '../../document/tree';
import { quoteName } from '../../expression/tokens';
import { namesIn, startsOfOthersKeys } from '../../expression/uses';
import type { KeyType } from '../../expression/values';

/** The three kinds of thing that a tree declares by name. */
export const NAME_KINDS = ['key', 'event', 'timestamp'] as const;

export type NameKind = (typeof NAME_KINDS)[number];

export type Access = 'read' | 'write' | 'both';

/** One appearance of a name. Events and timestamps count as read. */
export interface Mention {
  readonly of: NameKind;
  readonly name: string;
  readonly access: Access;
  /** The key type that this place suggests, if it suggests one. */
  readonly type?: KeyType;
  /** The key is read from another agent, by this name. */
  readonly isElsewhere?: boolean;
  /** It stands where `item` means a list's item, and no key. */
  readonly isPerItem?: boolean;
}

/**
 * Sees a mention and answers the name that should stand there. Finding and renaming are one walk,
 * so that they cannot disagree about what counts as a use.
 */
export type Visitor = (mention: Mention) => string;

export function joinAccess(a: Access | undefined, b: Access): Access {
  return a === undefined || a === b ? b : 'both';
}

/** Like `map`, but gives the very same list back when no item changed. */
export function mapShared<T>(list: readonly T[], change: (item: T) => T): readonly T[] {
  const mapped = list.map((item) => change(item));
  return mapped.every((item, i) => item === list[i]) ? list : mapped;
}

/** The same for a record, whose members keep their order. */
export function mapEntries<T>(
  record: Readonly<Record<string, T>>,
  change: (name: string, value: T) => readonly [string, T],
): Readonly<Record<string, T>> {
  const before = Object.entries(record);
  const after = before.map(([name, value]) => change(name, value));
  const same = after.every(([name, value], i) => name === before[i]![0] && value === before[i]![1]);
  return same ? record : Object.fromEntries(after);
}

export function visitExpression(source: string, visit: Visitor, perItem = false): string {
  let text = '';
  let copied = 0;
  const elsewhere = startsOfOthersKeys(source);
  for (const { of, name, start, end } of namesIn(source, perItem)) {
    const wanted = visit({
      of,
      name,
      access: 'read',
      ...(elsewhere.includes(start) && { isElsewhere: true }),
      ...(perItem && { isPerItem: true }),
    });
    if (wanted === name) continue;
    text += source.slice(copied, start) + quoteName(wanted);
    copied = end;
  }
  return text + source.slice(copied);
}

/**
 * Visits one node's own parameters, weight and scores, and not its attachments or children. Parameters are as written
 * in the file: one of the wrong shape mentions nothing and is kept.
 */
export function visitNode(node: TreeNode, signature: NodeSignature, visit: Visitor): TreeNode {
  let params = node.params;
  for (const [name, spec] of Object.entries(signature.params)) {
    const value = node.params?.[name] ?? defaultOf(spec);
    const visited = visitParam(spec, value, visit);
    if (visited !== value) params = { ...params, [name]: visited };
  }
  const next = params === node.params ? node : { ...node, params };
  return mapOdds(next, (spec, value) => visitParam(spec, value, visit));
}

const ODDS = [
  ['weight', { type: 'number' }],
  ['scores', { type: 'scores' }],
] as const;

/** Changes a node's weight and scores, which name keys just as parameters of these kinds do. */
export function mapOdds(
  node: TreeNode,
  change: (spec: ParamSpec, value: unknown, member: string) => unknown,
): TreeNode {
  for (const [member, spec] of ODDS) {
    const value = node[member] === undefined ? undefined : change(spec, node[member], member);
    if (value !== node[member]) node = { ...node, [member]: value };
  }
  return node;
}

/** Changes each expression that a parameter holds. */
export function mapExpressions(
  spec: ParamSpec,
  value: unknown,
  change: (source: string) => string,
): unknown {
  const expression = (text: unknown) => (typeof text === 'string' ? change(text) : text);
  if (spec.type === 'expression') return expression(value);
  const member = spec.type === 'scores' ? 'expression' : spec.type === 'transitions' && 'when';
  if (!member || !Array.isArray(value)) return value;
  return mapShared(value, (each) => visitMember(each, member, expression));
}

export function visitParam(spec: ParamSpec, given: unknown, visit: Visitor): unknown {
  const key = (name: unknown, access: Access, type?: KeyType) =>
    typeof name === 'string' && name !== '' ? visit({ of: 'key', name, access, type }) : name;
  const event = (name: unknown) =>
    typeof name === 'string' && name !== '' ? visit({ of: 'event', name, access: 'read' }) : name;
  const perItem = 'perItem' in spec && spec.perItem !== undefined;
  const value = mapExpressions(spec, given, (text) => visitExpression(text, visit, perItem));

  switch (spec.type) {
    case 'key':
      return key(value, spec.access, spec.accepts?.[0]);
    case 'keys':
      return Array.isArray(value) ? mapShared(value, (name) => key(name, 'read')) : value;
    case 'number':
    case 'quota':
    case 'value':
      return isBinding(value) ? visitMember(value, 'key', (k) => key(k, 'read', 'float')) : value;
    case 'event':
      return event(value);
    case 'keyMap':
      return isObject(value) ? mapEntries(value, (its, ours) => [its, key(ours, 'both')]) : value;
    case 'transitions':
      if (!Array.isArray(value)) return value;
      return mapShared(value, (each) => visitMember(each, 'on', event));
    default:
      return value;
  }
}

function visitMember(owner: unknown, member: string, change: (value: unknown) => unknown): unknown {
  if (!isObject(owner)) return owner;
  const value = change(owner[member]);
  return value === owner[member] ? owner : { ...owner, [member]: value };
}
