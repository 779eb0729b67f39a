import type { Guides } from '../nodes/guide';
import { pinned } from '../project/layout/arrange';
import { anyOverlap } from '../project/layout/cards';
import { sceneOf } from '../project/layout/scene';
import { setMark } from './shared/origin';
import type { TreeBuilder } from './shared/tree-builder';

/** Keeps the source's positions, unless cards of our size would cover each other there. */
export function layOut({ tree, positions, format }: TreeBuilder, guides: Guides): void {
  const given =
    positions.size > 0 && sceneOf({ ...tree, layout: Object.fromEntries(positions) }, guides);
  const scene =
    given && !anyOverlap(given.cards) ? given : sceneOf({ ...tree, layout: {} }, guides);
  tree.layout = pinned(scene).layout;
  if (!given && format.hasPositions) setMark(tree, format.name, 'positions', 'none');
}
