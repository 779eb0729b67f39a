<script setup lang="ts">
import { CircleX, Plus, Puzzle } from '@lucide/vue';
import { computed, nextTick, shallowRef, useTemplateRef } from 'vue';
import { BUILT_IN } from '../../runtime/catalogue';
import type { NodeTypesDocument, TeamNode } from '../../runtime/document/node-types';
import { NODE_ICONS } from '../../runtime/nodes/guide';
import { playedAs } from '../../runtime/nodes/team/check';
import { freeName, moved } from '../../runtime/project/keys/declarations';
import '../forms/form.css';
import { orderEntries } from '../forms/order-menu';
import { liesAt, listed } from '../forms/wording';
import { havingNode, treesWith } from '../project-index/project-search';
import { preview } from '../refactoring/preview';
import { renameAsTyped } from '../refactoring/typed-name';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useSelection } from '../shell/selection';
import { onReveal } from '../shell/tabs';
import AppButton from '../ui/AppButton.vue';
import EmptyState from '../ui/EmptyState.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import NodeIcon from '../ui/NodeIcon.vue';
import PanelSection from '../ui/PanelSection.vue';
import { toast } from '../ui/toasts';
import { refactoringFor } from './changing';
import { faultOfChange, withName } from './edits';
import TypeForm from './TypeForm.vue';

const props = defineProps<{ path: string; active: boolean }>();

const catalogue = useCatalogue();
const documents = useDocuments();
const problems = useProblems();
const selection = useSelection();
const form = useTemplateRef('form');
const list = useTemplateRef('list');

/** What the form shows while the designer decides on it in a preview. */
const proposed = shallowRef<readonly TeamNode[]>();
const nodes = computed(() => proposed.value ?? documents.get('nodeTypes', props.path)?.nodes ?? []);
const wanted = computed({
  get: () => Number(selection.of(props.path)[0] ?? 0),
  set: (at) => selection.select(props.path, [String(at)]),
});
const chosen = computed(() => Math.min(wanted.value, nodes.value.length - 1));
const problemsAt = (at: number) =>
  problems.of(props.path).filter((problem) => liesAt(problem, 'nodes', at));

onReveal(
  () => props.path,
  ({ member }) => typeof member?.[1] === 'number' && (wanted.value = member[1]),
);

/** An edit that concerns no node is made at once, and any other is previewed. Answers whether it was made. */
async function edit(label: string, change: (list: readonly TeamNode[]) => readonly TeamNode[]) {
  if (!documents.opened(props.path) || proposed.value) return false;
  const after = change(nodes.value);
  const refactoring = refactoringFor(props.path, after);
  if (!refactoring) {
    documents.edit<NodeTypesDocument>(props.path, label, (it) => ({ ...it, nodes: after }));
    return true;
  }
  proposed.value = after;
  const applied = await preview(refactoring);
  proposed.value = undefined;
  return applied !== undefined;
}

function warnOfUsers(type: string) {
  const users = havingNode(treesWith([type]), (node) => node.type === type).map(({ path }) => path);
  const run = () => preview({ kind: 'replaceType', from: type, to: '' });
  const action = { label: 'Replace it…', run };
  if (users.length > 0)
    toast(`Deleted "${type}". It is still used in ${listed(users)}.`, { action });
}

function replace(label: string, before: TeamNode, after: TeamNode) {
  void edit(label, (all) => all.map((node) => (node === before ? after : node)));
}

/** Renames a type, or the parameter at `param`, and the trees follow. */
function rename(node: TeamNode, to: string, param?: number) {
  const at = nodes.value.indexOf(node);
  const label = param === undefined ? 'Rename node type' : 'Rename parameter';
  const from = param === undefined ? node.type : node.params[param]!.name;
  // Where a name is given twice, the trees stay with the one that is in force.
  const isInForce =
    catalogue.definitions.get(node.type) === node &&
    (param === undefined || node.params.filter(({ name }) => name === from).length === 1);
  // A name that a built-in has too decides how nodes behave, so it is more than a name.
  const inherited = Object.keys(playedAs(node, BUILT_IN.types)?.params ?? {});
  const isBuiltIn =
    param === undefined
      ? BUILT_IN.types.has(to)
      : inherited.includes(from) || inherited.includes(to);
  if (!isInForce || isBuiltIn) return replace(label, node, withName(node, to, param));
  const now = () => nodes.value[at]!;
  return renameAsTyped(
    props.path,
    param === undefined
      ? { kind: 'renameType', from, to }
      : { kind: 'renameParam', type: node.type, from, to },
    {
      label: 'Only in this file',
      rename: (_, name) =>
        documents.edit<NodeTypesDocument>(props.path, label, (it) => ({
          ...it,
          nodes: it.nodes.with(at, withName(now(), name, param)),
        })),
      fault: (name) => faultOfChange(catalogue.files, now(), withName(now(), name, param)),
    },
  );
}

