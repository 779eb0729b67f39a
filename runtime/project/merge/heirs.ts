import type { Side } from '../../document/conflicts';
import type { TreeNode } from '../../document/tree';
import type { Places } from '../edit/places';
import { patched, redirected } from '../edit/rewrite';
import { sameHome } from './flat';
import { mapVersions, opposite, SIDES, type Versions } from './sides';

/** For each node that one side put in the place of nodes of the base version: those nodes. */
export type Replaced = Readonly<Record<Side, ReadonlyMap<string, readonly string[]>>>;

/** A wrapper replaces the nodes that it wraps, and a node replaces the wrapper that it rose out of. */
export function replacedNodes(places: Versions<Places>): Replaced {
  function replacedIn(side: Places): Map<string, string[]> {
    const { base } = places;
    const [wrappers, risen] = [new Map<string, string[]>(), new Map<string, string[]>()];
    /** The node above `id` in `version` that stands in the list where `other` has `id` itself. */
    function aboveInSameList(id: string, version: Places, other: Places): string | undefined {
      for (let at = version.get(id)?.parent; at; at = version.get(at)!.parent) {
        if (!sameHome(version.get(at), other.get(id))) continue;
        return sameHome(version.get(at), other.get(at)) ? undefined : at;
      }
      return undefined;
    }
    for (const [id, place] of side) {
      if (place.slot !== 'children' || !base.has(id) || sameHome(base.get(id), place)) continue;
      const wrapper = aboveInSameList(id, side, base);
      if (wrapper !== undefined && !wrappers.get(wrapper)?.push(id)) wrappers.set(wrapper, [id]);
      const left = aboveInSameList(id, base, side);
      if (left !== undefined) risen.set(id, [left]);
    }
    return new Map([...risen, ...wrappers]);
  }
  return { ours: replacedIn(places.ours), theirs: replacedIn(places.theirs) };
}

/**
 * Three versions of a node, in which transitions name each state by the node that one side put in its
 * place. Wrapping a state then clashes with no other change to its transitions.
 */
export function withHeirsShared(
  given: Versions<TreeNode | undefined>,
  childrenIn: (side: Side) => readonly string[],
  replaced: Replaced,
): Versions<TreeNode | undefined> {
  let nodes = given;
  for (const side of SIDES) {
    const heirs = new Map<string, string>();
    for (const heir of childrenIn(side).toReversed())
      for (const old of replaced[side].get(heir) ?? []) heirs.set(old, heir);
    if (heirs.size === 0) continue;
    const stillThere = new Set(childrenIn(opposite(side)));
    const heirOf = (state: string) => (stillThere.has(state) && heirs.get(state)) || state;
    nodes = mapVersions(nodes, (node, version) =>
      node && version !== side ? redirected(node, heirOf) : node,
    );
  }
  return nodes;
}

/** A weight or scores that one side gave a node go to the wrapper that the other side put in its place. */
export function handOverWeights(
  parts: Map<string, TreeNode>,
  places: Versions<Places>,
  replaced: Replaced,
): void {
  for (const side of SIDES) {
    for (const [heir, [old]] of replaced[side]) {
      const { base, [side]: mine, [opposite(side)]: other } = places;
      if (other!.has(heir) || !sameHome(other!.get(old!), base.get(old!))) continue;
      for (const member of ['weight', 'scores'] as const) {
        const [from, to] = [parts.get(old!), parts.get(heir)];
        const isNew = [base, mine!].every((it) => it.get(old!)?.node[member] === undefined);
        if (!from || !to || to[member] !== undefined || !isNew) continue;
        parts.set(heir, patched(to, { [member]: from[member] }));
        parts.set(old!, patched(from, { [member]: undefined }));
      }
    }
  }
}
