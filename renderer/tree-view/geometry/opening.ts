import type { Guides } from '../../../runtime/nodes/guide';
import {
  boxOf,
  branchCards,
  childCards,
  hasChildren,
  type Card,
} from '../../../runtime/project/layout/cards';
import { CARD_WIDTH } from '../../../runtime/project/layout/metrics';
import { sceneOf, type Scene } from '../../../runtime/project/layout/scene';
import {
  CARD_ZOOM,
  centredOn,
  centreOf,
  fitted,
  MARGIN,
  OPENING_SCALE,
  READABLE_ZOOM,
  type Camera,
  type Size,
} from './camera';

/** Two cards side by side say too little of a tree, so the next level is worth showing by titles alone. */
const LEAST_WIDTH = 3 * CARD_WIDTH;

const whole = (scene: Scene, size: Size) => fitted(scene.bounds, size, scene.shown, true);

/** All that is unfolded if its titles can be read, and otherwise the Root. Either hangs from the top. */
export function opening(scene: Scene, size: Size): Camera {
  const camera = whole(scene, size);
  if (camera.zoom >= CARD_ZOOM) return camera;
  const root = boxOf(scene.cards[0]!);
  const y = Math.round(MARGIN - root.top * OPENING_SCALE.zoom);
  return { ...centredOn(centreOf(root), OPENING_SCALE, size), y };
}

/**
 * What to fold so that a tree too large to read whole opens with as many levels as can be read, and
 * at least its top two. Nothing if the whole can be read, or if not even those would fit.
 */
export function openingFolds(scene: Scene, guides: Guides, size: Size): string[] {
  if (whole(scene, size).zoom >= READABLE_ZOOM) return [];
  const { cards } = scene;
  // An only child is on its parent's level, since it adds no width.
  const levels = new Uint32Array(cards.length);
  const parents = branchCards(cards, cards[0]!).filter(hasChildren);
  const hasBranches = new Set<Card>();
  for (const parent of parents) {
    const children = childCards(cards, parent);
    for (const { index } of children)
      levels[index] = levels[parent.index]! + Number(children.length > 1);
    if (children.some(hasChildren)) hasBranches.add(parent);
  }
  const own = cards.filter((card) => card.folded).map(({ id }) => id);

  let best: string[] = [];
  let width = 0;
  for (let level = 1; ; level++) {
    // Deeper branches fold too, so that each opens a level at a time. A standing decorator
    // stays open, since the name of its branch is on the card under it.
    const folds = parents
      .filter((card) => card.face.kind !== 'decorator' && !card.folded)
      .filter(
        (card) =>
          levels[card.index] === level || (levels[card.index]! > level && hasBranches.has(card)),
      )
      .map(({ id }) => id);
    if (folds.length === 0) return best;
    const folded = sceneOf(scene.tree, guides, new Set([...own, ...folds]));
    const { zoom } = whole(folded, size);
    if (zoom >= (width < LEAST_WIDTH ? CARD_ZOOM : READABLE_ZOOM)) best = folds;
    if (zoom < READABLE_ZOOM) return best;
    width = folded.bounds.right - folded.bounds.left;
  }
}
