<script setup lang="ts">
import { computed, shallowRef, useTemplateRef, watch, watchEffect } from 'vue';
import type { NodeRef } from '../../runtime/debug/protocol';
import type { TreeDocument } from '../../runtime/document/tree';
import { findNode } from '../../runtime/project/edit/places';
import type { Vector } from '../../runtime/project/layout/cards';
import { useCommands } from '../shell/commands';
import { useDocuments } from '../shell/documents';
import { useSelection } from '../shell/selection';
import { useTabs } from '../shell/tabs';
import type { Overlays } from '../tree-view/overlays';
import type { PlanDrop } from '../tree-view/outline/drops';
import type { Row } from '../tree-view/outline/rows';
import TreeOutline from '../tree-view/outline/TreeOutline.vue';
import type { Watched } from '../tree-view/outline/use-live';
import { showMenu } from '../ui/menu';
import { openCalledMenu, openContextMenu } from './context-menu';
import type { OpenEditor } from './editing/editor';
import { planDrop } from './editing/outline-drops';

/** The outline as a view of an editor. A node of a called tree can be pointed at, and is edited in its own file. */
const props = defineProps<{
  editor: OpenEditor;
  tree: TreeDocument;
  active: boolean;
  overlaysOf(path: string): Overlays;
  watched: Watched | undefined;
}>();
const emit = defineEmits<{ open: [id: string] }>();
const folds = defineModel<readonly string[]>('folds', { required: true });
const following = defineModel<boolean>('following', { required: true });

const BACKGROUND_MENU = [
  ...['tree.add', 'tree.addNote', 'edit.paste'],
  ...['-', 'tree.foldAll', 'tree.unfoldAll'],
];

const documents = useDocuments();
const selections = useSelection();
const commands = useCommands();
const outline = useTemplateRef('outline');

const own = (node: string): NodeRef => ({ tree: props.editor.path, calls: [], node });
const treeAt = (path: string) => documents.get('tree', path);
const plan: PlanDrop = (ids, place) => planDrop(props.editor, ids, place);

const called = shallowRef<NodeRef>();
const selection = computed<readonly NodeRef[]>({
  get: () => (called.value ? [called.value] : props.editor.selection.map(own)),
  set(nodes) {
    called.value = nodes.findLast((it) => it.calls?.length);
    props.editor.select(called.value ? [] : nodes.map(({ node }) => node));
  },
});
watch(
  () => props.editor.selection,
  (ids) => ids.length > 0 && (called.value = undefined),
  { flush: 'sync' },
);
watchEffect((onCleanup) => {
  const { tree = '', node = '' } = called.value ?? {};
  const document = props.active ? treeAt(tree) : undefined;
  if (!document || !findNode(document, node)) return;
  const told = (selections.called = { tree, node });
  onCleanup(() => selections.called === told && (selections.called = undefined));
});

// Most edits start from the canvas's layout, so that is worked out between them.
watch(
  () => props.active && props.tree,
  (tree, _, onCleanup) => {
    if (!tree) return;
    const request = requestIdleCallback(() => props.editor.scene);
    onCleanup(() => cancelIdleCallback(request));
  },
  { immediate: true },
);

function open({ tree, node, calls }: NodeRef) {
  if (calls?.length) useTabs().open(tree, { node });
  else emit('open', node);
}

function onMenu(point: Vector, node: NodeRef | undefined) {
  if (!node) return showMenu(point, commands.menuItems(BACKGROUND_MENU));
  if (node.calls?.length) return openCalledMenu(point);
  const request = { ...point, id: node.node, link: undefined, at: props.editor.spot() };
  openContextMenu(props.editor, request);
}

const isFoldable = (row: Row) => row.open !== undefined;

defineExpose({
  reveal: (id: string) => outline.value!.reveal(own(id)),
  /** Selects a node that may lie in a called tree. */
  select(node: NodeRef) {
    selection.value = [node];
    following.value = false;
  },
  focus: () => outline.value!.focus(),
  point: () => outline.value!.point(),
  nameAt: (id: string | undefined) => outline.value!.nameAt(id === undefined ? id : own(id)),
  fold: (keys: readonly string[], folded: boolean) => outline.value!.fold(keys, folded),
  foldAll: (folded: boolean) => outline.value!.foldAll(folded),
  foldable: () =>
    outline
      .value!.selectedRows()
      .filter(isFoldable)
      .map(({ key, open }) => ({ id: key, folded: !open })),
  isFolded: (id: string) =>
    outline.value!.rows().some((row) => row.key === id && row.open === false),
  hasFolds: () => outline.value!.rows().some((row) => row.open === false && !row.called),
});
</script>

<template>
  <TreeOutline
    ref="outline"
    v-model:selection="selection"
    v-model:folds="folds"
    v-model:following="following"
    :path="editor.path"
    :tree="tree"
    :tree-at="treeAt"
    :guides="editor.guides"
    label="Tree outline"
    :overlays-of="overlaysOf"
    :watched="watched"
    :plan-drop="plan"
    @open="open"
    @menu="onMenu"
    @break="commands.run('debug.break.enter')"
  >
    <slot />
    <p v-if="called" class="called" role="note">
      <span class="truncate muted">This node is in {{ called.tree }}.</span>
      <button class="link" @click="open(called)">Edit it there</button>
    </p>
  </TreeOutline>
</template>

<style scoped>
.called {
  display: flex;
  flex: none;
  gap: 6px;
  padding: 5px 12px;
  border-top: 1px solid var(--border);
  font-size: var(--text-small);
  white-space: nowrap;
}
</style>
