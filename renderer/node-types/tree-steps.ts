import { watch } from 'vue';
import { catalogueOf } from '../../runtime/catalogue';
import { sameValue } from '../../runtime/document/same-value';
import type { TreeDocument, TreeNode } from '../../runtime/document/tree';
import type { TeamFiles } from '../../runtime/nodes/team/types';
import { findNode } from '../../runtime/project/edit/places';
import { UNHEARD } from '../../runtime/project/refactor/rewrite';
import { TypeChange } from '../../runtime/project/refactor/type-change';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useTabs } from '../shell/tabs';

/** The node types under which each version in a tree's history was last on show. */
const shownUnder = new WeakMap<TreeDocument, TeamFiles>();

export function noteTreeVersions(): void {
  watch(
    () => useTabs().activeTree?.tree,
    (_, left) => left && shownUnder.set(left, useCatalogue().files),
    { flush: 'sync' },
  );
}

/**
 * Undo and redo can bring back a node, or its use of a default, that no preview saw because it was
 * not there when its type changed. It comes back with the values that it had.
 */
export function treeStep(direction: 'undo' | 'redo'): (() => void) | undefined {
  const [{ activeTree }, { files }] = [useTabs(), useCatalogue()];
  const history = activeTree && useDocuments().opened(activeTree.path)!.history;
  const next = history?.peek(direction) as TreeDocument | undefined;
  const then = next && shownUnder.get(next);
  if (!history || !then || then === files) return undefined;
  return () => {
    const comesBack = ({ id, type, params }: TreeNode, name: string) => {
      const present = findNode(activeTree.tree, id);
      return present?.type !== type || !sameValue(present.params?.[name], params?.[name]);
    };
    const change = new TypeChange(catalogueOf(then), catalogueOf(files));
    history[direction]();
    history.amend(change.apply(next, UNHEARD, comesBack));
  };
}
