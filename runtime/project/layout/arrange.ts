import { ROOT_ID, type Point, type TreeDocument } from '../../document/tree';
import type { Guides } from '../../nodes/guide';
import { placeOf, positionOf } from '../edit/places';
import { forgetPositions, setPositions } from '../edit/rewrite';
import { boundsOf, boxOf, branchCards, touches, type Card } from './cards';
import { stepAside } from './free-place';
import { withStacksKept } from './keep-stacks';
import { placeCards } from './place';
import { cardsOf, sceneOf, unplacedScene, type Scene } from './scene';
import { tidyBranch, type Arrangement } from './tidy';

/*
 * A tree with no layout is tidied as it is drawn, and stays so until a card is put somewhere by
 * hand. From then on every position is stored, so that nothing moves unless an edit needs the room.
 */

export function positionsOf(cards: readonly Card[]): [string, Point][] {
  return cards.map(({ id, x, y }) => [id, [x, y]]);
}

/** The scene's tree, with every card stored where it is drawn when nothing is folded. */
export function pinned(scene: Scene): TreeDocument {
  return setPositions(scene.tree, positionsOf(scene.unstored));
}

/** After an edit that takes cards away: those that remain stay where they were. */
export function heldStill(before: Scene, tree: TreeDocument): TreeDocument {
  if (tree === before.tree) return tree;
  if (!isArranged(before) && tree.detached === before.tree.detached) return tree;
  const remains = (card: Card) =>
    card.node ? placeOf(tree, card.id)?.slot === 'children' : card.id === ROOT_ID;
  return setPositions(tree, positionsOf(before.unstored.filter(remains)));
}

/**
 * After an edit that leaves cards without a position: a tidy tree is tidied again, and in any other
 * the new cards get what room they need. So do the cards that have `moved`.
 */
export function settled(
  before: Scene,
  tree: TreeDocument,
  guides: Guides,
  moved: readonly string[] = [],
): TreeDocument {
  if (tree === before.tree || !isArranged(before)) return forgetPositions(tree, moved);
  const arrangement = arrangementOf(before);
  if (!arrangement) {
    const kept = withStacksKept(before, forgetPositions(tree, moved), guides);
    return withRoomMade(before, kept, guides);
  }
  const cards = before.incomplete ? unplacedScene(tree, guides).cards : cardsOf(tree, guides);
  const root = cards[0]!;
  tidyBranch(cards, root, before.cards[0]!.x, before.cards[0]!.y, arrangement);
  if (root.end < cards.length) {
    const rest = forgetPositions(tree, moved);
    placeCards(cards, ({ id, index, x, y }) => (index < root.end ? [x, y] : positionOf(rest, id)));
    stepAside(cards, ({ id, index }) => index >= root.end && !before.indexes.has(id));
  }
  const tidied = clearOfTheTree(tree, cards, guides);
  tidiness.set(tidied, arrangement);
  return tidied;
}

/** A card that steps aside may come under its parent and be pushed down, onto yet another. */
function withRoomMade(before: Scene, tree: TreeDocument, guides: Guides, tries = 3): TreeDocument {
  const { cards } = sceneOf(tree, guides);
  const hasMoved = stepAside(cards, ({ id }) => !before.indexes.has(id));
  const stored = setPositions(tree, positionsOf(cards));
  return hasMoved && tries > 1 ? withRoomMade(before, stored, guides, tries - 1) : stored;
}

/** Tidies every branch around the Root, which stays. A note goes along with the card nearest to it. */
export function autoLayout(
  before: Scene,
  guides: Guides,
  arrangement: Arrangement = 'compact',
): TreeDocument {
  const { cards } = unplacedScene(before.tree, guides);
  const root = cards[0]!;
  tidyBranch(cards, root, before.cards[0]!.x, before.cards[0]!.y, arrangement);
  placeCards(cards, ({ index, x, y }) => (index < root.end ? [x, y] : undefined));
  const nodes = before.unfolded.filter((card) => card.face.kind !== 'note');
  for (const note of before.unfolded.slice(nodes.length)) {
    const distance = (card: Card) => Math.hypot(card.x - note.x, card.y - note.y);
    const nearest = nodes.reduce((best, card) => (distance(card) < distance(best) ? card : best));
    cards[note.index]!.x = note.x + cards[nearest.index]!.x - nearest.x;
    cards[note.index]!.y = note.y + cards[nearest.index]!.y - nearest.y;
  }
  const tidied = clearOfTheTree(before.tree, cards, guides);
  const stale = Object.keys(tidied.layout).filter((id) => !before.indexes.has(id));
  return before.incomplete ? tidied : forgetPositions(tidied, stale);
}

/** Stores these positions, moving aside each note or detached branch that they would cover. */
function clearOfTheTree(tree: TreeDocument, cards: readonly Card[], guides: Guides): TreeDocument {
  const stored = setPositions(tree, positionsOf(cards));
  const covered = cards.slice(cards[0]!.end).flatMap((top) => {
    if (top.parent >= 0) return [];
    const branch = branchCards(cards, top);
    const bounds = boundsOf(branch);
    const near = cards.filter((card) => card.index < top.index && touches(card, bounds));
    return near.some((card) => branch.some((own) => touches(own, boxOf(card)))) ? branch : [];
  });
  if (covered.length === 0) return stored;
  const ids = covered.map((card) => card.id);
  return pinned(sceneOf(forgetPositions(stored, ids), guides));
}

export function isArranged({ tree }: Scene): boolean {
  return !!(positionOf(tree, ROOT_ID) ?? (tree.root && positionOf(tree, tree.root.id)));
}

/**
 * To learn whether a tree is tidy takes a whole layout, so the answer is kept from edit to edit.
 */
const tidiness = new WeakMap<TreeDocument, Arrangement | undefined>();

/** The way in which a tree is tidy, if it is. One that is tidy both ways stays in rows as it grows. */
function arrangementOf({ tree, unfolded }: Scene): Arrangement | undefined {
  if (!tidiness.has(tree)) {
    const root = unfolded[0]!;
    const tidy = branchCards(unfolded, root).map((card) => ({ ...card }));
    const ways: Arrangement[] = tidy.some((card) => card.stacked)
      ? ['compact']
      : ['rows', 'compact'];
    const found = ways.find((way) => {
      tidyBranch(tidy, tidy[0]!, root.x, root.y, way);
      return tidy.every(({ x, y }, i) => x === unfolded[i]!.x && y === unfolded[i]!.y);
    });
    tidiness.set(tree, found);
  }
  return tidiness.get(tree);
}
