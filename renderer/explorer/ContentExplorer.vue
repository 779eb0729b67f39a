<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue';
import { folderOf, isWithin } from '../../runtime/document/paths';
import { useImports } from '../formats/imports';
import CommandButton from '../shell/commands/CommandButton.vue';
import { useCommands } from '../shell/commands';
import { matchesShortcut } from '../shell/commands/shortcuts';
import { isMac } from '../shell/host';
import { useProblems } from '../shell/problems';
import { useTabs } from '../shell/tabs';
import AppButton from '../ui/AppButton.vue';
import EmptyState from '../ui/EmptyState.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import PanelSection from '../ui/PanelSection.vue';
import SearchField from '../ui/SearchField.vue';
import VirtualList from '../ui/VirtualList.vue';
import { canRename, duplicate, moveInto, rename, trash } from './actions';
import ExplorerRow from './ExplorerRow.vue';
import InnerProjects from './InnerProjects.vue';
import LeftOutFolders from './LeftOutFolders.vue';
import { createMenu, rowMenu } from './menus';
import { foldersAbove, type Row } from './rows';
import { useExplorer } from './store';

const explorer = useExplorer();
const imports = useImports();
const tabs = useTabs();
const problems = useProblems();
const list = useTemplateRef('list');
const drag = ref<{ path: string; over?: string }>();

const index = computed(() => explorer.rows.findIndex(({ path }) => path === explorer.current));

/** A folder counts the problems of everything in it. */
const counts = computed(() => {
  const byPath = new Map<string, { error: number; warning: number }>();
  for (const file of problems.files) {
    for (const path of [file, ...foldersAbove(file)]) {
      const count = byPath.get(path) ?? { error: 0, warning: 0 };
      for (const { severity } of problems.of(file)) count[severity]++;
      byPath.set(path, count);
    }
  }
  return byPath;
});

watch([() => explorer.current, list], () => index.value >= 0 && list.value?.scrollTo(index.value), {
  flush: 'post',
});
watch(() => explorer.focusRequests, focusList, { immediate: explorer.focusRequests > 0 });

async function focusList() {
  await nextTick();
  const firstFile = explorer.rows.find(({ expanded }) => expanded === undefined);
  if (index.value < 0 || explorer.filter) explorer.current = (firstFile ?? explorer.rows[0])?.path;
  list.value?.focus();
}

function activate({ path, expanded }: Row, focus: boolean) {
  explorer.current = path;
  // An import writes files, so it takes more than one click.
  if (imports.importable.has(path)) return focus && imports.fromProject(path);
  if (expanded === undefined) tabs.open(path, undefined, { focus });
  else explorer.setExpanded(path, !expanded);
}

function goTo(at: number) {
  explorer.current = explorer.rows[Math.max(0, Math.min(at, explorer.rows.length - 1))]?.path;
}

function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
  const { key, ctrlKey, metaKey, altKey } = event;
  const row = explorer.rows[index.value];
  const moves: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 15,
    PageUp: -15,
    End: Infinity,
    Home: -Infinity,
  };
  const pressed = (shortcut: string) => matchesShortcut(shortcut, event, isMac);
  if (row && pressed('Mod+D')) return () => canRename(row.path) && duplicate(row.path);
  if (row && pressed('Mod+Backspace')) return () => trash(row.path);
  if (altKey || ctrlKey || metaKey) return undefined;
  if (moves[key]) return () => goTo(index.value + moves[key]!);
  if (!row) return undefined;
  const { path, expanded } = row;
  return {
    Enter: () => activate(row, true),
    ' ': () => activate(row, false),
    F2: () => canRename(path) && rename(path),
    Delete: () => trash(path),
    ArrowRight: () =>
      expanded ? goTo(index.value + 1) : expanded === false && explorer.setExpanded(path, true),
    ArrowLeft: () =>
      expanded ? explorer.setExpanded(path, false) : (explorer.current = folderOf(path) || path),
  }[key];
}

function onKey(event: KeyboardEvent) {
  const action = actionFor(event);
  if (action) event.preventDefault();
  return action?.();
}

/** The menu key has no pointer, so it means the current row. */
function onMenu(event: MouseEvent, clicked?: Row) {
  const row = clicked ?? (event.button === 2 ? undefined : explorer.rows[index.value]);
  if (row) explorer.current = row.path;
  showMenu(event, rowMenu(row));
}

function onDragOver(event: DragEvent, row?: Row) {
  if (!drag.value) return;
  const folder = row?.expanded === undefined ? folderOf(row?.path ?? '') : row.path;
  const fits = !isWithin(folder, drag.value.path) && folder !== folderOf(drag.value.path);
  drag.value.over = fits ? folder : undefined;
  if (fits) event.preventDefault();
}

function onDrop() {
  return drag.value?.over !== undefined && moveInto(drag.value.path, drag.value.over);
}
</script>

<template>
  <nav class="content-explorer" aria-label="Content explorer">
    <PanelSection title="Content">
      <template #actions>
        <CommandButton id="graph.show" />
        <IconButton :icon="Plus" label="Create new" @click="showMenu($event, createMenu())" />
      </template>
      <div class="filter">
        <SearchField
          v-model="explorer.filter"
          label="Filter files"
          @keydown.down.prevent="focusList"
          @keydown.enter.prevent="focusList"
        />
      </div>
    </PanelSection>
    <VirtualList
      v-if="explorer.rows.length > 0"
      ref="list"
      v-slot="{ item: row, index: at }"
      class="files row-list"
      role="tree"
      aria-label="Files"
      tabindex="0"
      :aria-activedescendant="index < 0 ? undefined : `explorer-${index}`"
      :items="explorer.rows"
      :row-height="24"
      @keydown="onKey"
      @contextmenu="onMenu($event)"
      @dragover="onDragOver($event)"
      @drop="onDrop"
    >
      <ExplorerRow
        :id="`explorer-${at}`"
        :row="row"
        :current="at === index"
        :count="row.expanded ? undefined : counts.get(row.path)"
        :drop-target="drag?.over !== undefined && isWithin(row.path, drag.over)"
        :draggable="canRename(row.path)"
        @click="activate(row, false)"
        @dblclick="row.expanded === undefined && activate(row, true)"
        @contextmenu.stop="onMenu($event, row)"
        @dragstart="drag = { path: row.path }"
        @dragover.stop="onDragOver($event, row)"
        @dragend="drag = undefined"
      />
    </VirtualList>
    <EmptyState v-else-if="explorer.filter">No file has that in its name.</EmptyState>
    <EmptyState v-else>
      This folder has no trees, scripts or scenes yet.
      <template #actions>
        <AppButton @click="showMenu($event, createMenu())">Create a file</AppButton>
        <AppButton @click="useCommands().run('file.import')">Import…</AppButton>
      </template>
    </EmptyState>
    <InnerProjects />
    <LeftOutFolders />
  </nav>
</template>

<style scoped>
.content-explorer {
  display: flex;
  flex-direction: column;
}
.filter {
  padding: 0 8px 6px;
}
.files {
  padding-inline: 4px;
}
</style>
