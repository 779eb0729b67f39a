import { bottomOf, branchCards, childCards, hasChildren, type Card } from './cards';
import { CARD_WIDTH, LANE_HEIGHT, LEVEL_GAP, SIBLING_GAP, STACK_DROP, STATE_GAP } from './metrics';
import { restack, tidyColumns } from './stacks';

/** In `rows` every card has a column of its own. `compact` stacks the tasks of a wide branch. */
export type Arrangement = 'compact' | 'rows';

/** A branch with no more leaves than this fits a window as it is, so nothing in it stacks. */
const MOST_IN_A_ROW = 5;

/** The centres of a branch's outermost cards on each level, measured from its top card. */
interface Outline {
  readonly left: number[];
  readonly right: number[];
}

/** What is known of a branch before any card of it has an x. */
interface Plan {
  readonly isCompact: boolean;
  /** Each parent's children, as they will stand side by side. */
  readonly columns: ReadonlyMap<Card, readonly Card[][]>;
  /** By depth, the bottom of the tallest card that is in no stack. */
  readonly floors: readonly number[];
}

/** From a card's bottom to the top of its children. */
export function gapUnder(card: Card): number {
  return LEVEL_GAP + card.face.lanes * LANE_HEIGHT;
}

/**
 * Arranges a branch with its top card at (x, y): levels in rows, parents centred over their
 * children, and each branch as near to its elder sibling as their outlines allow. Order is kept.
 */
export function tidyBranch(
  cards: readonly Card[],
  top: Card,
  x: number,
  y: number,
  arrangement: Arrangement = 'compact',
): void {
  const branch = branchCards(cards, top);
  const parents = branch.filter(hasChildren);
  const isCompact = arrangement === 'compact' && branch.length - parents.length > MOST_IN_A_ROW;
  const columns = new Map<Card, Card[][]>();
  for (const parent of parents) {
    const children = childCards(cards, parent);
    columns.set(parent, isCompact ? tidyColumns(parent, children) : children.map((it) => [it]));
  }
  top.y = y;
  outlineOf([top], { isCompact, columns, floors: setHeights(top, columns) });
  top.x = x;
  for (let i = top.index + 1; i < top.end; i++) cards[i]!.x += cards[cards[i]!.parent]!.x;
}

/** Gives each card under `top` its y, and answers the floor of each level. */
function setHeights(top: Card, columns: Plan['columns']): number[] {
  const floors: number[] = [];
  for (let level = [top]; level.length > 0;) {
    const floor = level.reduce((most, card) => Math.max(most, bottomOf(card)), -Infinity);
    const gap = level.reduce((most, card) => Math.max(most, gapUnder(card)), 0);
    floors[level[0]!.depth] = floor;
    const next: Card[] = [];
    for (const parent of level) {
      if (!hasChildren(parent)) continue;
      const own = columns.get(parent)!;
      for (const column of own) {
        const hangs = own.length === 1 && column.length > 1;
        restack(column, 0, hangs ? bottomOf(parent) + STACK_DROP : floor + gap);
        if (column.length === 1) next.push(column[0]!);
      }
    }
    level = next;
  }
  return floors;
}

/** Leaves each card's `x` relative to its parent's. */
function outlineOf(column: readonly Card[], plan: Plan): Outline {
  const parent = column[0]!;
  if (!hasChildren(parent)) {
    // A stack takes up every level that it reaches down to.
    const bottom = bottomOf(column.at(-1)!);
    const edges = [0];
    for (let depth = parent.depth; bottom > (plan.floors[depth] ?? Infinity); depth++)
      edges.push(0);
    return { left: edges, right: edges };
  }
  const columns = plan.columns.get(parent)!;
  const pitch = CARD_WIDTH + (parent.face.lanes > 0 ? STATE_GAP : SIBLING_GAP);
  const left: number[] = [];
  const right: number[] = [];
  const heads = columns.map((each) => {
    const outline = outlineOf(each, plan);
    const shared = Math.min(outline.left.length, right.length);
    let x = 0;
    for (let level = 0; level < shared; level++) {
      x = Math.max(x, right[level]! + pitch - outline.left[level]!);
    }
    outline.right.forEach((edge, level) => {
      right[level] = x + edge;
      left[level] ??= x + outline.left[level]!;
    });
    for (const card of each) card.x = x;
    return each[0]!;
  });
  // A fold keeps the gaps between siblings, so in a compact tree they stay as small as they can be.
  if (!plan.isCompact) spreadSmallBranches(heads);
  const centre = Math.round(heads.at(-1)!.x / 2);
  for (const each of columns) for (const card of each) card.x -= centre;
  const fromCentre = (edges: number[]) => [0, ...edges.map((edge) => edge - centre)];
  return { left: fromCentre(left), right: fromCentre(right) };
}

/** Leaves between two branches share the room that those leave, instead of huddling on the left. */
function spreadSmallBranches(children: readonly Card[]): void {
  let anchor = 0;
  children.forEach((child, i) => {
    if (!hasChildren(child) && i < children.length - 1) return;
    const from = children[anchor]!.x;
    for (let leaf = anchor + 1; leaf < i; leaf++) {
      children[leaf]!.x = Math.round(from + ((child.x - from) * (leaf - anchor)) / (i - anchor));
    }
    anchor = i;
  });
}
