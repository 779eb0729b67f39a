import { defineStore } from 'pinia';
import { computed, nextTick, shallowRef } from 'vue';
import type { TreeNode } from '../../runtime/document/tree';
import { scopeOf } from '../debug-client/tint';
import { machineNear, machinesIn } from '../state-diagram/machine';
import { useFocus, type TreeUse } from './focus';
import { useDebugger } from './store';

export interface ShownMachine {
  readonly use: TreeUse;
  readonly node: TreeNode;
  /** All of that tree's. */
  readonly machines: readonly TreeNode[];
}

/** The state machine that the debugger shows as a diagram, in place of the tree. */
export const useLiveStates = defineStore('live-states', () => {
  const [debug, focus] = [useDebugger(), useFocus()];
  const chosen = shallowRef<{ use: TreeUse; id: string }>();
  const scopes = () => debug.latest().agent?.scopes;

  const byPath = computed(
    () =>
      new Map(
        Object.entries(debug.trees).map(([path, tree]) => [path, machinesIn(tree, debug.guides)]),
      ),
  );
  const machinesOf = (use: TreeUse | undefined) => (use && byPath.value.get(use.tree)) ?? [];

  /** In the tree on show, or else in the innermost one that the agent is running, or in its own. */
  const nearest = computed(() => {
    const running = (scopes() ?? []).filter((scope) => scope.running).reverse();
    const own = focus.top === undefined ? undefined : { tree: focus.top, calls: [] };
    const found = [focus.shown, ...running, own].find((it) => machinesOf(it).length > 0);
    if (!found) return undefined;
    const { tree, calls } = found;
    const near = found === focus.shown ? focus.node?.node : focus.shown?.calls?.[calls!.length];
    return {
      use: { tree, calls },
      id: machineNear(debug.trees[tree]!, machinesOf(found), near)!.id,
    };
  });

  return {
    canShow: computed(() => nearest.value !== undefined),
    shown: computed((): ShownMachine | undefined => {
      if (!chosen.value) return undefined;
      const { id, use: wanted } = chosen.value;
      // Another agent may reach the same tree by other calls, or not at all.
      const uses = scopes()?.filter(({ tree }) => tree === wanted.tree);
      if (uses?.length === 0) return undefined;
      const same = uses?.find(({ calls }) => calls.join('\n') === wanted.calls?.join('\n'));
      const use = {
        tree: wanted.tree,
        calls: (same ?? scopeOf(uses ?? [], wanted.tree) ?? wanted).calls,
      };
      const machines = machinesOf(use);
      const node = machines.find((it) => it.id === id);
      return node && { use, node, machines };
    }),
    show: () => void (chosen.value = nearest.value),
    choose: (id: string) => void (chosen.value = chosen.value && { ...chosen.value, id }),
    async hide(): Promise<void> {
      chosen.value = undefined;
      await nextTick();
      document.querySelector<HTMLElement>('[role=tree]')?.focus();
    },
  };
});
