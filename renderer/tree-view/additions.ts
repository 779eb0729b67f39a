import { defineStore } from 'pinia';
import { shallowReactive } from 'vue';
import type { Overlays } from './overlays';

type NodeMenuSection = 'project' | 'play';

/** What a feature paints on the tree at a path. It is tracked like a computed value. */
export type OverlaySource = (path: string) => Overlays | undefined;

/** What features add to the editor's views of a tree. Each addition returns the way to undo it. */
export const useTreeAdditions = defineStore('tree-additions', () => {
  const sources = shallowReactive(new Set<OverlaySource>());
  const commandGroups = shallowReactive(new Map<readonly string[], NodeMenuSection>());

  return {
    addOverlays(source: OverlaySource): () => void {
      sources.add(source);
      return () => sources.delete(source);
    },
    /** Where two sources give the same overlay, the later wins. */
    overlaysOf(path: string): Overlays {
      const given = [...sources].flatMap((source) => Object.entries(source(path) ?? {}));
      return Object.fromEntries(given.filter(([, overlay]) => overlay !== undefined));
    },
    /** Commands for a node's context menu. The node is selected by the time they run. */
    addNodeCommands(section: NodeMenuSection, ids: readonly string[]): () => void {
      commandGroups.set(ids, section);
      return () => commandGroups.delete(ids);
    },
    nodeCommands: (section: NodeMenuSection) =>
      [...commandGroups].flatMap(([ids, its]) => (its === section ? ids : [])),
  };
});
