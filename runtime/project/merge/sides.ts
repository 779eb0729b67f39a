import type { Side } from '../../document/conflicts';

/** Something as it is in each of the three versions of a merge. */
export type Versions<T> = Readonly<Record<'base' | Side, T>>;

export const SIDES = ['ours', 'theirs'] as const;

export const opposite = (side: Side): Side => (side === 'ours' ? 'theirs' : 'ours');

export function mapVersions<T, U>(
  { base, ours, theirs }: Versions<T>,
  change: (value: T, version: keyof Versions<T>) => U,
): Versions<U> {
  return {
    base: change(base, 'base'),
    ours: change(ours, 'ours'),
    theirs: change(theirs, 'theirs'),
  };
}
