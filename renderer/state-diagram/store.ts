import { defineStore } from 'pinia';
import { computed, shallowReactive } from 'vue';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useSelection } from '../shell/selection';
import { useTabs } from '../shell/tabs';
import { findNode } from '../../runtime/project/edit/places';
import { isMachine, machineNear, machinesIn } from './machine';

/** Which tabs of the editor show a state diagram in place of their tree. */
export const useDiagrams = defineStore('state-diagrams', () => {
  const [tabs, catalogue] = [useTabs(), useCatalogue()];
  /** The machine's id, by the tree's path. */
  const chosen = shallowReactive(new Map<string, string>());
  const machines = computed(() => {
    const tree = tabs.activeTree?.tree;
    return tree ? machinesIn(tree, catalogue.guides) : [];
  });

  return {
    chosen,
    /** The state machines of the tree on show. */
    machines,
    /** Nothing while the tab shows its tree, as it does once the machine is gone. */
    machineAt(path: string) {
      const id = chosen.get(path);
      const tree = id === undefined ? undefined : useDocuments().get('tree', path);
      const node = tree && findNode(tree, id!);
      return node && isMachine(node, catalogue.guides) ? node : undefined;
    },
    /** Shows the machine that the selection lies in. */
    show(): void {
      const { path, tree } = tabs.activeTree!;
      const machine = machineNear(tree, machines.value, useSelection().of(path).at(-1));
      useDocuments().flush();
      if (machine) chosen.set(path, machine.id);
    },
    /** Goes back to the tree, with the focus, and to one of its nodes. */
    hide(path: string, node?: string): void {
      chosen.delete(path);
      tabs.open(path, node === undefined ? undefined : { node });
    },
  };
});
