import { boxOf, grown, type Box, type Card } from './cards';
import { SIBLING_GAP } from './metrics';

export type Way = 'right' | 'down' | 'left';

/** The side of a box that leads as it moves, the side that trails, and the sign of the move. */
const WAYS = {
  right: ['right', 'left', 1],
  down: ['bottom', 'top', 1],
  left: ['left', 'right', -1],
} as const;

/** Which of these ways takes a box clear of the other cards soonest, and how far. */
export function shortestWay(box: Box, others: readonly Card[], ways: readonly Way[]) {
  const obstacles = others.map((card) => grown(boxOf(card), SIBLING_GAP));
  return ways
    .map((way) => ({ way, by: slide(box, obstacles, way) }))
    .reduce((best, each) => (Math.abs(each.by) < Math.abs(best.by) ? each : best));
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
