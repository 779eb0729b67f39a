import { computed, shallowRef, watch, type Ref } from 'vue';
import { openAlongPath } from './following';

interface Options {
  /** The user's own folds, by the keys of rows. */
  readonly folds: Ref<readonly string[]>;
  /** The keys of the rows on the active path. Nothing when no agent runs this tree. */
  path(): ReadonlySet<string> | undefined;
  /** The time of the run. */
  time(): number;
  follows(): boolean;
}

const isSame = (a: ReadonlySet<string>, b: ReadonlySet<string>) =>
  a.size === b.size && [...a].every((key) => b.has(key));

/**
 * Which rows are unfolded. A branch is open and a subtree call shut, until the user says otherwise.
 * During play there is a set of open rows apart from that, so the user's own folds are back at Stop.
 */
export function useUnfolding({ folds, path, time, follows }: Options) {
  const folded = computed(() => new Set(folds.value));
  const openCalls = shallowRef<ReadonlySet<string>>(new Set());
  const inPlay = shallowRef<ReadonlySet<string>>();

  let along = openAlongPath();
  watch(
    [path, follows, time],
    ([keys, following, now]) => {
      if (!keys) {
        along = openAlongPath();
        inPlay.value = undefined;
      } else if (following || !inPlay.value) {
        const open = along(keys, now);
        if (!inPlay.value || !isSame(open, inPlay.value)) inPlay.value = open;
      }
    },
    { immediate: true },
  );

  function withKeys(set: ReadonlySet<string>, keys: readonly string[], are: boolean) {
    const next = new Set(set);
    for (const key of keys) next[are ? 'add' : 'delete'](key);
    return next;
  }

  return {
    /** The rule for `rowsOf`, which is another function whenever its answers may differ. */
    isOpen: computed(() => {
      const [shut, calls, open] = [folded.value, openCalls.value, inPlay.value];
      return (key: string, isCall: boolean) =>
        open ? open.has(key) : !shut.has(key) && (!isCall || calls.has(key));
    }),
    setOpen(keys: readonly string[], open: boolean): void {
      if (inPlay.value) return void (inPlay.value = withKeys(inPlay.value, keys, open));
      openCalls.value = withKeys(openCalls.value, keys, open);
      const next = withKeys(folded.value, keys, !open);
      if (!isSame(next, folded.value)) folds.value = [...next];
    },
  };
}
