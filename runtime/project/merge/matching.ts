import { grouped } from '../../document/grouped';
import { branchesOf, nodesOf, type TreeDocument, type TreeNode } from '../../document/tree';
import { ancestorsOf, placesOf, SLOTS } from '../edit/places';
import { longestRise } from './longest-rise';
import { ownPart } from './flat';
import { differences, onlyLookalikes } from './likeness';
import { contentsText } from './roles';

type Nodes = readonly TreeNode[];

/** A node's own members, apart from its id. */
export const ownText = (node: TreeNode) => contentsText({ ...ownPart(node), id: undefined });

const heldBy = (node: TreeNode) => SLOTS.flatMap((slot) => node[slot] ?? []);

/** Numbers every branch of these trees, so that two which are equal but for their ids share a number. */
function numberedBranches(...trees: TreeDocument[]): (node: TreeNode) => number {
  const [byText, byNode] = [new Map<string, number>(), new Map<TreeNode, number>()];
  for (const node of [...nodesOf(trees.flatMap(branchesOf))].reverse()) {
    const held = SLOTS.map((slot) => node[slot]?.map((inner) => byNode.get(inner)) ?? []);
    const text = ownText(node) + JSON.stringify(held);
    if (!byText.has(text)) byText.set(text, byText.size);
    byNode.set(node, byText.get(text)!);
  }
  return (node) => byNode.get(node)!;
}

function differInOneMember(a: TreeNode, b: TreeNode): boolean {
  const details = (node: TreeNode) => ({ ...ownPart(node), id: undefined, params: undefined });
  return differences(details(a), details(b)) + differences(a.params, b.params) <= 1;
}

/**
 * For each node of `tree`, the id of the same node in `base`. `known` has the matches that ids
 * give, and the rest are matched by their contents, wherever `mayBe` allows. A node that could be
 * either of two is left unmatched.
 */
export function matchNodes(
  base: TreeDocument,
  tree: TreeDocument,
  known: Iterable<string>,
  mayBe: (old: TreeNode, node: TreeNode) => boolean,
): Map<string, string> {
  const [old, now] = [placesOf(base), placesOf(tree)];
  const matches = new Map(Array.from(known, (id) => [id, id]));
  const taken = new Set(matches.values());
  const branch = numberedBranches(base, tree);
  const free = (nodes: Nodes) => nodes.filter(({ id }) => !taken.has(id));
  const open = (nodes: Nodes) => nodes.filter(({ id }) => !matches.has(id));

  function match(was: TreeNode, node: TreeNode): void {
    if (taken.has(was.id) || matches.has(node.id) || !mayBe(was, node)) return;
    matches.set(node.id, was.id);
    taken.add(was.id);
    if (branch(was) !== branch(node)) return;
    const held = heldBy(node);
    heldBy(was).forEach((inner, at) => match(inner, held[at]!));
  }

  /** Pairs, in order, the nodes of each group that has the same size on both sides, up to `most`. */
  function matchEqual(
    before: Nodes,
    after: Nodes,
    keyOf: (node: TreeNode) => unknown,
    most: number,
  ) {
    const candidates = grouped(free(before), keyOf);
    for (const [key, nodes] of grouped(open(after), keyOf)) {
      const like = candidates.get(key);
      if (like?.length === nodes.length && nodes.length <= most)
        nodes.forEach((node, at) => match(like[at]!, node));
    }
  }

  /** Matches a node with the node of the base that had the same nodes under it. */
  function matchByHeldNodes(node: TreeNode): void {
    const held = heldBy(node).flatMap(({ id }) => matches.get(id) ?? []);
    const [parent, second] = new Set(held.map((id) => old.get(id)!.parent));
    const was = parent && second === undefined ? old.get(parent)!.node : undefined;
    if (was?.type !== node.type || heldBy(was).length - free(heldBy(was)).length > held.length)
      return;
    // A single node may as well have been wrapped, in a node of its old parent's type.
    const isAsDeep = ancestorsOf(base, was.id).length === ancestorsOf(tree, node.id).length;
    if (held.length > 1 || isAsDeep) match(was, node);
  }

  /** The stretches of two lists that lie between the nodes which are matched and kept their order. */
  function stretches(before: Nodes, after: Nodes): [Nodes, Nodes][] {
    const ranks = new Map(before.map(({ id }, at) => [id, at]));
    const pairs = after.flatMap(({ id }, at) => {
      const rank = ranks.get(matches.get(id)!);
      return rank === undefined ? [] : [[rank, at] as const];
    });
    const steady = longestRise(pairs.map(([rank]) => rank));
    const ends = [...pairs.filter((_, at) => steady.has(at)), [before.length, after.length]];
    return ends.map(([rank, at], index) => {
      const [fromRank, from] = ends[index - 1] ?? [-1, -1];
      return [free(before.slice(fromRank + 1, rank)), open(after.slice(from + 1, at))];
    });
  }

  function matchLists(before: Nodes, after: Nodes): void {
    if (free(before).length === 0 || open(after).length === 0) return;
    matchEqual(before, after, branch, 1);
    // Equal nodes are told apart by their neighbours, which are known only after the first round.
    for (const most of [1, Infinity]) {
      for (const [olds, news] of stretches(before, after)) {
        matchEqual(olds, news, branch, most);
        matchEqual(olds, news, ownText, 1);
        for (const pair of onlyLookalikes(free(olds), open(news), differInOneMember))
          match(...pair);
      }
    }
  }

  const all = [...now.values()].map(({ node }) => node);
  matchEqual(
    [...old.values()].map(({ node }) => node),
    all,
    branch,
    1,
  );
  for (const node of open(all).reverse()) matchByHeldNodes(node);
  matchLists(base.root ? [base.root] : [], tree.root ? [tree.root] : []);
  matchLists(base.detached, tree.detached);
  for (const node of all) {
    const was = old.get(matches.get(node.id)!)?.node;
    if (was) for (const slot of SLOTS) matchLists(was[slot] ?? [], node[slot] ?? []);
  }
  return matches;
}
