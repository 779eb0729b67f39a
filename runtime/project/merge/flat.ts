import type { Spot } from '../../document/conflicts';
import { ROOT_ID, type TreeDocument, type TreeNode } from '../../document/tree';
import { placesOf, SLOTS, type Place } from '../edit/places';

/** A node without the nodes that it holds. */
export function ownPart(node: TreeNode): TreeNode {
  const { children, decorators, services, ...own } = node;
  return own;
}

export function withoutNodes(tree: TreeDocument): object {
  const { root, detached, ...declarations } = tree;
  return declarations;
}

export type Home = Pick<Place, 'parent' | 'slot'>;

export const DETACHED: Home = { parent: undefined, slot: 'children' };

export const homeKey = ({ parent, slot }: Home) =>
  parent === undefined ? '' : `${slot} ${parent}`;

export function sameHome(a: Home | undefined, b: Home | undefined): boolean {
  return a?.parent === b?.parent && a?.slot === b?.slot;
}

/** The ids in one of a node's lists, under the Root, or atop the detached branches. */
export function idsAt(tree: TreeDocument, { parent, slot }: Home): string[] {
  if (parent === undefined) return tree.detached.map(({ id }) => id);
  if (parent === ROOT_ID) return tree.root ? [tree.root.id] : [];
  return (
    placesOf(tree)
      .get(parent)
      ?.node[slot]?.map(({ id }) => id) ?? []
  );
}

export function spotOf(tree: TreeDocument, id: string): Spot {
  const place = placesOf(tree).get(id);
  if (!place) return { list: 'children' };
  return { parent: place.parent, list: place.slot, after: idsAt(tree, place)[place.index - 1] };
}

/** Builds the branches again from each node's own part and the ids in each list. */
export function assemble(
  partOf: (id: string) => TreeNode,
  listAt: (home: Home) => readonly string[],
) {
  function build(id: string): TreeNode {
    const lists = SLOTS.map((slot) => [slot, listAt({ parent: id, slot }).map(build)] as const);
    return { ...partOf(id), ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)) };
  }
  const [root] = listAt({ parent: ROOT_ID, slot: 'children' }).map(build);
  return { root, detached: listAt(DETACHED).map(build) };
}
