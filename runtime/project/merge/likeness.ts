import { own, type JsonObject } from '../../document/json/shape';
import { sameValue } from '../../document/same-value';

/** Comparing every item with every other is given up past this many comparisons. */
const MOST_COMPARISONS = 250_000;

/** How many members have another value in `b` than in `a`. */
export function differences(a: JsonObject = {}, b: JsonObject = {}): number {
  const names = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...names].filter((name) => !sameValue(own(a, name), own(b, name))).length;
}

/** The pairs of an old and a new item that are like each other, and like no other. */
export function onlyLookalikes<T>(
  old: readonly T[],
  now: readonly T[],
  areAlike: (old: T, now: T) => boolean,
): (readonly [old: T, now: T])[] {
  if (old.length * now.length > MOST_COMPARISONS) return [];
  return old.flatMap((item) => {
    const [like, second] = now.filter((other) => areAlike(item, other));
    if (like === undefined || second !== undefined) return [];
    return old.some((rival) => rival !== item && areAlike(rival, like))
      ? []
      : [[item, like] as const];
  });
}
