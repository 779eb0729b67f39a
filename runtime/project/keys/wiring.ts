import { seenBy } from '../../document/seen';
import type { NodeSignature } from '../../document/signature';
import type { TreeDocument, TreeNode } from '../../document/tree';
import { typedOf, type KeyType, type Typed, type Value } from '../../expression/values';
import { withParams } from '../edit/rewrite';
import { updateNodes } from '../edit/update';
import { entriesOf, fileOf, paramOfType } from './calls';
import { keysOfTree, type Surroundings } from './uses';

/** What one call does with one key of its subtree. With neither member it leaves the key alone. */
export interface Wiring {
  readonly name: string;
  readonly type?: KeyType;
  /** Its type in full, if the subtree declares it. */
  readonly declared?: Typed;
  readonly local?: boolean;
  /** The key set from which the subtree has it. */
  readonly set?: string;
  /** The starting value that the subtree declares for it. */
  readonly ownValue?: Value;
  /** The call names it, but the subtree has no such key. */
  readonly stale?: boolean;
  /** The caller's key that it stands for. */
  readonly mappedTo?: string;
  /** The value with which it starts, private to the call. */
  readonly value?: unknown;
}

export function wiringsOf(node: TreeNode, surroundings: Surroundings): Wiring[] {
  const signature = surroundings.signatures.get(node.type);
  if (!signature) return [];
  const path = fileOf(node, signature, 'tree');
  const keys = path === undefined ? [] : keysOfTree(path, surroundings);
  const mapped = entriesOf(node, signature, 'keyMap');
  const given = entriesOf(node, signature, 'keyValues');
  const stale = [...new Set([...mapped.keys(), ...given.keys()])]
    .filter((name) => !keys.some((key) => key.name === name))
    .map((name) => ({ name, stale: true }));
  const called = path === undefined ? undefined : surroundings.treeAt?.(path);
  const seen = called && seenBy(called, surroundings.keySetAt);
  const known = keys.map(({ name, type, local }) => {
    const key = seen?.keys.find((each) => each.name === name);
    const set = seen?.sets.find((file) => file === key?.file);
    return { name, type, local, set, declared: key && typedOf(key), ownValue: key?.value };
  });
  return [...known, ...stale].map((key) => ({
    ...key,
    mappedTo: mapped.has(key.name) ? String(mapped.get(key.name)) : undefined,
    value: given.get(key.name),
  }));
}

type Wire = Pick<Wiring, 'mappedTo' | 'value'>;

/** Mapping a key takes its value away, and the other way round. */
function wired(node: TreeNode, signature: NodeSignature, name: string, wire: Wire): TreeNode {
  const patch: Record<string, unknown> = {};
  for (const type of ['keyMap', 'keyValues'] as const) {
    const param = paramOfType(signature, type);
    const entries = new Map(entriesOf(node, signature, type));
    const entry = type === 'keyMap' ? wire.mappedTo : wire.value;
    if (param === undefined || entries.get(name) === entry) continue;
    if (entry === undefined) entries.delete(name);
    else entries.set(name, entry);
    patch[param] = entries.size > 0 ? Object.fromEntries(entries) : undefined;
  }
  return withParams(node, patch);
}

export function setWiring(
  tree: TreeDocument,
  id: string,
  signature: NodeSignature,
  name: string,
  wire: Wire,
): TreeDocument {
  return updateNodes(tree, [id], (node) => wired(node, signature, name, wire));
}
