import { computed } from 'vue';
import { FLICKER } from './following';
import { linesOf, needsSecondLine, SECOND_LINE } from './lines';
import type { Remark } from './remarks';
import { ROW_HEIGHT, type Row } from './rows';

interface Options {
  rows(): readonly Row[];
  remarkOn(row: Row): Remark | undefined;
  /** The size of the list. Nothing when no agent runs this tree. */
  room(): { readonly width: number; readonly height: number } | undefined;
  /** The index of the row at which the active path ends, or -1. */
  pathEnd(): number;
  /** The time of the run. */
  time(): number;
  holdsStill(): boolean;
}

/** The list finds the rows in view as if all had one line, and draws enough more to cover this many. */
const MOST = 9;

/**
 * Second lines are given from the top down, for as long as they leave the active path in view.
 * A row keeps its own a little longer than it needs, or those below would jump as its remark came and went.
 */
export function useLines({ rows, remarkOn, room, pathEnd, time, holdsStill }: Options) {
  /** By a row's key, when it last needed one. */
  const wanted = new Map<string, number>();
  let wantedAt: number | undefined;

  const tall = computed<readonly number[]>((before) => {
    const { width, height = 0 } = room() ?? {};
    if (width !== wantedAt) wanted.clear();
    wantedAt = width;
    for (const [key, at] of holdsStill() ? [] : wanted) {
      if (Math.abs(time() - at) >= FLICKER) wanted.delete(key);
    }
    const kept = pathEnd() + 1 || rows().length;
    const spare = Math.min(MOST, Math.floor((height - kept * ROW_HEIGHT) / SECOND_LINE));
    const near = spare > 0 ? rows().slice(0, height / ROW_HEIGHT) : [];
    const found = near.flatMap((row, index) => {
      const remark = holdsStill() ? undefined : remarkOn(row);
      if (remark && needsSecondLine(row, remark, width!)) wanted.set(row.key, time());
      return wanted.has(row.key) && !row.open ? index : [];
    });
    const now = found.slice(0, spare);
    return before?.join() === now.join() ? before : now;
  });
  return computed(() => linesOf(tall.value));
}
