/** By file, the names of the keys that it declares, in order. */
export type Declared = ReadonlyMap<string, readonly string[]>;

/**
 * For each key that was renamed between two moments, the names that now stand for its old one. A rename
 * is one name that differs in a file's list. The old name stays while another file declares it, since
 * that may be the key that was meant.
 */
export function renamedKeys(before: Declared, after: Declared): Map<string, string[]> {
  const declared = new Set([...after.values()].flat());
  const renamed = new Map<string, string[]>();
  for (const [path, names] of after) {
    const old = before.get(path) ?? [];
    const [at, second] = [...old.keys()].filter((place) => old[place] !== names[place]);
    if (old.length !== names.length || at === undefined || second !== undefined) continue;
    const [from, to] = [old[at]!, names[at]!];
    renamed.set(from, declared.has(from) ? [from, to] : [to]);
  }
  return renamed;
}
