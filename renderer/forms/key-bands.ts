/** Keys that are listed together: those of one group that one file declares. */
export interface Band<K> {
  readonly id: string;
  /** Empty for the keys that have none. */
  readonly group: string;
  readonly file: string;
  readonly keys: readonly K[];
}

/** Keys with no group come first, then each group. Within one, the keys of `own` come first. */
export function bandsOf<K extends { readonly group?: string; readonly file: string }>(
  keys: readonly K[],
  own: string,
): Band<K>[] {
  const ordered = keys.toSorted((a, b) => Number(b.file === own) - Number(a.file === own));
  return [...Map.groupBy(ordered, ({ group }) => group ?? '')]
    .sort(([a], [b]) => Number(b === '') - Number(a === ''))
    .flatMap(([group, members]) =>
      [...Map.groupBy(members, ({ file }) => file)].map(([file, keys]) => {
        return { id: JSON.stringify([group, file]), group, file, keys };
      }),
    );
}
