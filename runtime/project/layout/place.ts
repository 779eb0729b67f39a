import type { Point } from '../../document/tree';
import {
  bottomOf,
  boundsOf,
  branchCards,
  childCards,
  hasChildren,
  shiftBranch,
  type Card,
} from './cards';
import { CARD_WIDTH, LEVEL_GAP, NOTE_WIDTH, SIBLING_GAP, STACK_GAP } from './metrics';
import { columnsOf } from './stacks';
import { gapUnder, tidyBranch } from './tidy';

/** Making room looks at every card, so past this many gaps in a layout the whole is tidied. */
const MOST_GAPS = 64;
/** A parent may come this much nearer to its children than it would in a tidy tree. */
const SLACK = 32;
const BRANCH_GAP = 96;

/**
 * Gives every card a position. A stored one is kept, unless the card above has grown over it or a card
 * without one needs the room; so a file with no layout, or part of one, still reads well.
 */
export function placeCards(cards: readonly Card[], stored: (card: Card) => Point | undefined) {
  const placed = new Uint8Array(cards.length);
  for (const card of cards) {
    const at = stored(card);
    if (!at) continue;
    card.x = at[0];
    card.y = at[1];
    placed[card.index] = 1;
  }
  const inserted = placeOverChildren(cards, placed);
  const gaps = cards.filter((card) => !placed[card.index] && placed[card.parent]);
  if (gaps.length > MOST_GAPS) {
    for (const card of cards) if (card.node) placed[card.index] = 0;
    if (placed[0]) tidyFromRoot(cards, placed, cards[0]!.x, cards[0]!.y);
  } else {
    clearParents(cards, placed, inserted);
    for (const top of gaps) fillGap(cards, placed, top);
  }
  if (!placed[0]) tidyFromRoot(cards, placed, 0, 0);
  placeStrays(cards, placed);
}

function tidyFromRoot(cards: readonly Card[], placed: Uint8Array, x: number, y: number): void {
  tidyBranch(cards, cards[0]!, x, y);
  placed.fill(1, 0, cards[0]!.end);
}

/** Centres each unplaced card over its placed children. Answers those that took their level. */
function placeOverChildren(cards: readonly Card[], placed: Uint8Array): Set<Card> {
  const inserted = new Set<Card>();
  for (let i = cards.length - 1; i >= 0; i--) {
    const card = cards[i]!;
    if (placed[i] || !hasChildren(card)) continue;
    const children = childCards(cards, card).filter((child) => placed[child.index]);
    if (children.length === 0) continue;
    const { left, right, top } = boundsOf(children);
    let above = card.parent;
    while (above >= 0 && !placed[above]) above = cards[above]!.parent;
    card.x = Math.round((left + right) / 2);
    card.y = above >= 0 ? top : top - card.face.height - gapUnder(card);
    if (above >= 0) inserted.add(card);
    placed[i] = 1;
  }
  return inserted;
}

/** Pushes cards down from under a parent or a stacked card that has grown or has taken their level. */
function clearParents(cards: readonly Card[], placed: Uint8Array, inserted: Set<Card>): void {
  for (const parent of cards) {
    if (!placed[parent.index] || !hasChildren(parent)) continue;
    const floor = bottomOf(parent) + gapUnder(parent);
    const children = childCards(cards, parent).filter((child) => placed[child.index]);
    const crowding = children.filter((child) => child.y >= parent.y && child.y < floor - SLACK);
    const covered = crowding.some((child) => Math.abs(child.x - parent.x) < CARD_WIDTH);
    if (covered || inserted.has(parent)) {
      for (const child of crowding) shiftBranch(cards, child, 0, floor - child.y);
    }
    for (const column of columnsOf(parent, children)) clearStack(column);
  }
}

function clearStack(stack: readonly Card[]): void {
  let floor = -Infinity;
  for (const card of stack.length > 1 ? stack.toSorted((a, b) => a.y - b.y) : []) {
    if (card.y < floor) card.y = floor + STACK_GAP;
    floor = bottomOf(card);
  }
}

/** Puts an unplaced branch beside its elder sibling, and moves what comes after it aside. */
function fillGap(cards: readonly Card[], placed: Uint8Array, top: Card): void {
  const parent = cards[top.parent]!;
  const siblings = childCards(cards, parent).filter((child) => placed[child.index]);
  const elder = siblings.findLast((child) => child.index < top.index);
  // Of a stack, its top card.
  const beside = siblings.find((child) => child.x === elder?.x) ?? siblings[0];
  const pitch = CARD_WIDTH + SIBLING_GAP;
  const x = beside ? beside.x + (elder ? pitch : -pitch) : parent.x;
  tidyBranch(cards, top, x, beside?.y ?? bottomOf(parent) + gapUnder(parent));

  const box = boundsOf(branchCards(cards, top));
  const level = cards
    .filter((card) => placed[card.index] && card.y < box.bottom && bottomOf(card) > box.top)
    .sort((a, b) => a.x - b.x);
  const clearance = (card: Card) => card.face.width / 2 + SIBLING_GAP;
  let { left, right } = box;
  for (const card of level) {
    const inTheWay = card.x + clearance(card) > left && card.x - clearance(card) < right;
    if (card.index > top.index || !inTheWay) continue;
    const dx = card.x + clearance(card) - left;
    left += dx;
    right += dx;
  }
  shiftBranch(cards, top, left - box.left, 0);

  const next = level.find((card) => card.index > top.index && card.x + clearance(card) > left);
  const room = next ? right - (next.x - clearance(next)) : 0;
  if (room > 0) for (let i = top.end; i < cards.length; i++) cards[i]!.x += room;
  placed.fill(1, top.index, top.end);
}

/** Unplaced detached branches line up on the right of everything, and unplaced notes on the left. */
function placeStrays(cards: readonly Card[], placed: Uint8Array): void {
  const strays = cards.filter((card) => card.parent < 0 && !placed[card.index]);
  if (strays.length === 0) return;
  const root = cards[0]!;
  const bounds = boundsOf(cards.filter((card) => placed[card.index]));
  let right = bounds.right;
  let noteY = root.y;
  for (const top of strays) {
    if (top.node) {
      tidyBranch(cards, top, 0, bottomOf(root) + LEVEL_GAP);
      const box = boundsOf(branchCards(cards, top));
      shiftBranch(cards, top, right + BRANCH_GAP - box.left, 0);
      right += BRANCH_GAP + box.right - box.left;
    } else {
      top.x = bounds.left - BRANCH_GAP / 2 - NOTE_WIDTH / 2;
      top.y = noteY;
      noteY += top.face.height + SIBLING_GAP;
    }
  }
}
