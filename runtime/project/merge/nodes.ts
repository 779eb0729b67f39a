import type { Conflict, Side } from '../../document/conflicts';
import { sameValue } from '../../document/same-value';
import type { Signatures } from '../../document/signature';
import { nodesOf, ROOT_ID, type TreeDocument, type TreeNode } from '../../document/tree';
import { ancestorsOf, isDecorator, placesOf, SLOTS, type Places } from '../edit/places';
import { reversedPair } from './agreed-order';
import { assemble, DETACHED, homeKey, idsAt, ownPart, sameHome, spotOf, type Home } from './flat';
import { handOverWeights, replacedNodes, withHeirsShared } from './heirs';
import { nodeRole } from './roles';
import { mergeSiblings } from './siblings';
import { mapVersions, opposite, SIDES, type Versions } from './sides';
import { mergeValue } from './values';

/** What a merge takes from our side and lists as a conflict, because taking theirs broke an order. */
interface Refused {
  readonly moves: Set<string>;
  /** The nodes whose children keep our order. */
  readonly orders: Set<string>;
}

/** Merges the nodes of three versions of a tree by id, adding what clashes to `conflicts`. */
export function mergeNodes(
  trees: Versions<TreeDocument>,
  types: Signatures,
  conflicts: Conflict[],
) {
  const places = mapVersions(trees, placesOf);
  const replaced = replacedNodes(places);
  const parts = new Map<string, TreeNode>();
  for (const id of survivors(places, conflicts)) {
    const own = mapVersions(places, (it) => (it.has(id) ? ownPart(it.get(id)!.node) : undefined));
    const children = (side: Side) => places[side].get(id)?.node.children?.map((it) => it.id) ?? [];
    parts.set(id, mergePart(withHeirsShared(own, children, replaced), types, conflicts));
  }
  handOverWeights(parts, places, replaced);

  const refused: Refused = { moves: new Set(), orders: new Set() };
  for (;;) {
    const found: Conflict[] = [];
    const homes = placeNodes(trees, parts, types, refused.moves, found);
    const members = new Map<string, Set<string>>();
    for (const [id, home] of homes)
      members.set(homeKey(home), (members.get(homeKey(home)) ?? new Set()).add(id));
    const branches = assemble(
      (id) => parts.get(id)!,
      (home) => {
        const ids = members.get(homeKey(home));
        if (!ids) return [];
        const { parent: node, slot: list } = home;
        const isRefused = list === 'children' && refused.orders.has(node!);
        const { order, theirs } = mergeSiblings(trees, home, ids, replaced, isRefused);
        if (theirs && node) found.push({ clash: 'order', node, list, ours: order, theirs });
        return order;
      },
    );
    const merged = { ...trees.ours, ...branches };
    const pair = reversedPair(trees.ours, trees.theirs, merged);
    if (pair && refuseCause(pair, merged, places.ours, refused)) continue;
    conflicts.push(...found);
    return branches;
  }
}

/** Refuses the change of theirs that reversed two nodes. Answers false if it is refused already. */
function refuseCause(
  pair: readonly [string, string],
  merged: TreeDocument,
  ours: Places,
  { moves, orders }: Refused,
): boolean {
  const [one, other] = pair.map((id) => [id, ...ancestorsOf(merged, id)]) as [string[], string[]];
  const isShared = (id: string) => one.includes(id) && other.includes(id);
  const apart = [
    ...pair,
    ...one.filter((id) => !isShared(id)),
    ...other.filter((id) => !isShared(id)),
  ];
  const moved = apart.find(
    (id) => ours.has(id) && !moves.has(id) && !sameHome(ours.get(id), placesOf(merged).get(id)),
  );
  const [refusals, cause] = moved === undefined ? [orders, one.find(isShared)!] : [moves, moved];
  if (refusals.has(cause)) return false;
  refusals.add(cause);
  return true;
}

/** Each node's parent and list, with a conflict for each that is disputed. */
function placeNodes(
  trees: Versions<TreeDocument>,
  parts: ReadonlyMap<string, TreeNode>,
  types: Signatures,
  refused: ReadonlySet<string>,
  conflicts: Conflict[],
): Map<string, Home> {
  const places = mapVersions(trees, placesOf);
  const disputed = new Set(refused);
  const homes = chooseHomes(parts, places, disputed);
  const takesOne = ({ parent, slot }: Home) =>
    parent === ROOT_ID ||
    (parent !== undefined && slot === 'children' && isDecorator(types, parts.get(parent)!));
  // Each side may have given the Root or a decorator its one child. Ours keeps the place.
  for (const [id, home] of homes) {
    if (!takesOne(home) || sameHome(home, places.ours.get(id))) continue;
    const rivals = idsAt(trees.ours, home).filter(
      (other) => homes.has(other) && sameHome(homes.get(other), home),
    );
    if (rivals.every((other) => sameHome(places.theirs.get(other), home))) continue;
    homes.set(id, DETACHED);
    disputed.add(id);
  }
  for (const node of disputed) {
    const ours = sameHome(homes.get(node), DETACHED)
      ? { list: 'children' as const }
      : spotOf(trees.ours, node);
    conflicts.push({ clash: 'place', node, ours, theirs: spotOf(trees.theirs, node) });
  }
  return homes;
}

