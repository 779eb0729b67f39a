/** Without letter case or the marks between words. Operators such as `<=` stay apart. */
function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The one name that differs from `given` in nothing but letter case and spacing. */
export function respell(given: string, names: Iterable<string>): string | undefined {
  const folded = fold(given);
  const matches = [...names].filter((name) => fold(name) === folded);
  return matches.length === 1 ? matches[0] : matches.find((name) => name === given);
}

/** A name that `given` misses by one letter: dropped, added, changed or swapped with the next. */
export function nearMiss(given: string, names: readonly string[]): string | undefined {
  const a = fold(given);
  return names.find((name) => {
    const b = fold(name);
    if (b.length < 4) return false;
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    const restsMatch = (skipA: number, skipB: number) =>
      a.slice(at + skipA) === b.slice(at + skipB);
    const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restsMatch(2, 2);
    return isSwap || restsMatch(1, 1) || restsMatch(1, 0) || restsMatch(0, 1);
  });
}

/** What tells the members of a series apart: "Team A" and "Team B", `wave1` and `wave2`, `posX` and `posY`. */
const SERIAL = /(?:[\s_-]*\d+|[\s_-]\p{L}|(?<=\p{Ll})\p{Lu})$/u;

/**
 * The name of which `given` is very probably a slip. It is stricter than `nearMiss`, which guesses
 * once a name is known to be wrong: here both may be meant, as "Fire" and "Fired" or "walk" and "talk" are.
 */
export function nearTwin(given: string, names: Iterable<string>): string | undefined {
  const others = [...names].filter((name) => name !== given);
  const a = fold(given);
  const isSlip = (name: string) => {
    const b = fold(name);
    if (given.replace(SERIAL, '') === name.replace(SERIAL, '')) return false;
    if (a === `${b}d` || b === `${a}d`) return false;
    const isAnagram = [...a].sort().join() === [...b].sort().join();
    if (a.length === b.length && (a.length < 5 || a[0] !== b[0]) && !isAnagram) return false;
    const singular = (word: string) => word.replace(/s$/, '');
    return (
      singular(a) === singular(b) ||
      (nearMiss(a, [b]) ?? nearMiss(b, [a]) ?? nearMiss(singular(a), [singular(b)])) !== undefined
    );
  };
  return others.find((name) => fold(name) === a) ?? others.find(isSlip);
}
