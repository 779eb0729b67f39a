import type { TreeDocument } from '../../document/tree';
import type { Guides } from '../../nodes/guide';
import { setPositions } from '../edit/rewrite';
import { boundsOf, boxOf, branchCards, grown, touches, type Box } from './cards';
import { SIBLING_GAP } from './metrics';
import { sceneOf } from './scene';

type Way = 'right' | 'down' | 'left';

/** The side of a box that leads as it moves, the side that trails, and the sign of the move. */
const WAYS = {
  right: ['right', 'left', 1],
  down: ['bottom', 'top', 1],
  left: ['left', 'right', -1],
} as const;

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

  const obstacles = others.map((card) => grown(boxOf(card), SIBLING_GAP));
  const { way, by } = ways
    .map((each) => ({ way: each, by: slide(bounds, obstacles, each) }))
    .reduce((best, each) => (Math.abs(each.by) < Math.abs(best.by) ? each : best));
  return setPositions(
    tree,
    moving.map(({ id, x, y }) => [id, way === 'down' ? [x, y + by] : [x + by, y]] as const),
  );
}

/** How far a box must go one way to reach the first gap that holds it. */
function slide(box: Box, obstacles: readonly Box[], way: Way): number {
  const [front, back, sign] = WAYS[way];
  const [low, high] = way === 'down' ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  const blocked = obstacles
    .filter((it) => it[low] < box[high] && it[high] > box[low])
    .map((it) => ({ from: sign * (it[back] - box[front]), to: sign * (it[front] - box[back]) }))
    .sort((a, b) => a.from - b.from);
  let distance = 0;
  for (const { from, to } of blocked) if (from < distance) distance = Math.max(distance, to);
  return sign * distance;
}
