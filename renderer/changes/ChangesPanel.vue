<script setup lang="ts">
import { CircleCheck, GitCommitHorizontal, LayoutGrid } from '@lucide/vue';
import { ref, useTemplateRef, watch } from 'vue';
import { changeLine } from '../../runtime/project/diff/diff';
import { useTabs } from '../shell/tabs';
import { CHANGE_BADGES } from '../tree-view/view/badges';
import EmptyState from '../ui/EmptyState.vue';
import VirtualList from '../ui/VirtualList.vue';
import { useChanges } from './store';

const store = useChanges();
const tabs = useTabs();
const rows = useTemplateRef('rows');
const current = ref(-1);
const BADGES = { ...CHANGE_BADGES, layout: { glyph: LayoutGrid, label: 'Layout' } };

watch(
  () => store.path,
  () => (current.value = -1),
);

function show(index: number): void {
  const change = store.changes[index];
  if (!change) return;
  current.value = index;
  rows.value?.scrollTo(index);
  if (change.node === undefined) return;
  store.selection = [change.node];
  if (change.kind === 'removed') store.sideBySide = true;
  else tabs.open(store.path!, { node: change.node }, { focus: false });
}
</script>

<template>
  <VirtualList
    v-if="store.changes.length > 0"
    ref="rows"
    v-slot="{ item: change, index }"
    class="changes row-list"
    role="listbox"
    aria-label="Changes since the last commit"
    tabindex="0"
    :aria-activedescendant="store.changes[current] && `change-${current}`"
    :items="store.changes"
    :row-height="24"
    @keydown.down.prevent="show(current + 1)"
    @keydown.up.prevent="show(current - 1)"
  >
    <div
      :id="`change-${index}`"
      class="change list-row"
      role="option"
      :aria-selected="index === current"
      :title="changeLine(change)"
      @click="show(index)"
    >
      <span class="kind" :class="change.kind">
        <component :is="BADGES[change.kind].glyph" :size="13" aria-hidden="true" />
        {{ BADGES[change.kind].label }}
      </span>
      <span class="truncate">{{ change.subject }}</span>
      <span class="truncate muted">{{ change.detail }}</span>
    </div>
  </VirtualList>
  <EmptyState v-else-if="!store.path" :icon="GitCommitHorizontal">
    Open a tree, scene, scenario or file of node types to see what has changed since the last
    commit.
  </EmptyState>
  <EmptyState v-else-if="!store.committed">Asking git…</EmptyState>
  <EmptyState v-else-if="store.committed.fault" title="Nothing to compare with">{{
    store.committed.fault
  }}</EmptyState>
  <EmptyState v-else-if="!store.committed.document" title="A new file"
    >It is not in the last commit, so all of it is new.</EmptyState
  >
  <EmptyState v-else :icon="CircleCheck" title="No changes"
    >This file is as it was in the last commit.</EmptyState
  >
</template>

<style scoped>
.changes {
  margin: 2px 0 0 4px;
  padding-right: 4px;
}
.change {
  display: grid;
  grid-template-columns: 80px fit-content(50%) minmax(0, 1fr);
  align-items: center;
  column-gap: 8px;
  padding: 0 8px;
}
.kind {
  display: flex;
  align-items: center;
  gap: 6px;
  color: var(--accent);
  font-size: var(--text-small);
}
.added {
  color: var(--status-success);
}
.removed {
  color: var(--status-failure);
}
.layout {
  color: var(--text-muted);
}
</style>
