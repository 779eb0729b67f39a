import { MAX_LEVELS } from '../../document/limits';
import type { Signatures } from '../../document/signature';
import {
  nodesOf,
  ROOT_ID,
  type Point,
  type TreeDocument,
  type TreeNode,
} from '../../document/tree';
import { ancestorsOf, childrenOf, findNode, isDecorator, kindOf, placeOf, topmost } from './places';
import {
  patched,
  forgetPositions,
  inPlaceOf,
  rewrite,
  setChildren,
  setPositions,
  withDetached,
  withList,
  withoutOdds,
  withTransitionsWritten,
} from './rewrite';

/** Puts a new node on the canvas, linked to nothing. */
export function addNode(tree: TreeDocument, node: TreeNode, at?: Point): TreeDocument {
  return setPositions(withDetached(tree, [node]), [[node.id, at]]);
}

/** How many children a node or the Root may have. */
export function capacityOf(tree: TreeDocument, types: Signatures, id: string): number {
  if (id === ROOT_ID) return 1;
  const place = placeOf(tree, id);
  if (place?.slot !== 'children') return 0;
  if (isDecorator(types, place.node)) return 1;
  return kindOf(types, place.node) === 'composite' ? Infinity : 0;
}

/** Why `child` cannot go under `parent`, as a sentence; nothing when it can. */
export function linkFault(
  tree: TreeDocument,
  types: Signatures,
  parent: string,
  child: string,
): string | undefined {
  if (child === ROOT_ID) return 'The Root is the top of the tree, so it cannot have a parent.';
  const place = placeOf(tree, child);
  if (place?.slot !== 'children') return 'Only a node can be linked.';
  if (parent === child) return 'That would make a loop: a node cannot be its own child.';
  const above = ancestorsOf(tree, parent);
  if (above.includes(child))
    return 'That would make a loop: a node cannot go under its own branch.';
  if (capacityOf(tree, types, parent) === 0) return 'A task cannot have children.';
  return depthFault((parent === ROOT_ID ? 0 : above.length + 1) + levelsOf(place.node));
}

export function depthFault(levels: number): string | undefined {
  return levels > MAX_LEVELS ? `A tree cannot be more than ${MAX_LEVELS} levels deep.` : undefined;
}

export function levelsOf(node: TreeNode): number {
  return 1 + (node.children ?? []).reduce((most, child) => Math.max(most, levelsOf(child)), 0);
}

/**
 * Makes `child` the child at `index` (the last, by default), taking it from its old parent. The old
 * child of the Root or of a decorator is detached. A link with a fault changes nothing.
 */
export function link(
  tree: TreeDocument,
  types: Signatures,
  parent: string,
  child: string,
  index = Infinity,
): TreeDocument {
  if (linkFault(tree, types, parent, child)) return tree;
  const place = placeOf(tree, child)!;
  if (place.parent === parent) return reorder(tree, child, index);
  const without = rewrite(tree, [child], () => undefined);
  const siblings = childrenOf(without, parent);
  if (capacityOf(tree, types, parent) === 1) {
    return withDetached(setChildren(without, parent, [place.node]), siblings);
  }
  return setChildren(without, parent, siblings.toSpliced(index, 0, place.node));
}

/** Cuts the link above each of these nodes. Their branches are kept, detached. */
export function unlink(tree: TreeDocument, ids: Iterable<string>): TreeDocument {
  const linked = [...ids].filter((id) => {
    const place = placeOf(tree, id);
    return place?.slot === 'children' && place.parent !== undefined;
  });
  const branches: TreeNode[] = [];
  const without = rewrite(tree, linked, (node) => void branches.push(node));
  return withDetached(without, branches);
}

/** Moves a child among its siblings, or a row among the rows of its kind, to end up at `index`. */
export function reorder(tree: TreeDocument, id: string, index: number): TreeDocument {
  const place = placeOf(tree, id);
  if (!place?.parent) return tree;
  return rewrite(tree, [place.parent], (parent) => {
    const others = parent[place.slot]!.toSpliced(place.index, 1);
    return withList(parent, place.slot, others.toSpliced(Math.max(0, index), 0, place.node));
  });
}

/** Why these nodes cannot go under one new parent, as a sentence; nothing when they can. */
export function wrapFault(tree: TreeDocument, ids: Iterable<string>): string | undefined {
  const places = topmost(tree, ids);
  const first = places[0];
  if (!first || places.some((place) => place.slot !== 'children')) return 'Select nodes to wrap.';
  if (places.some((place) => place.parent !== first.parent)) {
    return 'Only nodes with the same parent can be wrapped together.';
  }
  const levels = places.reduce((most, place) => Math.max(most, levelsOf(place.node)), 0);
  return depthFault(ancestorsOf(tree, first.node.id).length + 1 + levels);
}

/**
 * Puts a new composite, or a decorator over one node, between these siblings and their parent. It
 * takes the place of the first, and the transitions of them all.
 */
export function wrap(tree: TreeDocument, ids: readonly string[], wrapper: TreeNode): TreeDocument {
  if (wrapFault(tree, ids)) return tree;
  const places = topmost(tree, ids);
  const nodes = places.map((place) => place.node);
  const { node: first, parent } = places[0]!;
  const heir = inPlaceOf(first, withList(wrapper, 'children', nodes.map(withoutOdds)));
  const heirs = new Map(nodes.map((node) => [node.id, heir.id]));
  const replace = (node: TreeNode) => (node.id === first.id ? heir : undefined);
  if (!parent) return rewrite(tree, heirs.keys(), replace);
  return rewrite(tree, [parent], (node) => {
    const children = node.children!.flatMap((child) =>
      heirs.has(child.id) ? (replace(child) ?? []) : child,
    );
    return withList(node, 'children', children, heirs);
  });
}

/**
 * Deletes nodes, rows and notes; never the Root. The child of a standing decorator takes its place,
 * and the children of anything else are kept, detached.
 */
export function deleteNodes(
  tree: TreeDocument,
  types: Signatures,
  ids: readonly string[],
): TreeDocument {
  const orphans: TreeNode[] = [];
  const without = rewrite(withTransitionsWritten(tree, types), ids, (node) => {
    const children = node.children ?? [];
    if (isDecorator(types, node) && children.length === 1) {
      const child = children[0]!;
      const { weight = child.weight, scores = child.scores } = node;
      return patched(child, { weight, scores });
    }
    for (const child of children) orphans.push(child);
    return undefined;
  });
  return forget(withDetached(without, orphans), ids);
}

/** Deletes nodes with everything under them, and rows and notes; never the Root. */
export function deleteBranches(tree: TreeDocument, ids: readonly string[]): TreeDocument {
  const branches = ids.flatMap((id) => findNode(tree, id) ?? []);
  const inner = Array.from(nodesOf(branches), (node) => node.id);
  const without = rewrite(tree, ids, () => undefined);
  return forget(without, [...ids, ...inner]);
}

function forget(tree: TreeDocument, ids: readonly string[]): TreeDocument {
  const gone = new Set(ids);
  gone.delete(ROOT_ID);
  const notes = tree.notes.filter((note) => !gone.has(note.id));
  return forgetPositions(notes.length < tree.notes.length ? { ...tree, notes } : tree, gone);
}
