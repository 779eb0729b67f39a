import type { Point } from '@dagrejs/dagre';

/** A card, a label or a bend of an arrow, by its middle. */
export interface Piece {
  readonly middle: Point;
  readonly width: number;
  /** Pieces of one arrow share this, and are kept in line where there is room. */
  readonly arrow?: number;
}

const GAP = 12;
const PASSES = 3;

/**
 * Moves the pieces of a drawing that flows down, so that it is no wider than its fullest row. Each
 * row keeps its order. Answers the new width, with this margin on either side.
 */
export function squeeze(pieces: readonly Piece[], width: number, margin: number): number {
  const rows = [...new Set(pieces.map(({ middle }) => middle.y))].map((y) =>
    pieces.filter(({ middle }) => middle.y === y).sort((a, b) => a.middle.x - b.middle.x),
  );
  const lengthOf = (row: readonly Piece[]) => row.reduce((sum, it) => sum + it.width + GAP, -GAP);
  const narrow = Math.max(...rows.map(lengthOf)) + 2 * margin;
  for (const { middle } of pieces) middle.x *= narrow / width;

  function wanted({ middle, arrow }: Piece): number {
    if (arrow === undefined) return narrow / 2;
    const sides = pieces.flatMap((it) => (it.arrow === arrow ? it.middle.x - narrow / 2 : []));
    // An arrow goes round the states, as far out as its outermost piece.
    const outermost = sides.reduce((far, side) => (Math.abs(side) > Math.abs(far) ? side : far));
    return sides.length > 1 ? narrow / 2 + outermost : middle.x;
  }

  for (let pass = 0; pass < PASSES; pass++) {
    for (const row of rows) {
      let left = margin;
      row.forEach((piece, at) => {
        const most = narrow - margin - lengthOf(row.slice(at));
        left = Math.min(most, Math.max(left, wanted(piece) - piece.width / 2));
        piece.middle.x = left + piece.width / 2;
        left += piece.width + GAP;
      });
    }
  }
  return narrow;
}
