import { bottomOf, childCards, hasChildren, type Card } from './cards';
import { STACK_GAP } from './metrics';

/*
 * A stack is a run of childless siblings that stand one under another and run from the top down.
 * No file marks one: siblings are a stack when their positions have the same x.
 */

/** A longer run is split evenly into stacks that stand side by side. */
const MOST_STACKED = 6;

/** Children in order, as they stand side by side: each group is a stack or a single card. */
export function columnsOf(parent: Card, children: readonly Card[]): Card[][] {
  return grouped(
    children,
    (above, card) =>
      parent.face.stacks && above.x === card.x && !hasChildren(above) && !hasChildren(card),
  );
}

/** An empty composite is left out, since it is about to get children. */
export function isStackable(card: Card): boolean {
  return card.face.kind === 'task' && !hasChildren(card);
}

/** `columnsOf` for children that are yet to be placed: each run of tasks stacks. */
export function tidyColumns(parent: Card, children: readonly Card[]): Card[][] {
  const runs = grouped(children, (a, b) => parent.face.stacks && isStackable(a) && isStackable(b));
  if (runs.every((run) => run.length <= MOST_STACKED)) return runs;
  return runs.flatMap((run) => {
    const count = Math.ceil(run.length / MOST_STACKED);
    const start = (column: number) => Math.ceil((column * run.length) / count);
    return Array.from({ length: count }, (_, i) => run.slice(start(i), start(i + 1)));
  });
}

function grouped(cards: readonly Card[], joins: (last: Card, next: Card) => boolean): Card[][] {
  const groups: Card[][] = [];
  for (const card of cards) {
    const group = groups.at(-1);
    if (group && joins(group.at(-1)!, card)) group.push(card);
    else groups.push([card]);
  }
  return groups;
}

/** The stack that a card is in, or the card alone. */
export function stackOf(cards: readonly Card[], card: Card): Card[] {
  if (!card.stacked) return [card];
  const parent = cards[card.parent]!;
  return columnsOf(parent, childCards(cards, parent)).find((column) => column.includes(card))!;
}

export function markStacks(parent: Card, children: readonly Card[]): void {
  for (const column of columnsOf(parent, children)) {
    for (const card of column) card.stacked = column.length > 1;
  }
}

/** Puts cards one under another, with the first at (x, y). */
export function restack(stack: readonly Card[], x: number, y: number): void {
  stack.forEach((card, i) => {
    card.x = x;
    card.y = i === 0 ? y : bottomOf(stack[i - 1]!) + STACK_GAP;
  });
}