async function add(model: TeamNode = { type: 'NewTask', kind: 'task', params: [] }) {
  const taken = [...catalogue.types.keys()].map((name) => ({ name }));
  void edit('Add node type', (all) => [...all, { ...model, type: freeName(model.type, taken) }]);
  wanted.value = nodes.value.length - 1;
  await nextTick();
  form.value?.focus();
}

function openMenu(event: Event, at: number) {
  const node = nodes.value[at]!;
  wanted.value = at;
  showMenu(event, [
    ...orderEntries(at, nodes.value.length, (by) => {
      void edit('Move node type', (all) => moved(all, at, by));
      wanted.value = at + by;
    }),
    { label: 'Duplicate', run: () => add(node) },
    {
      label: 'Delete node type',
      async run() {
        const isDeleted = await edit('Delete node type', (all) => all.toSpliced(at, 1));
        if (isDeleted && !catalogue.types.has(node.type)) warnOfUsers(node.type);
      },
    },
  ]);
}

async function step(by: number) {
  wanted.value = Math.max(0, chosen.value + by);
  await nextTick();
  list.value?.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
}
</script>

<template>
  <EmptyState v-if="nodes.length === 0" class="empty" title="No node types yet" :icon="Puzzle">
    Describe the tasks, conditions and services that your game supplies. They join the create menu,
    and a script or a stand-in plays them here.
    <template #actions>
      <AppButton variant="primary" :icon="Plus" tabindex="0" @click="add()"
        >Add node type</AppButton
      >
    </template>
  </EmptyState>
  <div v-else class="node-types">
    <PanelSection class="form index" title="Node types" :count="nodes.length">
      <template #actions>
        <IconButton :icon="Plus" label="Add node type" @click="add()" />
      </template>
      <div
        ref="list"
        role="listbox"
        aria-label="Node types"
        @keydown.up.prevent="step(-1)"
        @keydown.down.prevent="step(1)"
      >
        <div
          v-for="(node, at) in nodes"
          :key="at"
          class="line-button"
          role="option"
          :aria-selected="at === chosen"
          :tabindex="at === chosen ? 0 : -1"
          @click="wanted = at"
          @contextmenu="openMenu($event, at)"
        >
          <NodeIcon
            :icon="NODE_ICONS.find((it) => it === node.icon) ?? 'puzzle'"
            :kind="node.kind"
          />
          <span class="truncate">{{ node.type }}</span>
          <CircleX
            v-if="problemsAt(at).some(({ severity }) => severity === 'error')"
            class="aside faulty"
            :size="14"
            role="img"
            aria-label="Has errors"
          />
          <span v-else class="aside detail">{{ node.kind }}</span>
        </div>
      </div>
    </PanelSection>
    <div class="page">
      <TypeForm
        ref="form"
        :key="chosen"
        :path="path"
        :node="nodes[chosen]!"
        :problems="problemsAt(chosen)"
        :files="catalogue.files"
        @replace="replace"
        @rename="rename"
        @menu="openMenu($event, chosen)"
      />
    </div>
  </div>
</template>

<style scoped>
.empty,
.node-types {
  height: 100%;
  background: var(--bg-panel);
}
.node-types {
  display: flex;
}
.node-types > .index {
  display: flex;
  flex: 0 1 230px;
  flex-direction: column;
  min-width: 140px;
  border-right: 1px solid var(--border);
}
[role='listbox'] {
  padding: 0 4px 8px;
  overflow-y: auto;
}
.index [role='option'][aria-selected='true'] {
  background: var(--bg-selected);
}
.aside {
  margin-left: auto;
}
.faulty {
  color: var(--error);
}
.page {
  flex: 1 1 400px;
  min-width: 0;
  overflow-y: auto;
  scrollbar-gutter: stable;
}
</style>
