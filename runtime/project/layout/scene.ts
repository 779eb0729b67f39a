import { ROOT_ID, type TreeDocument, type TreeNode } from '../../document/tree';
import type { Guides } from '../../nodes/guide';
import { cardOf, positionOf } from '../edit/places';
import { bottomOf, boundsOf, childCards, hasChildren, touches, type Box, type Card } from './cards';
import { closedUp } from './close-up';
import { faceOf, noteFace, ROOT_FACE, type Face, type Length } from './face';
import { FAN_RISE, LANE_HEIGHT, STACK_DROP } from './metrics';
import { placeCards } from './place';
import { markStacks } from './stacks';

/** A tree as it is drawn. Plain data, never made reactive. */
export interface Scene {
  readonly tree: TreeDocument;
  /** The Root's branch, the detached branches, then the notes. */
  readonly cards: readonly Card[];
  /** The same cards where the file has them, which is elsewhere once a fold has closed up. */
  readonly unfolded: readonly Card[];
  /** Those of `unfolded` for which the file has no position, or another. */
  readonly unstored: readonly Card[];
  readonly indexes: ReadonlyMap<string, number>;
  /** The cards that no fold hides. */
  readonly shown: readonly Card[];
  readonly bounds: Box;
  /** Some node is not drawn, because another has its id. */
  readonly incomplete: boolean;
}

const NO_FOLDS: ReadonlySet<string> = new Set();

export function sceneOf(tree: TreeDocument, guides: Guides, folds = NO_FOLDS): Scene {
  return placedScene(unplacedScene(tree, guides, folds));
}

/** A scene whose cards have no positions yet. */
export function unplacedScene(
  tree: TreeDocument,
  guides: Guides,
  folds = NO_FOLDS,
  length: Length = 'card',
) {
  const indexes = new Map<string, number>();
  let incomplete = false;
  const cards = cardsOf(tree, guides, folds, length, (id) => {
    const isFirst = !indexes.has(id);
    if (isFirst) indexes.set(id, indexes.size);
    else incomplete = true;
    return isFirst;
  });
  return { tree, cards, indexes, incomplete };
}

/** The cards alone, which is quicker where no two nodes have one id. `admits` is asked in their order. */
export function cardsOf(
  tree: TreeDocument,
  guides: Guides,
  folds = NO_FOLDS,
  length: Length = 'card',
  admits?: (id: string) => boolean,
): Card[] {
  const cards: Card[] = [];
  const add = (id: string, face: Face, node?: TreeNode, parent?: Card, order = 0) => {
    if (admits && !admits(id)) return;
    const children = face === ROOT_FACE ? tree.root && [tree.root] : node?.children;
    // A disabled standing decorator leaves its child running.
    const cutOff = parent?.dimmed && (parent.face.kind !== 'decorator' || isCutOff(cards, parent));
    const card: Card = {
      id,
      node,
      face,
      index: cards.length,
      parent: parent?.index ?? -1,
      depth: parent ? parent.depth + 1 : 0,
      dimmed: !!node && (!parent || !!cutOff || node.disabled === true),
      folded: !!children?.length && folds.has(id),
      hidden: !!parent && (parent.hidden || parent.folded),
      end: 0,
      order,
      stacked: false,
      x: 0,
      y: 0,
      fanY: 0,
      room: 0,
    };
    cards.push(card);
    const numbered = face.kind === 'composite';
    children?.forEach((child, i) => {
      add(child.id, faceOf(guides, child, tree, length), child, card, numbered ? i + 1 : 0);
    });
    card.end = cards.length;
  };
  add(ROOT_ID, ROOT_FACE);
  for (const branch of tree.detached) add(branch.id, faceOf(guides, branch, tree, length), branch);
  for (const note of tree.notes) add(note.id, noteFace(note, length));
  return cards;
}

/** Whether a decorator is dimmed by more than being disabled itself. */
function isCutOff(cards: readonly Card[], decorator: Card): boolean {
  const parent = cards[decorator.parent];
  if (!parent) return true;
  return parent.dimmed && (parent.face.kind !== 'decorator' || isCutOff(cards, parent));
}

/** Completes a scene with the positions that its tree stores, and others for the rest. */
export function placedScene(scene: ReturnType<typeof unplacedScene>): Scene {
  const { tree, cards: unfolded } = scene;
  const stored = unfolded.map(({ id }) => positionOf(tree, id));
  placeCards(unfolded, ({ index }) => stored[index]);
  const unstored = unfolded.filter(({ x, y }, i) => stored[i]?.[0] !== x || stored[i][1] !== y);
  for (const card of unfolded) if (hasChildren(card)) markStacks(card, childCards(unfolded, card));
  const cards = closedUp(unfolded);
  const shown = cards.filter((card) => !card.hidden);
  for (const card of shown) fanOut(cards, card);
  measureRoom(shown);
  return { ...scene, cards, unfolded, unstored, shown, bounds: boundsOf(shown) };
}

/** Cards are neighbours when they reach into the same strip of this height. */
const STRIP = STACK_DROP;

function measureRoom(shown: readonly Card[]): void {
  const lastInStrip = new Map<number, Card>();
  for (const card of shown) {
    card.room = Infinity;
    for (let strip = Math.floor(card.y / STRIP), i = 0; i * STRIP < card.face.height; i++) {
      const neighbour = lastInStrip.get(strip + i);
      lastInStrip.set(strip + i, card);
      if (!neighbour || neighbour.x === card.x) continue;
      const room = Math.abs(card.x - neighbour.x);
      card.room = Math.min(card.room, room);
      neighbour.room = Math.min(neighbour.room, room);
    }
  }
}

/** Sets the height at which a card's links part for its children. */
export function fanOut(cards: readonly Card[], card: Card): void {
  if (!hasChildren(card)) return;
  const floor = bottomOf(card) + FAN_RISE / 2;
  let highest = Infinity;
  for (let i = card.index + 1; i < card.end; i = cards[i]!.end) {
    if (cards[i]!.y > floor) highest = Math.min(highest, cards[i]!.y);
  }
  const fanY = highest - FAN_RISE - card.face.lanes * LANE_HEIGHT;
  card.fanY = highest === Infinity ? floor : Math.max(floor, fanY);
}

/** The card that shows a node, a note or a row. */
export function cardFor(scene: Scene, id: string | undefined): Card | undefined {
  if (id === undefined) return undefined;
  return scene.cards[scene.indexes.get(id) ?? scene.indexes.get(cardOf(scene.tree, id)) ?? -1];
}

/** That card, or the folded one that hides it. */
export function shownCardFor(scene: Scene, id: string): Card | undefined {
  let card = cardFor(scene, id);
  while (card?.hidden) card = scene.cards[card.parent];
  return card;
}

/** One pass over a flat list takes microseconds for thousands of cards, so there is no index. */
export function cardsIn(scene: Scene, box: Box): Card[] {
  return scene.shown.filter((card) => touches(card, box));
}
