import type { TreeDocument } from '../../document/tree';
import type { Guides } from '../../nodes/guide';
import { positionOf } from '../edit/places';
import { forgetPositions, setPositions } from '../edit/rewrite';
import { branchCards, childCards, hasChildren, type Card } from './cards';
import { unplacedScene, type Scene } from './scene';
import { columnsOf, isStackable, restack } from './stacks';

/**
 * After an edit of a tree that is arranged by hand: a task that was added to a stack, or moved in
 * it, takes its place there. A branch cannot, so it and the rest of the stack lose their positions.
 */
export function withStacksKept(before: Scene, edited: TreeDocument, guides: Guides): TreeDocument {
  if (!before.unfolded.some((card) => card.stacked)) return edited;
  const { cards, indexes } = unplacedScene(edited, guides);
  const restacked: Card[] = [];
  const loosened: Card[] = [];
  const isPlaced = (card: Card) => !!positionOf(edited, card.id);
  const joins = (card?: Card) => !!card && !isPlaced(card) && isStackable(card);
  const isNew = (card?: Card) => !!card && !before.indexes.has(card.id);

  for (const old of before.unfolded) {
    const parent = hasChildren(old) && cards[indexes.get(old.id) ?? -1];
    if (!parent) continue;
    const stacks = columnsOf(old, childCards(before.unfolded, old)).filter((it) => it.length > 1);
    const children = stacks.length > 0 ? childCards(cards, parent) : [];
    const places = new Map(children.map((child, i) => [child.id, i]));
    let taken = 0;
    for (const stack of stacks) {
      const left = stack.flatMap(({ id }) => places.get(id) ?? []).filter((i) => i >= taken);
      const unmoved = left.filter((i) => isPlaced(children[i]!));
      const kept = unmoved.length > 0 ? unmoved : left.slice(0, 1);
      if (kept.length === 0) continue;
      let [from, to] = [Math.min(...kept), Math.max(...kept) + 1];
      while (from > taken && joins(children[from - 1])) from--;
      while (joins(children[to])) to++;
      taken = to;
      const run = children.slice(from, to);
      const isWhole =
        run.length === stack.length && run.every((it) => isPlaced(it) && !hasChildren(it));
      if (isWhole) continue;
      const branchAt = run.findIndex(hasChildren);
      const leaves = branchAt < 0 ? run : run.slice(0, branchAt);
      restack(leaves, stack[0]!.x, Math.min(...stack.map(({ y }) => y)));
      restacked.push(...leaves);
      loosened.push(...run.slice(leaves.length).flatMap((top) => branchCards(cards, top)));
    }
    // A new branch that wraps a stacked card is not in the stack, so the card must leave it.
    for (const { id } of stacks.flat()) {
      const card = cards[indexes.get(id) ?? -1];
      if (card && isNew(cards[card.parent])) loosened.push(card);
    }
  }
  const stored = setPositions(
    edited,
    restacked.map(({ id, x, y }) => [id, [x, y]] as const),
  );
  return forgetPositions(
    stored,
    loosened.map(({ id }) => id),
  );
}