/** The nodes that neither side removed, and whole removed branches in which the other side worked. */
function survivors(places: Versions<Places>, conflicts: Conflict[]): Set<string> {
  const kept = new Set<string>();
  for (const side of SIDES) {
    const [mine, removedBy] = [places[side], opposite(side)];
    const isRemoved = (id: string | undefined) =>
      id !== undefined && places.base.has(id) && !places[removedBy].has(id);
    const tops = new Set<string>();
    for (const [id, place] of mine) {
      const old = places.base.get(id);
      const moved = !old || !sameHome(old, place);
      if (!isRemoved(id)) kept.add(id);
      // What the other side removed matters if it was changed, or is needed as a parent.
      const edited = isRemoved(id) && (moved || isChanged(old.node, place.node));
      let top = edited ? id : moved && isRemoved(place.parent) ? place.parent : undefined;
      while (top !== undefined && isRemoved(mine.get(top)!.parent)) top = mine.get(top)!.parent;
      if (top !== undefined) tops.add(top);
    }
    for (const node of tops) {
      conflicts.push({ clash: 'removal', node, removedBy });
      for (const { id } of nodesOf([mine.get(node)!.node])) kept.add(id);
    }
  }
  return kept;
}

/** Whether a node has other members, or holds its nodes in another order. */
function isChanged(old: TreeNode, node: TreeNode): boolean {
  const isReordered = SLOTS.some((slot) => {
    const ranks = new Map(old[slot]?.map(({ id }, at) => [id, at]));
    const order = node[slot]?.flatMap(({ id }) => ranks.get(id) ?? []) ?? [];
    return order.some((rank, at) => rank < order[at - 1]!);
  });
  return isReordered || !sameValue(ownPart(old), ownPart(node));
}

function mergePart(
  versions: Versions<TreeNode | undefined>,
  types: Signatures,
  conflicts: Conflict[],
): TreeNode {
  const { base, ours, theirs } = versions;
  if (!ours || !theirs) return (ours ?? theirs)!;
  const node = ours.id;
  // Parameters belong to a type, so they cannot be carried across a change of it.
  const differs = (side: TreeNode) =>
    side.type !== base?.type || !sameValue(side.params, base.params);
  if (ours.type !== theirs.type && differs(ours) && differs(theirs)) {
    conflicts.push({ clash: 'value', node, path: [], ours, theirs });
    return ours;
  }
  return mergeValue(versions, nodeRole(types.get(ours.type)), (path, ours, theirs) =>
    conflicts.push({ clash: 'value', node, path, ours, theirs }),
  ) as TreeNode;
}

/** Each node's parent: ours, unless only they moved it, undisputed, and that makes no loop. */
function chooseHomes(
  parts: ReadonlyMap<string, TreeNode>,
  places: Versions<Places>,
  disputed: Set<string>,
): Map<string, Home> {
  const homes = new Map<string, Home>();
  for (const id of parts.keys()) {
    const [base, ours, theirs] = [places.base.get(id), places.ours.get(id), places.theirs.get(id)];
    const [weMoved, theyMoved] = [ours, theirs].map(
      (side) => side !== undefined && (!base || !sameHome(base, side)),
    );
    if (weMoved && theyMoved && !sameHome(ours, theirs)) disputed.add(id);
    const home = (theyMoved && !disputed.has(id) ? theirs : (ours ?? theirs))!;
    homes.set(id, !home.parent || parts.has(home.parent) ? home : (theirs ?? DETACHED));
  }
  // A loop needs one of their moves, since our own tree has none. Undoing one may expose another.
  for (let loop = findLoop(homes); loop; loop = findLoop(homes)) {
    const culprit =
      loop.find((id) => places.ours.has(id) && !sameHome(homes.get(id), places.ours.get(id))) ??
      loop[0]!;
    const back = places.ours.get(culprit);
    const isHome =
      back && !sameHome(back, homes.get(culprit)) && (!back.parent || parts.has(back.parent));
    homes.set(culprit, isHome ? back : DETACHED);
    disputed.add(culprit);
  }
  return homes;
}

function findLoop(homes: ReadonlyMap<string, Home>): string[] | undefined {
  const rooted = new Set<string>();
  for (const start of homes.keys()) {
    const way = new Set<string>();
    for (let id: string | undefined = start; id && !rooted.has(id); id = homes.get(id)!.parent) {
      if (way.has(id)) return [...way].slice([...way].indexOf(id));
      way.add(id);
    }
    for (const id of way) rooted.add(id);
  }
  return undefined;
}
