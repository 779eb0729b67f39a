import {
  bottomOf,
  boxBetween,
  grown,
  inputOf,
  overviewWidth,
  touches,
  type Card,
  type Vector,
} from '../../../runtime/project/layout/cards';
import type { Part } from '../../../runtime/project/layout/face';
import {
  arrowsIn,
  distanceToRoute,
  linksIn,
  routeTo,
} from '../../../runtime/project/layout/routes';
import { cardsIn, type Scene } from '../../../runtime/project/layout/scene';
import { CARD_ZOOM } from './camera';

/** What lies under the pointer. A link is known by the card at its lower end. */
export type Hit =
  | { readonly kind: 'part'; readonly card: Card; readonly part: Part }
  | { readonly kind: 'input' | 'output' | 'link'; readonly card: Card }
  | { readonly kind: 'nothing' };

const PIN_REACH = 10;
const LINK_REACH = 7;

export function hasInput({ face }: Card): boolean {
  return face.kind !== 'root' && face.kind !== 'note';
}

export function hasOutput({ face }: Card): boolean {
  return face.kind === 'root' || face.kind === 'composite' || face.kind === 'decorator';
}

/** Found by geometry, not by DOM events, so that it works on the overview too. */
export function hitAt(scene: Scene, at: Vector, zoom: number, pins: boolean): Hit {
  if (zoom < CARD_ZOOM) return hitInOverview(scene, at, zoom);
  const spot = boxBetween(at, at);
  for (const card of cardsIn(scene, grown(spot, PIN_REACH)).reverse()) {
    const onPin = ({ x, y }: Vector) => pins && Math.hypot(at.x - x, at.y - y) <= PIN_REACH;
    if (hasOutput(card) && onPin({ x: card.x, y: bottomOf(card) })) return { kind: 'output', card };
    if (hasInput(card) && onPin(inputOf(card))) return { kind: 'input', card };
    if (!touches(card, spot)) continue;
    const part = card.face.parts.findLast(({ top }) => card.y + top <= at.y)!;
    return { kind: 'part', card, part };
  }

  const label = arrowsIn(scene, spot).find(
    ({ labelBox: box }) =>
      at.x > box.left && at.x < box.right && at.y > box.top && at.y < box.bottom,
  );
  if (label) return { kind: 'part', card: label.machine, part: label.machine.face.body };
  const card = linkNear(scene, at, LINK_REACH / zoom);
  return card ? { kind: 'link', card } : { kind: 'nothing' };
}

function hitInOverview(scene: Scene, at: Vector, zoom: number): Hit {
  let card: Card | undefined;
  for (const other of scene.shown) {
    const off = Math.abs(other.x - at.x);
    if (at.y < other.y || at.y > bottomOf(other)) continue;
    if (off * zoom > overviewWidth(other, zoom) / 2 + 2) continue;
    if (!card || off <= Math.abs(card.x - at.x)) card = other;
  }
  return card ? { kind: 'part', card, part: card.face.body } : { kind: 'nothing' };
}

/** Where links to siblings lie on each other, the one to the nearest sibling is meant. */
export function linkNear(scene: Scene, at: Vector, reach: number): Card | undefined {
  let best: Card | undefined;
  let least = Infinity;
  for (const card of linksIn(scene, grown(boxBetween(at, at), reach), () => true)) {
    const distance = distanceToRoute(routeTo(scene, card), at);
    const input = inputOf(card);
    const score = distance + Math.hypot(input.x - at.x, input.y - at.y) / 1e6;
    if (distance <= reach && score < least) [best, least] = [card, score];
  }
  return best;
}
