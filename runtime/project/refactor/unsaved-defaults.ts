import { own } from '../../document/json/shape';
import { sameValue } from '../../document/same-value';
import { defaultOf, type ParamSpec, type Signatures } from '../../document/signature';
import type { TreeDocument } from '../../document/tree';
import { writeTree } from '../../document/tree-file';
import { withParams } from '../edit/rewrite';
import { mapNodes } from '../keys/map-nodes';

/**
 * The text of a tree that means the same under two versions of the node types, as when a file of
 * them has unsaved edits. Where the versions disagree on a default, each node's value is written out.
 */
export function writeTreeUnder(tree: TreeDocument, types: Signatures, others: Signatures): string {
  const disputed = new Map<string, Record<string, unknown>>();
  const undefaulted = new Map(types);
  for (const [type, signature] of types) {
    const params = { ...signature.params };
    for (const [name, spec] of Object.entries(params)) {
      const other = own(others.get(type)?.params ?? {}, name);
      if (!other || sameValue(defaultOf(spec), defaultOf(other))) continue;
      disputed.set(type, { ...disputed.get(type), [name]: defaultOf(spec) });
      params[name] = { ...spec, default: undefined } as ParamSpec;
      undefaulted.set(type, { ...signature, params });
    }
  }
  if (disputed.size === 0) return writeTree(tree, types);
  const spelledOut = mapNodes(tree, (node) =>
    disputed.has(node.type)
      ? withParams(node, { ...disputed.get(node.type), ...node.params })
      : node,
  );
  return writeTree(spelledOut, undefaulted);
}
