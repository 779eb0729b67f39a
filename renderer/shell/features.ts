import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { fileKind } from '../../runtime/document/paths';
import type { Editor, Feature } from './feature';

function inOrder<T extends { readonly order?: number }>(items: T[]): T[] {
  return items.sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
}

/** What the features add, gathered. */
export const useFeatures = defineStore('features', () => {
  const all = shallowRef<readonly Feature[]>([]);
  const editors = computed(() => all.value.flatMap((feature) => feature.editors ?? []));

  function editorFor(path: string): Editor | undefined {
    const kind = fileKind(path);
    return editors.value.find((editor) => editor.kind === kind);
  }

  return {
    all,
    editors,
    editorFor,
    coverOf: (path: string) =>
      all.value.flatMap((one) => one.covers ?? []).find((cover) => cover.when(path)),
    explorer: computed(() => all.value.find((one) => one.explorer)?.explorer),
    sidePanels: computed(() => inOrder(all.value.flatMap((one) => one.sidePanels ?? []))),
    bottomPanels: computed(() => inOrder(all.value.flatMap((one) => one.bottomPanels ?? []))),
    panes: computed(() => inOrder(all.value.flatMap((one) => one.panes ?? []))),
    dialogs: computed(() => all.value.flatMap((one) => one.dialogs ?? [])),
    widerStep: (direction: 'undo' | 'redo') =>
      all.value.map((one) => one.widerStep?.(direction)).find(Boolean),
    editedFrom: (path: string) => all.value.flatMap((one) => one.editedFrom?.(path) ?? []),
    toolbar: computed(() => inOrder(all.value.flatMap((one) => one.toolbar ?? []))),
  };
});
