import { computed } from 'vue';
import { linesOf, needsSecondLine, SECOND_LINE } from './lines';
import type { Remark } from './remarks';
import { ROW_HEIGHT, type Row } from './rows';

interface Options {
  rows(): readonly Row[];
  remarkOn(row: Row): Remark | undefined;
  /** Of the list. Nothing when no agent runs this tree. */
  room(): { readonly width: number; readonly height: number } | undefined;
  /** The index of the row at which the active path ends, or -1. */
  pathEnd(): number;
  holdsStill(): boolean;
}

/** The list finds the rows in view as if all had one line, and draws enough more to cover this many. */
const MOST = 9;

/**
 * Second lines are given from the top down, for as long as they leave the active path in view.
 * A row keeps its own for the run, or those below would jump whenever its remark changed.
 */
export function useLines({ rows, remarkOn, room, pathEnd, holdsStill }: Options) {
  const wanted = new Set<string>();
  let wantedAt: number | undefined;

  const tall = computed<readonly number[]>((before) => {
    const { width, height = 0 } = room() ?? {};
    if (width !== wantedAt) wanted.clear();
    wantedAt = width;
    const kept = pathEnd() + 1 || rows().length;
    const spare = Math.min(MOST, Math.floor((height - kept * ROW_HEIGHT) / SECOND_LINE));
    const near = spare > 0 ? rows().slice(0, height / ROW_HEIGHT) : [];
    const found = near.flatMap((row, index) => {
      const remark = wanted.has(row.key) || holdsStill() ? undefined : remarkOn(row);
      if (remark && needsSecondLine(row, remark, width!)) wanted.add(row.key);
      return wanted.has(row.key) && !row.open ? index : [];
    });
    const now = found.slice(0, spare);
    return before?.join() === now.join() ? before : now;
  });
  return computed(() => linesOf(tall.value));
}
