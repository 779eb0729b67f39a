import type { TreeDocument } from '../../../runtime/document/tree';
import type { Card } from '../../../runtime/project/layout/cards';
import { WRAP_SIZES } from '../../../runtime/project/layout/face';
import { TEXT_WIDTH } from '../../../runtime/project/layout/metrics';
import type { Scene } from '../../../runtime/project/layout/scene';
import { fittedName, sharedStarts } from '../../../runtime/project/layout/text';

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

/** The size and the line height of a title on a card that is too far away for its other words. */
const FAR_SIZE = 20;
const FAR_LINE = 21;

/** The lines that stand in for a card's title, when it is far away or too long. */
export function shortTitle(scene: Scene, card: Card, isFar: boolean): string | undefined {
  const { kind, width, body } = card.face;
  if (kind === 'note' || !(isFar || body.title.isCut)) return undefined;
  const lines = isFar
    ? titleLines(scene, card, FAR_SIZE, width - 16, Math.floor((body.height - 4) / FAR_LINE))
    : titleLines(scene, card, WRAP_SIZES.title, TEXT_WIDTH, body.title.lines);
  return lines.join('\n');
}
