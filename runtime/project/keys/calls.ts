import { isObject } from '../../document/json/shape';
import { defaultOf, type NodeSignature, type ParamSpec } from '../../document/signature';
import { traitsOf } from '../../document/traits';
import type { TreeNode } from '../../document/tree';

/** The name of a node type's first parameter of some type. */
export function paramOfType(signature: NodeSignature, type: ParamSpec['type']): string | undefined {
  return Object.keys(signature.params).find((name) => signature.params[name]!.type === type);
}

/** The path of the tree that a node calls, or of its script. A team's tree parameter is no call. */
export function fileOf(
  node: TreeNode,
  signature: NodeSignature,
  type: 'tree' | 'script',
): string | undefined {
  if (type === 'tree' && !traitsOf(signature).calls) return undefined;
  const param = paramOfType(signature, type);
  const path = param && (node.params?.[param] ?? defaultOf(signature.params[param]!));
  return typeof path === 'string' && path !== '' ? path : undefined;
}

/** What a subtree call says about the called tree's keys, in its mapping or its values. */
export function entriesOf(
  node: TreeNode,
  signature: NodeSignature,
  type: 'keyMap' | 'keyValues',
): ReadonlyMap<string, unknown> {
  const param = paramOfType(signature, type);
  const entries = param && node.params?.[param];
  return new Map(isObject(entries) ? Object.entries(entries) : []);
}
