import type { TreeDocument } from '../../document/tree';
import type { Guides } from '../../nodes/guide';
import { setPositions } from '../edit/rewrite';
import { boundsOf, boxOf, branchCards, touches, type Card } from './cards';
import { sceneOf } from './scene';
import { shortestWay, type Way } from './slide';

/**
 * Moves new unlinked branches and notes off any card that they cover: together, and by the shortest
 * of these ways. All other cards must have their positions stored, and stay where they are.
 */
export function movedClear(
  tree: TreeDocument,
  guides: Guides,
  ids: readonly string[],
  ways: readonly Way[] = ['right', 'down', 'left'],
): TreeDocument {
  const { cards, indexes } = sceneOf(tree, guides);
  const tops = ids.flatMap((id) => cards[indexes.get(id) ?? -1] ?? []);
  const moving = tops.flatMap((top) => (top.parent < 0 ? branchCards(cards, top) : []));
  const isMoving = new Set(moving);
  const others = cards.filter((card) => !isMoving.has(card));
  const bounds = boundsOf(moving);
  if (!others.some((card) => touches(card, bounds))) return tree;

  const { way, by } = shortestWay(bounds, others, ways);
  return setPositions(
    tree,
    moving.map(({ id, x, y }) => [id, way === 'down' ? [x, y + by] : [x + by, y]] as const),
  );
}

/** Moves each new card that still covers another sideways, by itself. Answers whether any did. */
export function stepAside(cards: readonly Card[], isNew: (card: Card) => boolean): boolean {
  const added = cards.filter(isNew);
  if (added.length === 0) return false;
  const bounds = boundsOf(added);
  const near = cards.filter((card) => !isNew(card) && touches(card, bounds));
  const covering = added.filter((card) => near.some((other) => touches(other, boxOf(card))));
  for (const card of covering) {
    const others = cards.filter((other) => other !== card);
    card.x += shortestWay(boxOf(card), others, ['right', 'left']).by;
  }
  return covering.length > 0;
}
