import { defineStore } from 'pinia';
import { shallowReactive, shallowRef } from 'vue';

const NOTHING: readonly string[] = [];

/** The ids selected in each open file. After an undo some may name what is no longer there. */
export const useSelection = defineStore('selection', () => {
  const selected = shallowReactive(new Map<string, readonly string[]>());
  const of = (path: string | undefined) => (path && selected.get(path)) || NOTHING;

  function select(path: string, ids: readonly string[]): void {
    const before = of(path);
    if (ids.length === 0) selected.delete(path);
    else if (ids.length !== before.length || ids.some((id, index) => id !== before[index])) {
      selected.set(path, [...ids]);
    }
  }

  return {
    of,
    select,
    /** A node of a called tree that is pointed at in the outline on show, where nothing else is selected. */
    called: shallowRef<{ readonly tree: string; readonly node: string }>(),
  };
});
