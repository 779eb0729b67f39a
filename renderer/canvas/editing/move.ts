import type { TreeDocument } from '../../../runtime/document/tree';
import { rewrite, setPositions, withList } from '../../../runtime/project/edit/rewrite';
import { positionsOf } from '../../../runtime/project/layout/arrange';
import {
  childCards,
  shiftBranch,
  type Card,
  type Vector,
} from '../../../runtime/project/layout/cards';
import { openedUp } from '../../../runtime/project/layout/close-up';
import { CARD_WIDTH } from '../../../runtime/project/layout/metrics';
import { fanOut, type Scene } from '../../../runtime/project/layout/scene';
import { markStacks } from '../../../runtime/project/layout/stacks';

/** Within this many pixels, a card lines up with its parent or a sibling. */
const SNAP = 7;

/** The cards of these ids that lie under no other of them. Rows have no card. */
export function topCards(scene: Scene, ids: readonly string[]): Card[] {
  const chosen = ids.flatMap((id) => scene.cards[scene.indexes.get(id) ?? -1] ?? []);
  const tops: Card[] = [];
  for (const card of chosen.sort((a, b) => a.index - b.index)) {
    if (card.index >= (tops.at(-1)?.end ?? 0)) tops.push(card);
  }
  return tops;
}

/** The index of a child that is put at a point: after the siblings to its left, or above it in a stack. */
export function indexAt(siblings: readonly Card[], { x, y }: Vector): number {
  const isEarlier = (sibling: Card) =>
    sibling.stacked && Math.abs(sibling.x - x) < CARD_WIDTH / 2 ? sibling.y < y : sibling.x < x;
  return siblings.filter(isEarlier).length;
}

/** The scene with these branches moved, and each renumbered for where it now is among its siblings. */
export function moved(scene: Scene, tops: readonly Card[], by: Vector): Scene {
  // This runs for every frame of a drag, so it copies only the cards that it changes.
  const cards = [...scene.cards];
  const own = (index: number) =>
    cards[index] === scene.cards[index] ? (cards[index] = { ...cards[index]! }) : cards[index]!;
  for (const top of tops) {
    for (let i = top.index; i < top.end; i++) own(i).fanY += by.y;
    shiftBranch(cards, top, by.x, by.y);
  }
  for (const parent of new Set(tops.map((top) => top.parent))) {
    if (parent >= 0) fanOut(cards, own(parent));
  }
  const moving = new Set(tops.map((top) => cards[top.index]!));
  const parents = new Set(tops.filter((top) => top.order > 0).map((top) => cards[top.parent]!));
  const reorders = by.x !== 0 || tops.some((top) => top.stacked);
  for (const parent of reorders ? parents : []) {
    const children = childCards(cards, parent).map(({ index }) => own(index));
    const order = children.filter((child) => !moving.has(child));
    for (const child of children) {
      if (moving.has(child)) order.splice(indexAt(order, child), 0, child);
    }
    order.forEach((child, index) => (child.order = index + 1));
    markStacks(parent, order);
  }
  return withCards(scene, cards);
}

/** A scene to show during a drag, in which some cards are changed copies. */
export function withCards(scene: Scene, cards: readonly Card[]): Scene {
  const folded = scene.shown.length < cards.length;
  return { ...scene, cards, shown: folded ? cards.filter((card) => !card.hidden) : cards };
}

/** The document that a scene made by `moved` stands for. */
export function withMoves(scene: Scene, tops: readonly Card[]): TreeDocument {
  const { cards, shown, unfolded } = scene;
  const stored = shown.length < cards.length ? openedUp(cards, unfolded, tops) : cards;
  return withOrder(scene, setPositions(scene.tree, positionsOf(stored)), tops);
}

/** Puts the siblings of these cards in the order of the numbers that the scene shows. */
export function withOrder(scene: Scene, tree: TreeDocument, tops: readonly Card[]): TreeDocument {
  const parents = tops.filter((top) => top.order > 0).map((top) => scene.cards[top.parent]!.id);
  const orderOf = (id: string) => scene.cards[scene.indexes.get(id)!]!.order;
  return rewrite(tree, parents, (parent) => {
    const children = (parent.children ?? []).toSorted((a, b) => orderOf(a.id) - orderOf(b.id));
    return withList(parent, 'children', children);
  });
}

/** A move in whole units, adjusted so that the held card lines up where it nearly does. */
export function snapped(scene: Scene, held: Card, by: Vector, zoom: number): Vector {
  const parent = scene.cards[held.parent];
  const siblings = parent ? childCards(scene.cards, parent) : [];
  const snap = (from: number, shift: number, lines: number[]) => {
    const line = lines.find((at) => Math.abs(at - from - shift) < SNAP / Math.max(zoom, 0.5));
    return Math.round(line === undefined ? shift : line - from);
  };
  return {
    x: snap(held.x, by.x, parent ? [held.x, parent.x] : []),
    y: snap(
      held.y,
      by.y,
      siblings.map((sibling) => sibling.y),
    ),
  };
}
