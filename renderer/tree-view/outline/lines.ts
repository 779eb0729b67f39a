import { textWidth } from '../../../runtime/project/layout/metrics';
import type { Remark } from './remarks';
import { GUTTER, INDENT, ROW_HEIGHT, type Row } from './rows';

// In play, a remark that does not fit beside its node's name goes on a second line.

export const SECOND_LINE = 18;
/** A remark of up to this many characters is never cut. */
export const MOST_KEPT = 14;

/** In pixels: a row's arrow, icon, glyph and gaps; a chip's icon and padding; a value's padding. */
const [FRAME, CHIP, VALUE] = [76, 26, 12];
/** An outline narrower than this leaves out "refused", which the row's glyph also says. */
const PLAIN_FROM = 480;

export function needsSecondLine(row: Row, { test, text }: Remark, width: number): boolean {
  if (row.open || (!test && text.length <= MOST_KEPT)) return false;
  const pieces = (test?.pieces ?? []).map(
    (it) =>
      textWidth(it.text, 11.5) + (it.value === undefined ? 0 : textWidth(it.value, 12) + VALUE),
  );
  const chip = test ? pieces.reduce((sum, each) => sum + each, CHIP) : 0;
  const says = text === 'refused' && width < PLAIN_FROM ? 0 : textWidth(text, 12);
  const name = GUTTER + row.depth * INDENT + textWidth(row.face.body.title.text, 13);
  return name + FRAME + chip + says > width;
}

/** Where rows lie, when those of these indexes have a second line. */
export function linesOf(tall: readonly number[]) {
  const topOf = (index: number) =>
    index * ROW_HEIGHT + tall.filter((each) => each < index).length * SECOND_LINE;
  return {
    isTall: (index: number) => tall.includes(index),
    topOf,
    /** The row at a height, and as a fraction how far down it. */
    rowAt(y: number): number {
      const last = tall.findLast((index) => topOf(index) <= y);
      if (last === undefined) return y / ROW_HEIGHT;
      const [top, bottom] = [topOf(last), topOf(last + 1)];
      return y < bottom ? last + (y - top) / (bottom - top) : last + 1 + (y - bottom) / ROW_HEIGHT;
    },
  };
}

export type Lines = ReturnType<typeof linesOf>;
