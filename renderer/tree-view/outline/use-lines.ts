import { computed } from 'vue';
import { linesOf, needsSecondLine, SECOND_LINE } from './lines';
import type { Remark } from './remarks';
import { ROW_HEIGHT, type Row } from './rows';

interface Options {
  rows(): readonly Row[];
  remarkOn(row: Row): Remark | undefined;
  /** Of the list. Nothing when no agent runs this tree. */
  room(): { readonly width: number; readonly height: number } | undefined;
  holdsStill(): boolean;
}

/**
 * Second lines are given only out of height that the rows leave unused, so they push none out of
 * view. A row keeps its own for the run, or those below would jump whenever its remark changed.
 */
export function useLines({ rows, remarkOn, room, holdsStill }: Options) {
  const wanted = new Set<string>();
  let wantedAt: number | undefined;

  const tall = computed<readonly number[]>((before) => {
    const { width, height = 0 } = room() ?? {};
    if (width !== wantedAt) wanted.clear();
    wantedAt = width;
    const spare = Math.floor((height - rows().length * ROW_HEIGHT) / SECOND_LINE);
    const found = (spare > 0 ? rows() : []).flatMap((row, index) => {
      const remark = wanted.has(row.key) || holdsStill() ? undefined : remarkOn(row);
      if (remark && needsSecondLine(row, remark, width!)) wanted.add(row.key);
      return wanted.has(row.key) && !row.open ? index : [];
    });
    const now = found.slice(0, spare);
    return before?.join() === now.join() ? before : now;
  });
  return computed(() => linesOf(tall.value));
}
