import { sameValue } from '../../document/same-value';
import type { TreeDocument } from '../../document/tree';
import { placesOf } from '../edit/places';
import { homeKey, idsAt, sameHome, type Home } from './flat';
import type { Replaced } from './heirs';
import { mergeOrder, type MergedOrder } from './order';
import { mapVersions, opposite, SIDES, type Versions } from './sides';

/** The order of the `members` of one list of nodes. With `isDisputed`, any difference is a clash. */
export function mergeSiblings(
  trees: Versions<TreeDocument>,
  home: Home,
  members: ReadonlySet<string>,
  replaced: Replaced,
  isDisputed: boolean,
): MergedOrder {
  const lists = mapVersions(trees, (tree) => idsAt(tree, home));
  // With no base, neither side's order counts as the unchanged one.
  if (isDisputed) lists.base.length = 0;
  const merged = mergeOrder(lists, members, (side, id) => replaced[side].get(id) ?? []);
  const complete = (order: readonly string[]) => [...new Set([...order, ...members])];
  let [order, theirs] = [complete(merged.order), complete(merged.theirs ?? merged.order)];
  let clashes = isDisputed || merged.theirs !== undefined;

  for (const group of movedTogether(trees, home, order)) {
    const inGroup = new Set(group.ours);
    const reordered = (list: readonly string[], ids: readonly string[]) => {
      const waiting = ids.toReversed();
      return list.map((id) => (inGroup.has(id) ? waiting.pop()! : id));
    };
    const own = mergeOrder(group, inGroup);
    [order, theirs] = [reordered(order, own.order), reordered(theirs, own.theirs ?? own.order)];
    clashes ||= own.theirs !== undefined;
  }
  return clashes ? { order, theirs } : { order };
}

/** Siblings that one side moved here and the other reordered where they were, in each version's order. */
function movedTogether(
  trees: Versions<TreeDocument>,
  home: Home,
  ids: readonly string[],
): Versions<string[]>[] {
  const places = mapVersions(trees, placesOf);
  return SIDES.flatMap((side) => {
    const groups = new Map<string, string[]>();
    for (const id of ids) {
      const old = places.base.get(id);
      if (!old?.parent || sameHome(old, home) || !sameHome(places[side].get(id), home)) continue;
      if (!sameHome(places[opposite(side)].get(id), old)) continue;
      if (!groups.get(homeKey(old))?.push(id)) groups.set(homeKey(old), [id]);
    }
    return [...groups.values()]
      .map((group) =>
        mapVersions(places, (it) => group.toSorted((a, b) => it.get(a)!.index - it.get(b)!.index)),
      )
      .filter((group) => !sameValue(group.base, group[opposite(side)]));
  });
}
