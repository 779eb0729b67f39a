import { defineStore } from 'pinia';
import { shallowRef, watch } from 'vue';

/**
 * The names of the pinned keys, in the order in which they were pinned. Both windows have the same,
 * and the editor's remembers them for the project.
 */
export const usePins = defineStore('pins', () => {
  const names = shallowRef<readonly string[]>([]);
  const has = (name: string) => names.value.includes(name);

  return {
    names,
    has,
    toggle(name: string): void {
      names.value = has(name) ? names.value.filter((it) => it !== name) : [...names.value, name];
    },
  };
});

/**
 * Calls `tell` with each change that is made in this window, and returns the function that takes the
 * other window's. Those are not told back, since a late echo would undo a newer change.
 */
export function sharePins(
  tell: (names: readonly string[]) => unknown,
): (names: readonly string[]) => void {
  const pins = usePins();
  let heard: readonly string[] | undefined;
  watch(
    () => pins.names,
    (names) => names !== heard && tell(names),
  );
  return (names) => void (pins.names = heard = names);
}
