import { isObject } from './json/shape';
import type { Problem } from './problem';

/**
 * A clash that a merge left for a person to settle, in the `conflicts` list at the top of any JSON
 * file. The rest of the file follows our side, except that nothing which one side changed is removed.
 */
export type Conflict = ValueConflict | RemovalConflict | PlaceConflict | OrderConflict;

export type Side = 'ours' | 'theirs';

/**
 * `path` leads from the node, or else from the top of the file. In a list of named things it steps by
 * name. A side that is missing has no such member.
 */
export interface ValueConflict {
  readonly clash: 'value';
  readonly node?: string;
  readonly path: readonly string[];
  readonly ours?: unknown;
  readonly theirs?: unknown;
}

/** One side removed this branch, and the other changed something in it. */
export interface RemovalConflict {
  readonly clash: 'removal';
  readonly node: string;
  readonly removedBy: Side;
}

export interface PlaceConflict {
  readonly clash: 'place';
  readonly node: string;
  readonly ours: Spot;
  readonly theirs: Spot;
}

export interface OrderConflict {
  readonly clash: 'order';
  readonly node: string;
  readonly list: Spot['list'];
  readonly ours: readonly string[];
  readonly theirs: readonly string[];
}

export interface Spot {
  /** Missing for a detached branch, and empty for the Root. */
  readonly parent?: string;
  readonly list: 'children' | 'decorators' | 'services';
  /** The node before it, if it is not the first. */
  readonly after?: string;
}

const isTexts = (value: unknown) =>
  Array.isArray(value) && value.every((it) => typeof it === 'string');
const isList = (value: unknown) =>
  value === 'children' || value === 'decorators' || value === 'services';
const isSpot = (value: unknown) => isObject(value) && isList(value.list);

function isConflict(value: unknown): value is Conflict {
  if (!isObject(value)) return false;
  const { clash, node, ours, theirs } = value;
  if (clash === 'value' && node === undefined)
    return isTexts(value.path) && (value.path as []).length > 0;
  if (typeof node !== 'string') return false;
  if (clash === 'value') return isTexts(value.path);
  if (clash === 'removal') return value.removedBy === 'ours' || value.removedBy === 'theirs';
  if (clash === 'place') return isSpot(ours) && isSpot(theirs);
  return clash === 'order' && isList(value.list) && isTexts(ours) && isTexts(theirs);
}

/** Entries that are not well formed are passed over, and kept like any unknown member. */
export function conflictsIn(document: unknown): Conflict[] {
  return isObject(document) && Array.isArray(document.conflicts)
    ? document.conflicts.filter(isConflict)
    : [];
}

/** A path as a designer reads it: a node's parameter and a preset's key go by their names alone. */
export function shownPath(path: readonly string[], ofNode: boolean): readonly string[] {
  if (ofNode) return path[0] === 'params' && path.length > 1 ? path.slice(1) : path;
  const isPresetKey = path[0] === 'presets' && path[2] === 'values' && path.length > 3;
  return isPresetKey ? path.filter((_, at) => at !== 2) : path;
}

const SUBJECTS = {
  removal: 'whether to keep it',
  place: 'where it belongs',
  order: 'the order under it',
};

/** One error for each conflict, since a file with any must not run. */
export function conflictProblems(file: string, document: unknown): Problem[] {
  return conflictsIn(document).map((conflict) => {
    const { node } = conflict;
    const about =
      conflict.clash === 'value'
        ? shownPath(conflict.path, node !== undefined).join(' › ') || 'its type'
        : SUBJECTS[conflict.clash];
    return {
      severity: 'error',
      code: 'merge-conflict',
      file,
      ...(node === undefined ? { path: ['conflicts'] } : { node }),
      message: `A merge left a conflict about ${about}.`,
      remedy: "Choose a side in the app's Conflicts panel.",
    };
  });
}
