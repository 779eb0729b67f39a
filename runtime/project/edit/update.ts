import { sameValue } from '../../document/same-value';
import {
  isBinding,
  isDecoratorKind,
  numberFault,
  type NodeKind,
  type ParamSpec,
  type Signatures,
} from '../../document/signature';
import type { Params, TreeDocument, TreeNode } from '../../document/tree';
import { kindOf, placeOf } from './places';
import { patched, rewrite, withDetached, withParams } from './rewrite';

export type NodeDetails = Pick<
  TreeNode,
  'name' | 'comment' | 'disabled' | 'weight' | 'scores' | 'silence'
>;

/** Changes each of these nodes, decorators or services. `change` must keep the id. */
export function updateNodes(
  tree: TreeDocument,
  ids: Iterable<string>,
  change: (node: TreeNode) => TreeNode,
): TreeDocument {
  return rewrite(tree, ids, change);
}

/** Sets the parameters that are named; `undefined` removes one. */
export function setParams(tree: TreeDocument, ids: Iterable<string>, params: Params): TreeDocument {
  return rewrite(tree, ids, (node) => withParams(node, params));
}

/** Sets the details that are named. One that says nothing ("", false, a weight of 1) is removed. */
export function setDetails(
  tree: TreeDocument,
  ids: Iterable<string>,
  details: NodeDetails,
): TreeDocument {
  const patch = Object.fromEntries(
    Object.entries(details).map(([name, value]) => {
      const empty = Array.isArray(value) ? value.length === 0 : value === '' || value === false;
      return [name, empty || (name === 'weight' && value === 1) ? undefined : value];
    }),
  );
  return rewrite(tree, ids, (node) => patched(node, patch));
}

/** Composites and tasks can take each other's place, as can decorators and conditions. */
export function interchangeable(a: NodeKind, b: NodeKind): boolean {
  return isDecoratorKind(a) === isDecoratorKind(b) && (a === 'service') === (b === 'service');
}

/**
 * Keeps the id, details, rows and each parameter that fits the new type. The children of a node
 * that becomes a task are detached. Nodes that cannot take the type are left alone.
 */
export function changeType(
  tree: TreeDocument,
  types: Signatures,
  ids: Iterable<string>,
  type: string,
  preset: Params = {},
): TreeDocument {
  const signature = types.get(type);
  if (!signature) return tree;
  const orphans: TreeNode[] = [];
  const changed = rewrite(tree, ids, (node) => {
    const kind = kindOf(types, node, placeOf(tree, node.id)!.slot);
    if (!interchangeable(kind, signature.kind)) return node;
    if (node.type === type) return withParams(node, preset);
    const oldSpecs = types.get(node.type)?.params;
    const kept = Object.entries(node.params ?? {}).filter(
      ([name, value]) =>
        Object.hasOwn(signature.params, name) &&
        fits(value, oldSpecs?.[name], signature.params[name]!),
    );
    const children = signature.kind === 'task' ? undefined : node.children;
    if (!children) orphans.push(...(node.children ?? []));
    const bare = patched(node, { type, params: undefined, children });
    return withParams(bare, { ...Object.fromEntries(kept), ...preset });
  });
  return withDetached(changed, orphans);
}

function fits(value: unknown, from: ParamSpec | undefined, to: ParamSpec): boolean {
  if (from && from.type !== to.type) return false;
  if (to.type === 'choice') return to.options.includes(value as string);
  if (to.type === 'script') return from?.type !== 'script' || from.role === to.role;
  if (to.type === 'literal') return from?.type === to.type && sameValue(from.declared, to.declared);
  if (to.type === 'vector') return Array.isArray(value) && value.length === to.size;
  if (to.type !== 'number') return true;
  return isBinding(value) || (typeof value === 'number' && !numberFault(to, value));
}
