import type { TreeNode } from '../../document/tree';
import type { Face } from './face';
import { BODY_PADDING, TITLE_LINE_HEIGHT } from './metrics';

export interface Vector {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/**
 * The Root, a node or a note, placed. Cards lie in one list in pre-order, so a branch is the range
 * from its top card to that card's `end`. They are written only while their scene is being made.
 */
export interface Card {
  readonly id: string;
  /** Nothing for the Root and for notes. */
  readonly node: TreeNode | undefined;
  readonly face: Face;
  readonly index: number;
  /** An index, or -1. */
  readonly parent: number;
  readonly depth: number;
  /** It does not run: it is detached, or disabled along with its branch. */
  readonly dimmed: boolean;
  readonly folded: boolean;
  /** It lies under a folded card. */
  readonly hidden: boolean;
  end: number;
  /** From 1 among the children of a composite; 0 elsewhere. */
  order: number;
  /** It stands in a stack with siblings, and its link comes in from the left. */
  stacked: boolean;
  /** The top centre. */
  x: number;
  y: number;
  /** The height at which the links to its children fan out. */
  fanY: number;
  /** From its centre to that of its nearest neighbour to either side. */
  room: number;
}

export function childCards(cards: readonly Card[], parent: Card): Card[] {
  const children: Card[] = [];
  for (let i = parent.index + 1; i < parent.end; i = cards[i]!.end) children.push(cards[i]!);
  return children;
}

export function branchCards(cards: readonly Card[], top: Card): Card[] {
  return cards.slice(top.index, top.end);
}

/** The indexes of all that lie above these cards. */
export function indexesAbove(cards: readonly Card[], lower: readonly Card[]): Set<number> {
  const above = new Set<number>();
  for (const card of lower) {
    for (let i = card.parent; i >= 0 && !above.has(i); i = cards[i]!.parent) above.add(i);
  }
  return above;
}

export function hasChildren(card: Card): boolean {
  return card.end > card.index + 1;
}

export function bottomOf(card: Card): number {
  return card.y + card.face.height;
}

/** Where the link from a card's parent ends. */
export function inputOf({ x, y, face, stacked }: Card): Vector {
  if (!stacked) return { x, y };
  return { x: x - face.width / 2, y: y + face.body.top + BODY_PADDING + TITLE_LINE_HEIGHT / 2 };
}

export function boxOf(card: Card): Box {
  const half = card.face.width / 2;
  return { left: card.x - half, top: card.y, right: card.x + half, bottom: bottomOf(card) };
}

export function boundsOf(cards: readonly Card[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, face } of cards) {
    left = Math.min(left, x - face.width / 2);
    right = Math.max(right, x + face.width / 2);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y + face.height);
  }
  return { left, top, right, bottom };
}

export function boxBetween(a: Vector, b: Vector): Box {
  const [left, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [top, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  return { left, top, right, bottom };
}

export function grown({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

export function touches({ x, y, face }: Card, box: Box): boolean {
  const half = face.width / 2;
  return x + half > box.left && x - half < box.right && y + face.height > box.top && y < box.bottom;
}

export function encloses(outer: Box, inner: Box): boolean {
  const across = outer.left <= inner.left && outer.right >= inner.right;
  return across && outer.top <= inner.top && outer.bottom >= inner.bottom;
}

export function shiftBranch(cards: readonly Card[], top: Card, dx: number, dy: number): void {
  for (let i = top.index; i < top.end; i++) {
    cards[i]!.x += dx;
    cards[i]!.y += dy;
  }
}

const LABEL_WIDTH = 84;

/** In pixels. From afar a card stays wide enough for its title for as long as it has the room. */
export function overviewWidth({ face, room }: Card, zoom: number): number {
  return Math.max(face.width * zoom, Math.min(LABEL_WIDTH, room * zoom * 0.9));
}

export function anyOverlap(cards: readonly Card[]): boolean {
  const left = (card: Card) => card.x - card.face.width / 2;
  const sorted = cards.toSorted((a, b) => left(a) - left(b));
  return sorted.some((card, index) => {
    for (
      let i = index + 1;
      i < sorted.length && left(sorted[i]!) < left(card) + card.face.width;
      i++
    ) {
      if (sorted[i]!.y < bottomOf(card) && card.y < bottomOf(sorted[i]!)) return true;
    }
    return false;
  });
}
