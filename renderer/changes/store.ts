import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { diffVersions, type Change } from '../../runtime/project/diff/diff';
import { isTree } from '../../runtime/document/tree';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useFeatures } from '../shell/features';
import { request } from '../shell/host';
import { useLayout } from '../shell/layout';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import type { Overlays } from '../tree-view/overlays';

/** With neither `document` nor `fault`, the file has not been committed. */
interface Committed {
  readonly path: string;
  readonly document?: object;
  readonly text?: string;
  readonly fault?: string;
}

/** The file on show against git's HEAD. Git is asked only while the Changes panel is open. */
export const useChanges = defineStore('changes', () => {
  const [documents, layout, tabs] = [useDocuments(), useLayout(), useTabs()];
  const [catalogue, features, project] = [useCatalogue(), useFeatures(), useProject()];
  const loaded = shallowRef<Committed>();
  const sideBySide = ref(false);
  let asked = 0;

  const path = computed(() => {
    const isOpen = layout.bottomOpen && layout.bottomPanel === 'changes';
    return isOpen && tabs.activeKind && tabs.activeKind !== 'script' ? tabs.active : undefined;
  });
  const committed = computed(() => (loaded.value?.path === path.value ? loaded.value : undefined));

  async function read(file: string): Promise<Committed> {
    try {
      const text = await request('git.committed', file);
      const read =
        text === undefined ? undefined : features.editorFor(file)?.codec.read(text, file);
      const fault =
        read && !read.document
          ? `The committed version cannot be read. ${read.problems[0]?.message}`
          : undefined;
      return { path: file, document: read?.document as object | undefined, text, fault };
    } catch (error) {
      return { path: file, fault: (error as Error).message };
    }
  }

  async function refresh(): Promise<void> {
    const turn = ++asked;
    const answer = path.value === undefined ? undefined : await read(path.value);
    if (turn === asked) loaded.value = answer;
  }

  watch(() => path.value && [path.value, project.onDisk(path.value)], refresh, { immediate: true });
  // A commit is made elsewhere, and changes no file.
  window.addEventListener('focus', refresh);

  const changes = computed<readonly Change[]>(() => {
    const [before, now] = [
      committed.value?.document,
      path.value && documents.documentAt(path.value),
    ];
    if (!before || !now) return [];
    // Edits of the committed text keep its ids, even those that come from positions.
    const { text } = committed.value!;
    const isEditOfIt = text === project.onDisk(path.value!)?.text;
    const earlier = { document: before, text: isEditOfIt ? undefined : text };
    return diffVersions(earlier, { document: now }, catalogue.guides);
  });

  /** The same marks serve both trees: each shows those of the nodes that it has. */
  const overlays = computed<Overlays>(() => ({
    changes: new Map(
      changes.value.flatMap(({ node, kind }) =>
        node === undefined || kind === 'layout' ? [] : [[node, kind] as const],
      ),
    ),
  }));

  return {
    path,
    committed,
    committedTree: computed(() =>
      isTree(committed.value?.document) ? committed.value.document : undefined,
    ),
    changes,
    overlays,
    sideBySide,
    /** In the committed tree. */
    selection: shallowRef<readonly string[]>([]),
    refresh,
  };
});
