import {
  bottomOf,
  boundsOf,
  branchCards,
  childCards,
  indexesAbove,
  shiftBranch,
  touches,
  type Card,
} from './cards';
import { FAN_RISE, SIBLING_GAP } from './metrics';
import { shortestWay } from './slide';
import { columnsOf } from './stacks';

/*
 * A fold is a way of looking at a tree, so it changes no stored position. Instead the branches beside
 * it move in on screen, until they are as far from each other as they were when all was unfolded.
 * The same rule, run the other way, says what to store for a card that is dragged beside a fold.
 */

/** The cards as they are drawn. With nothing folded, the same list. */
export function closedUp(unfolded: readonly Card[]): readonly Card[] {
  const folded = unfolded.filter((card) => card.folded && !card.hidden);
  if (folded.length === 0) return unfolded;
  const cards = unfolded.map((card) => ({ ...card }));
  respace(unfolded, cards, indexesAbove(cards, folded), 'close');

  const linked = branchCards(cards, cards[0]!).filter((card) => !card.hidden);
  for (const top of cards.slice(cards[0]!.end)) {
    if (top.parent >= 0) continue;
    const box = boundsOf(branchCards(cards, top).filter((card) => !card.hidden));
    const isNewlyCovered = (card: Card) =>
      touches(card, box) && !touches(unfolded[card.index]!, box);
    if (!linked.some(isNewlyCovered)) continue;
    shiftBranch(cards, top, shortestWay(box, linked, ['right', 'left']).by, 0);
  }
  return cards;
}

/** Where to store the cards, now that those in `moved` have been dragged to where `drawn` has them. */
export function openedUp(
  drawn: readonly Card[],
  unfolded: readonly Card[],
  moved: readonly Card[],
): Card[] {
  const cards = drawn.map((card) => ({ ...card, x: unfolded[card.index]!.x }));
  for (const { index } of moved)
    shiftBranch(cards, cards[index]!, drawn[index]!.x - cards[index]!.x, 0);
  respace(drawn, cards, indexesAbove(cards, moved), 'open');
  return cards;
}

/** Spaces the children of these parents in `cards` as they are in `model`, from the lowest parent up. */
function respace(
  model: readonly Card[],
  cards: readonly Card[],
  parents: ReadonlySet<number>,
  way: 'close' | 'open',
): void {
  const { top, bottom } = boundsOf(cards);
  for (const index of [...parents].sort((a, b) => b - a)) {
    const [parent, modelParent] = [cards[index]!, model[index]!];
    const children = childCards(model, modelParent).sort((a, b) => a.x - b.x);
    const modelEdge = new RightEdge(model, top, bottom, way === 'close');
    const edge = new RightEdge(cards, top, bottom, way === 'open');
    let shift = 0;
    for (const column of columnsOf(modelParent, children)) {
      const moveBy = (by: number) => {
        for (const { index: i, x } of column)
          shiftBranch(cards, cards[i]!, x + by - cards[i]!.x, 0);
      };
      moveBy(shift);
      const [modelGap, gap] = [modelEdge.gapTo(column), edge.gapTo(column)];
      // Branches that reach under each other have no gap to keep.
      const wanted = way === 'close' && modelGap < 0 ? Math.min(gap, SIBLING_GAP) : modelGap;
      if (gap < Infinity && modelGap < Infinity) moveBy((shift += wanted - gap));
      modelEdge.add(column);
      edge.add(column);
    }
    // The first child has not moved, and the last has by `shift`.
    parent.x = modelParent.x + Math.trunc(shift / 2);
    if (parent.parent < 0) shiftBranch(cards, parent, modelParent.x - parent.x, 0);
  }
}

const MOST_STRIPS = 256;
const LEAST_STRIP = 12;

/** How far to the right some branches reach, at each height. */
class RightEdge {
  private readonly reach = new Float64Array(MOST_STRIPS + 1).fill(-Infinity);
  private readonly strip: number;

  constructor(
    private readonly cards: readonly Card[],
    private readonly top: number,
    bottom: number,
    private readonly countsHidden: boolean,
  ) {
    this.strip = Math.max(LEAST_STRIP, (bottom - top) / MOST_STRIPS);
  }

  add(tops: readonly Card[]): void {
    this.eachStrip(tops, ({ x, face }, strip) => {
      this.reach[strip] = Math.max(this.reach[strip]!, x + face.width / 2);
    });
  }

  /** The least distance across to these branches. Infinite if they are nowhere level with it. */
  gapTo(tops: readonly Card[]): number {
    let gap = Infinity;
    this.eachStrip(tops, ({ x, face }, strip) => {
      gap = Math.min(gap, x - face.width / 2 - this.reach[strip]!);
    });
    return gap;
  }

  private eachStrip(tops: readonly Card[], visit: (card: Card, strip: number) => void): void {
    const stripAt = (y: number) => Math.max(0, Math.floor((y - this.top) / this.strip));
    for (const { index, end } of tops) {
      for (let i = index; i < end; i++) {
        const card = this.cards[i]!;
        if (card.hidden && !this.countsHidden) continue;
        // The links to a card fan out above it, and need room too.
        const last = stripAt(bottomOf(card));
        for (let strip = stripAt(card.y - FAN_RISE); strip <= last; strip++) visit(card, strip);
      }
    }
  }
}
