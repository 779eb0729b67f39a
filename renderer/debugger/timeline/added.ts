import { defineStore } from 'pinia';
import { shallowRef, watch } from 'vue';
import type { MenuEntry } from '../../ui/menu';
import { toast } from '../../ui/toasts';
import { useDebugger } from '../store';

/** Each costs the host its events, and the timeline a row. */
const MOST_ADDED = 12;

/** The agents that stand side by side on the timeline, in the order of their rows. */
export const useAddedAgents = defineStore('added-agents', () => {
  const debug = useDebugger();
  const latest = debug.latest();
  const ids = shallowRef<readonly number[]>([]);
  const has = (id: number) => ids.value.includes(id);

  // In another scene or game, the same ids are other agents. Restarting a scene keeps them.
  watch(
    () => [debug.desk.origin, debug.desk.savedAs, debug.desk.game?.id].join('\n'),
    () => (ids.value = []),
  );

  /** The watched agent joins too, so that its row stays when another one is watched. */
  function add(...more: number[]): void {
    const watched = latest.status?.watched;
    const first = watched === undefined || has(watched) ? [] : [watched];
    const all = [...new Set([...first, ...ids.value, ...more])];
    ids.value = all.slice(0, MOST_ADDED);
    if (all.length > MOST_ADDED)
      toast(`The timeline holds ${MOST_ADDED} agents. Remove one to make room for another.`);
  }

  function toggle(id: number): void {
    if (has(id)) ids.value = ids.value.filter((it) => it !== id);
    else add(id);
  }

  function squadEntry(id: number | undefined): MenuEntry {
    const roster = latest.roster ?? [];
    const squad = roster.find((it) => it.id === id)?.squad;
    const members = roster.flatMap((it) => (squad && it.squad === squad ? it.id : []));
    return {
      label: squad ? `Add its squad, ${squad}` : 'Add its squad (it has none)',
      disabled: members.every(has),
      run: () => add(...members),
    };
  }

  const clearEntry = (): MenuEntry => ({
    label: 'Show only the watched agent',
    disabled: ids.value.length === 0,
    run: () => (ids.value = []),
  });

  return {
    ids,
    has,
    add,
    toggle,
    squadEntry,
    clearEntry,
    menuFor: (id: number): MenuEntry[] => [
      {
        label: has(id) ? 'Remove from the timeline' : 'Add to the timeline',
        run: () => toggle(id),
      },
      squadEntry(id),
      'separator',
      clearEntry(),
    ],
  };
});
