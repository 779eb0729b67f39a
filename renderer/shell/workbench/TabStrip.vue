<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue';
import { fileName, fileStem, folderOf } from '../../../runtime/document/paths';
import { showMenu } from '../../ui/menu';
import { useCommands } from '../commands';
import { useDocuments } from '../documents';
import { kindOf } from '../file-kinds';
import { useProject } from '../project';
import { useTabs } from '../tabs';
import ReadOnlyMark from './ReadOnlyMark.vue';

const tabs = useTabs();
const documents = useDocuments();
const project = useProject();
const commands = useCommands();
const strip = useTemplateRef('strip');
const dragged = ref<string>();

/** Tabs that would look alike also show their folder. */
const namesakes = computed(() => Map.groupBy(tabs.paths, fileName));
const activeTab = () => strip.value?.querySelector<HTMLElement>('[aria-selected=true]');

watch(
  () => tabs.active,
  () => activeTab()?.scrollIntoView({ inline: 'nearest', block: 'nearest' }),
  { flush: 'post' },
);

async function step(by: number) {
  const path = tabs.paths.at((tabs.paths.indexOf(tabs.active!) + by) % tabs.paths.length)!;
  tabs.open(path, undefined, { focus: false });
  await nextTick();
  activeTab()?.focus();
}

function onMenu(event: MouseEvent, path: string) {
  const others = tabs.paths.filter((other) => other !== path);
  const saved = tabs.paths.filter((other) => !documents.isDirty(other));
  showMenu(event, [
    { label: 'Close', shortcut: commands.shortcut('tab.close'), run: () => tabs.close([path]) },
    { label: 'Close others', disabled: others.length === 0, run: () => tabs.close(others) },
    { label: 'Close saved', disabled: saved.length === 0, run: () => tabs.close(saved) },
    { label: 'Close all', run: () => tabs.close(tabs.paths) },
    'separator',
    { label: 'Copy path', run: () => navigator.clipboard.writeText(path) },
  ]);
}

function onDragOver(event: DragEvent, index: number) {
  if (dragged.value === undefined) return;
  event.preventDefault();
  const from = tabs.paths.indexOf(dragged.value);
  const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
  const pastMiddle = event.clientX > left + width / 2;
  if (index !== from && pastMiddle === index > from) tabs.reorder(dragged.value, index);
}
</script>

<template>
  <div
    ref="strip"
    class="strip"
    role="tablist"
    aria-label="Open files"
    @wheel.passive="strip!.scrollLeft += $event.deltaY"
    @keydown.left.exact.prevent="step(-1)"
    @keydown.right.exact.prevent="step(1)"
  >
    <div
      v-for="(path, index) in tabs.paths"
      :key="path"
      class="tab"
      :class="{ dirty: documents.isDirty(path), deleted: !project.onDisk(path) }"
      role="tab"
      draggable="true"
      :aria-label="`${fileName(path)}${documents.isDirty(path) ? ', unsaved' : ''}`"
      :aria-selected="path === tabs.active"
      :tabindex="path === tabs.active ? 0 : -1"
      :aria-description="project.isReadOnly(path) ? 'Read-only' : undefined"
      :title="project.isReadOnly(path) ? `${path}\nRead-only` : path"
      @click="tabs.open(path)"
      @keydown.enter.prevent="tabs.open(path)"
      @keydown.delete.prevent="tabs.close([path])"
      @mousedown.middle.prevent
      @click.middle="tabs.close([path])"
      @contextmenu="onMenu($event, path)"
      @dragstart="dragged = path"
      @dragover="onDragOver($event, index)"
      @dragend="dragged = undefined"
    >
      <component :is="kindOf(path).icon" :size="14" aria-hidden="true" />
      <span class="name truncate">{{ fileStem(path) }}</span>
      <span v-if="namesakes.get(fileName(path))![1]" class="folder truncate">
        {{ folderOf(path) }}
      </span>
      <ReadOnlyMark v-if="project.isReadOnly(path)" />
      <span class="close" title="Close" aria-hidden="true" @click.stop="tabs.close([path])">
        <X :size="13" />
      </span>
    </div>
  </div>
</template>

<style scoped>
.strip {
  display: flex;
  flex: none;
  height: var(--header-height);
  overflow-x: auto;
  background: var(--bg-panel);
  box-shadow: inset 0 -1px var(--border);
  scrollbar-width: none;
}
.tab {
  display: flex;
  flex: none;
  align-items: center;
  gap: 6px;
  max-width: 240px;
  padding: 0 6px 0 12px;
  border-right: 1px solid var(--border);
  color: var(--text-muted);
}
.tab:hover {
  color: var(--text);
}
.tab[aria-selected='true'] {
  background: var(--bg-canvas);
  color: var(--text);
  box-shadow: inset 0 2px var(--accent);
}
.deleted .name {
  text-decoration: line-through;
}
.folder {
  color: var(--text-faint);
  font-size: var(--text-tiny);
}
.close {
  display: grid;
  flex: none;
  place-items: center;
  width: 20px;
  height: 20px;
  border-radius: 4px;
}
.close:hover {
  background: var(--bg-pressed);
}
.tab:not(:hover, [aria-selected='true']) .close svg,
.dirty .close:not(:hover) svg {
  visibility: hidden;
}
.dirty .close:not(:hover) {
  background: radial-gradient(circle, currentColor 3.5px, transparent 4.2px);
}
</style>
