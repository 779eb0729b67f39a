import { ROOT_ID } from '../../../runtime/document/tree';
import { GUTTER, INDENT, isDetached, ROW_HEIGHT, type Row } from './rows';

/** Where a drag in the outline would put what it holds, by ids of the outline's own tree. */
export type DropPlace =
  | { readonly kind: 'before' | 'after' | 'into'; readonly id: string }
  /** Linked to nothing. */
  | { readonly kind: 'loose' };

export interface DropPlan {
  /** What the drop would do or, with no `drop`, why it cannot be made. */
  readonly text: string;
  drop?(): void;
}

/** Given by an owner that can edit. */
export type PlanDrop = (ids: readonly string[], place: DropPlace) => DropPlan;

export interface DropSpot {
  readonly place: DropPlace;
  /** A line is drawn above the row of this index, or with `into` a frame around it. */
  readonly index: number;
  readonly depth: number;
}

const isOwn = (row: Row) => row.use.calls.length === 0;

/**
 * For a point among the rows. The middle of a row that `takes` children means into it, and its edges
 * mean between rows. Where several branches end at one edge, the pointer's indent chooses among them.
 */
export function spotAt(
  rows: readonly Row[],
  x: number,
  y: number,
  takes: (row: Row) => boolean,
): DropSpot | undefined {
  const over = Math.floor(y / ROW_HEIGHT);
  const row = rows[over];
  const isMiddle = Math.abs(y / ROW_HEIGHT - over - 0.5) < 0.25;
  if (row && isMiddle && isOwn(row) && takes(row)) {
    return { place: { kind: 'into', id: row.id }, index: over, depth: row.depth };
  }
  if (y > (rows.length + 1) * ROW_HEIGHT) {
    return { place: { kind: 'loose' }, index: rows.length, depth: 0 };
  }
  const index = Math.max(0, Math.min(rows.length, Math.round(y / ROW_HEIGHT)));
  const [above, below] = [rows[index - 1], rows[index]];
  if (!above || (below && !isOwn(below))) return undefined;
  if (above.id === ROOT_ID) return { place: { kind: 'into', id: ROOT_ID }, index: 0, depth: 0 };
  if (below?.parent === above) {
    return { place: { kind: 'before', id: below.id }, index, depth: below.depth };
  }
  // The pointer holds a row by its name, which lies two indents in.
  const wanted = Math.max(below?.depth ?? 0, 1, Math.floor((x - GUTTER) / INDENT) - 2);
  let after = above;
  while (after.parent?.node && (!isOwn(after) || after.depth > wanted)) after = after.parent;
  if (!after.node || isDetached(after)) return { place: { kind: 'loose' }, index, depth: 0 };
  return { place: { kind: 'after', id: after.id }, index, depth: after.depth };
}
