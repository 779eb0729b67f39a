import { computed, type ComputedRef } from 'vue';
import type { NodeRef } from '../../../runtime/debug/protocol';
import type { Problem } from '../../../runtime/document/problem';
import type { Overlays } from '../overlays';
import type { Row, Use } from './rows';

/** The overlays of the trees in an outline, and the problems that its folded rows hide. */
export function useOverlays(outline: {
  top(): Use;
  overlaysOf(path: string): Overlays;
  /** The keys of the rows from the top down to a node's own. */
  wayTo(node: NodeRef): readonly string[];
}) {
  /** Each tree's overlays are asked for once, and only if one of its rows has been in view. */
  const byPath = new Map<string, ComputedRef<Overlays>>();
  function overlaysIn({ tree }: Use): Overlays {
    const overlays = byPath.get(tree) ?? computed(() => outline.overlaysOf(tree));
    byPath.set(tree, overlays);
    return overlays.value;
  }

  /** By a row's key, the problems of the nodes under it. */
  const problemsUnder = computed(() => {
    const top = outline.top();
    const under = new Map<string, Problem[]>();
    for (const [node, problems] of overlaysIn(top).problems ?? []) {
      for (const key of outline.wayTo({ tree: top.tree, node }).slice(0, -1)) {
        if (!under.has(key)) under.set(key, []);
        under.get(key)!.push(...problems);
      }
    }
    return under;
  });

  function hiddenBy({ open, called, key }: Row): readonly Problem[] {
    if (open !== false) return [];
    if (called) return [...(overlaysIn(called).problems?.values() ?? [])].flat();
    return problemsUnder.value.get(key) ?? [];
  }
  return { overlaysIn, hiddenBy };
}
