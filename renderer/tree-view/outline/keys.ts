import type { NodeRef } from '../../../runtime/debug/protocol';
import { keyOfRef, refOf, type Row } from './rows';

export type KeyEffect =
  { readonly select: readonly NodeRef[] } | { readonly fold: Row; readonly folded: boolean };

/** A row's node, decorators and services, from left to right. */
export const partsOf = ({ face }: Row) => [
  face.body,
  ...face.parts.filter((part) => part !== face.body),
];

/** The rows from one to another, in that order, that are in the same tree as the first. */
export function rangeOf(rows: readonly Row[], from: number, to: number): NodeRef[] {
  const between = rows.slice(Math.min(from, to), Math.max(from, to) + 1);
  const refs = between.flatMap((row) => (row.use === rows[from]!.use ? refOf(row, row.id) : []));
  return from <= to ? refs : refs.reverse();
}

/**
 * What a key does to an outline whose current row is `at`, or -1. With Shift, up and down extend the
 * selection, and left and right step through a row's decorators and services.
 */
export function effectOf(
  { key, shiftKey }: Pick<KeyboardEvent, 'key' | 'shiftKey'>,
  rows: readonly Row[],
  at: number,
  selection: readonly NodeRef[],
  page: number,
): KeyEffect | undefined {
  if (key === 'Escape') return selection.length > 0 ? { select: [] } : undefined;
  const steps: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -page,
    PageDown: page,
    Home: -Infinity,
    End: Infinity,
  };
  const sideways = key === 'ArrowLeft' ? -1 : key === 'ArrowRight' ? 1 : 0;
  const step = steps[key];
  if ((!step && !sideways) || rows.length === 0) return undefined;
  const only = (row: Row, id = row.id) => ({ select: [refOf(row, id)] });
  const row = rows[at];
  if (!row) return only(key === 'End' ? rows.at(-1)! : rows[0]!);

  if (step) {
    const to = Math.max(0, Math.min(rows.length - 1, at + step));
    if (!shiftKey) return only(rows[to]!);
    const anchor = rows.findIndex((each) => each.key === keyOfRef(selection[0]!));
    // The rows of a subtree that is open in place are stepped over.
    const next = rows[to]!.use === row.use ? to : (nextOwn(rows, to, Math.sign(step), row) ?? at);
    return { select: rangeOf(rows, anchor < 0 ? at : anchor, next) };
  }
  const { node } = selection.at(-1)!;
  if (shiftKey || node !== row.id) {
    const parts = partsOf(row);
    return only(row, parts[parts.findIndex(({ id }) => id === node) + sideways]?.id ?? node);
  }
  if (row.open === sideways < 0) return { fold: row, folded: row.open };
  return only((sideways < 0 ? row.parent : rows[at + 1]?.parent === row && rows[at + 1]) || row);
}

function nextOwn(rows: readonly Row[], from: number, by: number, { use }: Row) {
  for (let index = from; rows[index]; index += by) if (rows[index]!.use === use) return index;
  return undefined;
}
