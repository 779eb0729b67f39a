import type { TreeDocument } from '../../../runtime/document/tree';
import type { Card } from '../../../runtime/project/layout/cards';
import { WRAP_SIZES } from '../../../runtime/project/layout/face';
import { TEXT_WIDTH } from '../../../runtime/project/layout/metrics';
import type { Scene } from '../../../runtime/project/layout/scene';
import { fittedName, sharedStarts } from '../../../runtime/project/layout/text';
import { READABLE_ZOOM } from '../geometry/camera';

const starts = new WeakMap<TreeDocument, ReadonlyMap<string, number>>();

/** A card's title in at most so many lines, cut where it can still be told from the tree's others. */
export function titleLines(scene: Scene, card: Card, size: number, width: number, most: number) {
  let shared = starts.get(scene.tree);
  if (!shared) {
    shared = sharedStarts(scene.cards.map(({ face }) => face.body.title.text));
    starts.set(scene.tree, shared);
  }
  const { text } = card.face.body.title;
  return fittedName(text, shared.get(text) ?? 0, size, width, most);
}

/** The font size of titles at a zoom that is too far out for a card's other words. */
export function farTitleSize(zoom: number): number | undefined {
  if (zoom >= READABLE_ZOOM) return undefined;
  return zoom < 0.48 ? 24 : 20;
}

/** The lines that stand in for a card's title, when it is far away or too long. */
export function shortTitle(scene: Scene, card: Card, farSize?: number): string | undefined {
  const { kind, width, body } = card.face;
  if (kind === 'note' || !(farSize || body.title.isCut)) return undefined;
  const lines = farSize
    ? titleLines(scene, card, farSize, width - 16, Math.floor((body.height - 4) / farSize))
    : titleLines(scene, card, WRAP_SIZES.title, TEXT_WIDTH, body.title.lines);
  return lines.join('\n');
}
