import { attachedNodes, type TreeDocument } from '../../document/tree';

/**
 * Two nodes that `merged` reaches in the opposite order to both sides. Each list keeps the orders that
 * the sides agree on, but a move to another parent can still carry one node past another.
 */
export function reversedPair(
  ours: TreeDocument,
  theirs: TreeDocument,
  merged: TreeDocument,
): readonly [string, string] | undefined {
  const [inTheirs, inMerged] = [ranksIn(theirs), ranksIn(merged)];
  // A Fenwick tree over their order: of the nodes passed so far, the one that the merge puts last.
  const latest: (string | undefined)[] = new Array<undefined>(inTheirs.size + 1);
  const isLater = (a: string | undefined, b: string) =>
    a !== undefined && inMerged.get(a)! > inMerged.get(b)!;
  for (const { id } of attachedNodes(ours)) {
    const rank = inTheirs.get(id);
    if (rank === undefined || !inMerged.has(id)) continue;
    for (let at = rank; at > 0; at -= at & -at)
      if (isLater(latest[at], id)) return [latest[at]!, id];
    for (let at = rank; at < latest.length; at += at & -at)
      if (!isLater(latest[at], id)) latest[at] = id;
  }
  return undefined;
}

const ranksIn = (tree: TreeDocument) =>
  new Map(Array.from(attachedNodes(tree), ({ id }, at) => [id, at + 1]));
