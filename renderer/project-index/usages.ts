import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import { fileKind } from '../../runtime/document/paths';
import { emptyTree, type TreeNode } from '../../runtime/document/tree';
import { findNode } from '../../runtime/project/edit/places';
import { visitTree } from '../../runtime/project/index/in-tree';
import type { Named } from '../../runtime/project/index/usages';
import { useCatalogue } from '../shell/catalogue';
import { useLayout } from '../shell/layout';
import { useSelection } from '../shell/selection';
import { useTabs } from '../shell/tabs';
import { seenAt } from './seen';

/** What a designer most likely means by a node's usages comes first. */
const ORDER: readonly Named['of'][] = [
  'file',
  'event',
  'signal',
  'token',
  'key',
  'option',
  'enum',
  'type',
];

export function canBeUsed(path: string): boolean {
  return ['tree', 'keySet', 'script', 'scene'].includes(fileKind(path) ?? '');
}

export function selectedNode(): TreeNode | undefined {
  const { activeTree } = useTabs();
  const [id, second] = useSelection().of(activeTree?.path);
  return activeTree && id && second === undefined ? findNode(activeTree.tree, id) : undefined;
}

/** All that one node of the tree at `path` names, its type last. */
export function namedBy({ id, type, params }: TreeNode, path: string): Named[] {
  const { keys, enums } = seenAt(path);
  const found = new Map<string, Named>();
  visitTree(
    { ...emptyTree(), root: { id, type, params } },
    useCatalogue().types,
    ({ of, name, tree, key, enum: spelled }) => {
      if (of === 'text' || tree !== undefined) return;
      if (of !== 'enum' && of !== 'option')
        return void found.set(`${of} ${name}`, { of, name, tree: of === 'key' ? path : undefined });
      const owner =
        of === 'enum' ? name : (spelled ?? keys.find((it) => it.name === key)?.enum?.name);
      if (enums.some((it) => it.name === owner))
        found.set(`${of} ${name}`, {
          of,
          name,
          tree: path,
          ...(of === 'option' && { enum: owner }),
        });
    },
  );
  return [...found.values()].sort((a, b) => ORDER.indexOf(a.of) - ORDER.indexOf(b.of));
}

export const useUsages = defineStore('usages', () => {
  const subject = shallowRef<Named>();
  /** What else the same node names. */
  const related = shallowRef<readonly Named[]>([]);
  const wantsFocus = ref(false);

  /** Shows the usages of the first, and offers the others. With none, asks what to look for. */
  function find(...named: readonly Named[]): void {
    useLayout().showBottomPanel('usages');
    wantsFocus.value = named.length === 0;
    if (named.length > 0) [subject.value, related.value] = [named[0], named];
  }

  return { subject, related, wantsFocus, find };
});
