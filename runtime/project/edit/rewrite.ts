import { own } from '../../document/json/shape';
import { defaultOf, type NodeSignature, type Signatures } from '../../document/signature';
import {
  ROOT_ID,
  type Point,
  type Transition,
  type TreeDocument,
  type TreeNode,
} from '../../document/tree';
import { mapNodes } from '../keys/map-nodes';
import { placesOf, SLOTS, type Slot } from './places';

type Patch<T> = { readonly [Name in keyof T]?: T[Name] | undefined };

/** Spreads a patch in, removing each member that it sets to `undefined`. No change, no copy. */
export function patched<T extends object>(target: T, patch: Patch<T>): T {
  const names = Object.keys(patch) as (keyof T)[];
  if (names.every((name) => target[name] === patch[name])) return target;
  const result = { ...target, ...patch };
  for (const name of names) if (patch[name] === undefined) delete result[name];
  return result;
}

/**
 * A node's own transitions. They are known by their parameter and not by the node's type, so that
 * they follow their states even while the file that defines a team's type cannot be read.
 */
export function transitionsOf(node: TreeNode): readonly Transition[] {
  const list = node.params?.transitions;
  return Array.isArray(list) ? (list as Transition[]) : [];
}

function defaultTransitions(signature: NodeSignature | undefined) {
  const spec = signature?.params.transitions;
  return spec?.type === 'transitions' ? defaultOf(spec) : undefined;
}

/** The node with the transitions that its type gives by default as its own, for an edit to change. */
export function withOwnTransitions(node: TreeNode, signature: NodeSignature | undefined): TreeNode {
  const transitions = defaultTransitions(signature);
  return transitions && !node.params?.transitions ? withParams(node, { transitions }) : node;
}

/** The same for every node of a tree. Saving leaves out those that are still the default. */
export function withTransitionsWritten(tree: TreeDocument, types: Signatures): TreeDocument {
  if (![...types.values()].some(defaultTransitions)) return tree;
  return mapNodes(tree, (node) => withOwnTransitions(node, types.get(node.type)));
}

/** Points a state machine's transitions at other states, dropping those left with no end. */
export function redirected(node: TreeNode, heir: (state: string) => string | undefined): TreeNode {
  const before = transitionsOf(node);
  const after = before.flatMap((transition) => {
    // A hand-written entry may be anything; the compiler reports it.
    if (typeof transition?.from !== 'string' || typeof transition.to !== 'string') {
      return [transition];
    }
    const from = transition.from === '*' ? '*' : heir(transition.from);
    const to = heir(transition.to);
    return from === undefined || to === undefined ? [] : [patched(transition, { from, to })];
  });
  if (sameItems(before, after)) return node;
  return withParams(node, { transitions: after.length > 0 ? after : undefined });
}

export function withParams(node: TreeNode, patch: Readonly<Record<string, unknown>>): TreeNode {
  const params = patched(node.params ?? {}, patch);
  return patched(node, { params: Object.keys(params).length > 0 ? params : undefined });
}

/**
 * Replaces one of a node's lists. Transitions follow a state to its entry in `heirs`, and go with a
 * state that leaves without one.
 */
export function withList(
  node: TreeNode,
  slot: Slot,
  list: readonly TreeNode[],
  heirs?: ReadonlyMap<string, string>,
): TreeNode {
  const before = node[slot] ?? [];
  if (sameItems(before, list)) return node;
  const result = patched(node, { [slot]: list.length > 0 ? list : undefined });
  if (slot !== 'children' || transitionsOf(node).length === 0) return result;
  const gone = new Set(before.map((state) => state.id));
  for (const state of list) gone.delete(state.id);
  return redirected(result, (state) => (gone.has(state) ? heirs?.get(state) : state));
}

/**
 * Replaces each of these nodes, deepest first, by what `change` makes of it: nothing removes it.
 * Only the way down to them is copied. A node with a new id inherits the old one's transitions.
 */
export function rewrite(
  tree: TreeDocument,
  ids: Iterable<string>,
  change: (node: TreeNode) => TreeNode | undefined,
): TreeDocument {
  const places = placesOf(tree);
  const targets = new Set(ids);
  const onTheWay = new Set<TreeNode>();
  for (const id of targets) {
    let place = places.get(id);
    while (place && !onTheWay.has(place.node)) {
      onTheWay.add(place.node);
      place = place.parent ? places.get(place.parent) : undefined;
    }
  }

  const heirs = new Map<string, string>();
  const visitAll = (list: readonly TreeNode[]) => list.flatMap((node) => visit(node) ?? []);
  const visit = (node: TreeNode): TreeNode | undefined => {
    if (!onTheWay.has(node)) return node;
    let result = node;
    for (const slot of SLOTS) result = withList(result, slot, visitAll(node[slot] ?? []), heirs);
    if (!targets.has(node.id)) return result;
    const heir = change(result);
    if (heir) heirs.set(node.id, heir.id);
    return heir;
  };
  const detached = visitAll(tree.detached);
  return patched(tree, {
    root: tree.root && visit(tree.root),
    detached: sameItems(detached, tree.detached) ? tree.detached : detached,
  });
}

/** Replaces the children of a node or of the Root, which takes the first. */
export function setChildren(
  tree: TreeDocument,
  parent: string,
  children: readonly TreeNode[],
): TreeDocument {
  if (parent === ROOT_ID) return patched(tree, { root: children[0] });
  return rewrite(tree, [parent], (node) => withList(node, 'children', children));
}

export function withDetached(tree: TreeDocument, branches: readonly TreeNode[]): TreeDocument {
  return branches.length > 0 ? { ...tree, detached: [...tree.detached, ...branches] } : tree;
}

/** Sets the positions of cards and notes, in whole units; `undefined` forgets one. */
export function setPositions(
  tree: TreeDocument,
  positions: Iterable<readonly [id: string, at: Point | undefined]>,
): TreeDocument {
  let layout: Record<string, Point> | undefined;
  for (const [id, at] of positions) {
    const current = layout ?? tree.layout;
    const old = own(current, id);
    // Adding zero turns -0, which no file can hold, into 0.
    const value = at && ([Math.round(at[0]) + 0, Math.round(at[1]) + 0] as const);
    if (old?.[0] === value?.[0] && old?.[1] === value?.[1]) continue;
    layout ??= { ...tree.layout };
    if (!value) delete layout[id];
    else if (id === '__proto__') layout = { ...layout, [id]: value };
    else layout[id] = value;
  }
  return layout ? { ...tree, layout } : tree;
}

export function forgetPositions(tree: TreeDocument, ids: Iterable<string>): TreeDocument {
  return setPositions(
    tree,
    Array.from(ids, (id) => [id, undefined] as const),
  );
}

/**
 * A node's weight and scores. They belong to its place among its siblings, and so pass to whichever
 * node takes that place.
 */
export type Odds = Pick<TreeNode, 'weight' | 'scores'>;

export const NO_ODDS: Odds = { weight: undefined, scores: undefined };

/** Hands a node's odds to the node that takes its place among its siblings. */
export function inPlaceOf({ weight, scores }: TreeNode, heir: TreeNode): TreeNode {
  return patched(heir, { weight, scores });
}

export function withoutOdds(node: TreeNode): TreeNode {
  return patched(node, NO_ODDS);
}

function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}
