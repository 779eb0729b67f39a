import { defineStore } from 'pinia';
import { computed, onMounted, shallowRef, toValue, watch, type MaybeRefOrGetter } from 'vue';
import type { Place } from '../../main/ipc/contract';
import { fileKind } from '../../runtime/document/paths';
import { useDocuments } from './documents';
import { mayClose } from './documents/saving';
import { useProject } from './project';
import { useSelection } from './selection';

export type { Place };

const MOST_VISITS = 100;

/** The open files, which of them is shown, and the way back. */
export const useTabs = defineStore('tabs', () => {
  const project = useProject();
  const documents = useDocuments();
  const selection = useSelection();

  const order = shallowRef<readonly string[]>([]);
  const active = shallowRef<string>();
  const behind = shallowRef<readonly string[]>([]);
  const ahead = shallowRef<readonly string[]>([]);
  const closed = shallowRef<readonly string[]>([]);
  /** The latest call to show a file. Each call makes a new one. */
  const shown = shallowRef<{ path: string; place?: Place; focus: boolean }>();

  /** Every open document has a tab, also one that was opened by an edit from elsewhere. */
  const paths = computed(() => [
    ...order.value.filter((path) => documents.opened(path)),
    ...documents.paths.filter((path) => !order.value.includes(path)),
  ]);
  const activeKind = computed(() => {
    const readable = active.value && documents.opened(active.value)?.form === 'document';
    return readable ? fileKind(active.value!) : undefined;
  });

  const reachable = (path: string) =>
    path !== active.value && Boolean(documents.opened(path) ?? project.onDisk(path));

  function show(path: string, place?: Place, focus = true): void {
    if (path !== active.value) documents.flush();
    documents.open(path);
    active.value = path;
    if (place?.node !== undefined) selection.select(path, [place.node]);
    shown.value = { path, place, focus };
  }

  /** Shows a file, and a place in it. A node is selected too. Throws if there is no such file. */
  function open(path: string, place?: Place, { focus = true } = {}): void {
    const from = active.value;
    show(path, place, focus);
    if (from === undefined || from === path) return;
    behind.value = [...behind.value.slice(-MOST_VISITS), from];
    ahead.value = [];
  }

  function travel(from: typeof behind, to: typeof behind): void {
    const index = from.value.findLastIndex(reachable);
    const path = from.value[index];
    if (path === undefined) return;
    from.value = from.value.slice(0, index);
    if (active.value) to.value = [...to.value, active.value];
    show(path);
  }

  /** Closes without asking. */
  function discard(closing: readonly string[], { focus = true } = {}): void {
    for (const path of closing) {
      documents.close(path);
      selection.select(path, []);
    }
    closed.value = [...closed.value, ...closing].slice(-MOST_VISITS);
    order.value = paths.value;
    if (active.value === undefined || documents.opened(active.value)) return;
    const next = behind.value.findLast(documents.opened) ?? paths.value.at(-1);
    if (next) show(next, undefined, focus);
    else active.value = undefined;
  }

  /** Follows a file to its new name. */
  function move(from: string, to: string): void {
    const follow = (list: readonly string[]) => list.map((path) => (path === from ? to : path));
    order.value = follow(paths.value);
    for (const list of [behind, ahead]) list.value = follow(list.value);
    documents.move(from, to);
    selection.select(to, selection.of(from));
    selection.select(from, []);
    if (active.value === from) active.value = to;
  }

  return {
    paths,
    active: computed(() => active.value),
    /** Nothing while the file is shown as plain text. */
    activeKind,
    /** The tree on show, if it is a tree. */
    activeTree: computed(() => {
      const path = activeKind.value === 'tree' ? active.value : undefined;
      const tree = path && documents.get('tree', path);
      return path && tree ? { path, tree } : undefined;
    }),
    shown,
    /** Files that were on show before, the latest first. */
    visited: computed(() => [...new Set(behind.value.toReversed())].filter(reachable)),
    open,
    canGoBack: computed(() => behind.value.some(reachable)),
    canGoForward: computed(() => ahead.value.some(reachable)),
    back: () => travel(behind, ahead),
    forward: () => travel(ahead, behind),
    lastClosed: computed(() =>
      closed.value.findLast((path) => !documents.opened(path) && project.onDisk(path)),
    ),
    async close(closing: readonly string[]): Promise<void> {
      if (await mayClose(closing)) discard(closing);
    },
    discard,
    move,
    reorder(path: string, index: number): void {
      order.value = paths.value.filter((other) => other !== path).toSpliced(index, 0, path);
    },
  };
});

/**
 * For an editor or a panel: calls back when a place in this file is to be shown, and on mounting if
 * that is why the component was made.
 */
export function onReveal(
  path: MaybeRefOrGetter<string | undefined>,
  reveal: (place: Place) => void,
): void {
  const tabs = useTabs();
  function check(): void {
    if (tabs.shown?.place && tabs.shown.path === toValue(path)) reveal(tabs.shown.place);
  }
  onMounted(check);
  watch(() => tabs.shown, check, { flush: 'post' });
}
