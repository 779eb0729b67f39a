import type { Signatures } from '../../document/signature';
import { sameValue } from '../../document/same-value';
import { branchesOf, nodesOf, type TreeDocument } from '../../document/tree';
import {
  isVectorType,
  typeOfValue,
  zeroOf,
  type KeyType,
  type Value,
} from '../../expression/values';
import { counted } from '../../nodes/wording';
import { patched } from '../edit/rewrite';
import { amend } from './declarations';
import { mapNodes } from './map-nodes';
import { formatValue, INT_RANGE, parseValue } from './value-text';

/** The nearest value of another type, or nothing when it has none. */
export function convertValue(value: unknown, type: KeyType): Value | undefined {
  if (type === 'entity' || typeOfValue(value) === undefined) return undefined;
  if (Array.isArray(value) && isVectorType(type)) {
    return (zeroOf(type) as number[]).map((_, axis) => Number(value[axis] ?? 0));
  }
  if (typeof value === 'number' && type === 'bool') return value !== 0;
  if (typeof value === 'number' && type === 'int') {
    return Math.min(Math.max(Math.trunc(value), INT_RANGE.min), INT_RANGE.max) + 0;
  }
  const plain = typeof value === 'boolean' && type !== 'bool' && type !== 'string' ? +value : value;
  return parseValue(formatValue(plain as Value), type).value;
}

/**
 * Gives a key another type, and converts its starting value and the literals that nodes set it to
 * or compare it with. A literal with no counterpart is kept, for the compiler to point at.
 */
export function retypeKey(
  tree: TreeDocument,
  name: string,
  type: KeyType,
  signatures: Signatures,
): TreeDocument {
  const key = tree.keys.find((each) => each.name === name);
  if (!key || key.type === type) return tree;
  // A key that started set still does, since `isSet` tests depend on it.
  const startsSet = key.value !== undefined && type !== 'entity';
  const value = startsSet ? (convertValue(key.value, type) ?? zeroOf(type)) : undefined;
  return mapNodes(amend(tree, 'key', name, { type, value }), (node) => {
    let params = node.params;
    if (!params) return node;
    for (const [param, spec] of Object.entries(signatures.get(node.type)?.params ?? {})) {
      if (spec.type !== 'value' || params[spec.of] !== name) continue;
      params = patched(params, { [param]: convertValue(params[param], type) ?? params[param] });
    }
    return params === node.params ? node : { ...node, params };
  });
}

/** Whether a converted value says something else than it did: 2.7 as 2 does, and 3 as "3" does not. */
export function isAltered(before: unknown, after: unknown): boolean {
  const type = typeOfValue(before);
  if (sameValue(before, after)) return false;
  return !type || !sameValue(before, convertValue(after, type === 'int' ? 'double' : type));
}

/** What `retypeKey` could not carry over from `before` to `after`, in sentences; else nothing. */
export function retypingLosses(
  before: TreeDocument,
  after: TreeDocument,
  name: string,
): string | undefined {
  const [old, key] = [before, after].map(({ keys }) => keys.find((each) => each.name === name));
  const shown = (value: Value) => (typeof value === 'string' ? `“${value}”` : formatValue(value));
  const sentences: string[] = [];
  if (old?.value !== undefined && isAltered(old.value, key?.value)) {
    const start = key?.value === undefined ? 'unset' : `as ${shown(key.value)}`;
    sentences.push(`“${name}” started as ${shown(old.value)}, and now starts ${start}.`);
  }
  const nodes = [...nodesOf(branchesOf(after))];
  const altered = [...nodesOf(branchesOf(before))].filter(({ params = {} }, at) =>
    Object.entries(params).some(([param, value]) => isAltered(value, nodes[at]!.params![param])),
  );
  if (altered.length > 0)
    sentences.push(`The value for “${name}” changed in ${counted(altered.length, 'node')}.`);
  return sentences.join(' ') || undefined;
}
