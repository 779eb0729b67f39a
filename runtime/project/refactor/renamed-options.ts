import { nearMiss, respell } from '../../document/spelling';

/**
 * The options of a choice that were given new names, from old to new. An option that has gone counts
 * as renamed if a new one is spelt almost like it, or stands in its place among those that stayed.
 */
export function renamedOptions(
  before: readonly string[],
  after: readonly string[],
): Map<string, string> {
  const renamed = new Map<string, string>();
  const added = new Set(after.filter((option) => !before.includes(option)));
  const gone = () => before.filter((option) => !after.includes(option) && !renamed.has(option));
  const pair = (old: string, heir: string | undefined) =>
    heir !== undefined && added.delete(heir) && renamed.set(old, heir);
  for (const old of gone()) pair(old, respell(old, added));

  const keptAbove = (list: readonly string[], option: string) =>
    list.slice(0, list.indexOf(option)).findLast((it) => before.includes(it) && after.includes(it));
  for (const above of new Set(gone().map((old) => keptAbove(before, old)))) {
    const olds = gone().filter((old) => keptAbove(before, old) === above);
    const heirs = [...added].filter((option) => keptAbove(after, option) === above);
    if (heirs.length === olds.length) olds.forEach((old, at) => pair(old, heirs[at]));
  }
  for (const old of gone()) pair(old, nearMiss(old, [...added]));
  return renamed;
}
