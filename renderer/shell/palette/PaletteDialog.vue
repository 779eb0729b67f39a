<script setup lang="ts">
import { Check } from '@lucide/vue';
import { computed, onMounted, ref, useTemplateRef, watch } from 'vue';
import { fileName, folderOf } from '../../../runtime/document/paths';
import { useCommands } from '../commands';
import { kindOf } from '../file-kinds';
import { useProject } from '../project';
import { remembered } from '../remembered';
import { useTabs } from '../tabs';
import { search, type PaletteEntry } from './entries';

const MOST_RECENT = 5;

const commands = useCommands();
const project = useProject();
const dialog = useTemplateRef('dialog');
const recent = remembered<readonly string[]>('palette.recent', []);
const query = ref(commands.paletteQuery ?? '');
const chosen = ref(0);

const listsCommands = computed(() => query.value.startsWith('>') || !project.current);

const commandEntries = computed(() =>
  commands.all
    .filter(({ id }) => commands.isEnabled(id) && id !== 'view.commandPalette')
    .map(({ id, title, menu, icon, checked }) => ({
      id,
      label: title,
      detail: menu?.[2] ?? menu?.[0] ?? '',
      icon,
      checked: checked?.(),
      shortcut: commands.shortcut(id),
      run: () => commands.run(id),
    }))
    .sort((a, b) => recent.value.indexOf(b.id) - recent.value.indexOf(a.id)),
);

const fileEntries = computed(() => {
  const tabs = useTabs();
  return [...new Set([...tabs.visited, ...project.files])].map((path) => ({
    id: path,
    label: fileName(path),
    detail: folderOf(path),
    icon: kindOf(path).icon,
    run: () => tabs.open(path),
  }));
});

const matches = computed(() =>
  listsCommands.value
    ? search(commandEntries.value, query.value.replace(/^>/, ''))
    : search(fileEntries.value, query.value),
);

watch(query, () => (chosen.value = 0));
onMounted(() => dialog.value?.showModal());

function step(by: number) {
  const { length } = matches.value;
  chosen.value = length && (chosen.value + by + length) % length;
  document.getElementById(`palette-${chosen.value}`)?.scrollIntoView({ block: 'nearest' });
}

/** Closing hands the focus back first, so that the entry acts where the user was. */
async function close(entry?: PaletteEntry) {
  if (entry && listsCommands.value) {
    recent.value = [...recent.value.filter((id) => id !== entry.id), entry.id].slice(-MOST_RECENT);
    // Lets the change be stored before this component's watchers end.
    await Promise.resolve();
  }
  dialog.value?.close();
  commands.paletteQuery = undefined;
  await entry?.run();
}
</script>

<template>
  <dialog
    ref="dialog"
    class="popup"
    :aria-label="listsCommands ? 'Command palette' : 'Go to file'"
    @cancel.prevent="close()"
    @pointerdown.self="close()"
  >
    <input
      v-model="query"
      role="combobox"
      aria-expanded="true"
      aria-controls="palette-list"
      :aria-activedescendant="matches.length > 0 ? `palette-${chosen}` : undefined"
      :aria-label="listsCommands ? 'Command' : 'File name'"
      placeholder="Search files by name, or type > for commands"
      @keydown.down.prevent="step(1)"
      @keydown.up.prevent="step(-1)"
      @keydown.enter.prevent="matches[chosen] && close(matches[chosen]?.entry)"
    />
    <ul v-show="matches.length > 0" id="palette-list" role="listbox" aria-label="Results">
      <li
        v-for="({ entry, parts }, index) in matches"
        :id="`palette-${index}`"
        :key="entry.id"
        class="popup-item"
        role="option"
        :aria-selected="index === chosen"
        :aria-checked="entry.checked"
        :data-highlighted="index === chosen ? '' : undefined"
        @pointermove="chosen = index"
        @click="close(entry)"
      >
        <span class="picture" aria-hidden="true">
          <Check v-if="entry.checked" class="tick" :size="15" />
          <component :is="entry.icon" v-else-if="entry.icon" :size="15" />
        </span>
        <span class="truncate">
          <template v-for="(part, at) in parts" :key="at">
            <mark v-if="at % 2">{{ part }}</mark>
            <template v-else>{{ part }}</template>
          </template>
        </span>
        <span class="detail truncate">{{ entry.detail }}</span>
        <kbd v-if="entry.shortcut">{{ entry.shortcut }}</kbd>
      </li>
    </ul>
    <p v-if="matches.length === 0" class="nothing muted" role="status">
      No {{ listsCommands ? 'command' : 'file' }} matches.
    </p>
  </dialog>
</template>

<style scoped>
dialog {
  width: 580px;
  margin-top: 56px;
  padding: 0;
}
dialog::backdrop {
  background: none;
}
input {
  display: block;
  width: 100%;
  height: 42px;
  padding: 0 14px;
  border: 0;
  border-bottom: 1px solid var(--border);
  outline: none;
  background: none;
  font-size: 14px;
}
ul {
  max-height: min(374px, 60vh);
  padding: 5px;
  overflow-y: auto;
}
li {
  height: 28px;
}
.picture {
  display: flex;
  flex: 0 0 15px;
  color: var(--text-muted);
}
.tick {
  color: var(--accent);
}
mark {
  background: none;
  color: var(--accent);
  font-weight: 600;
}
.detail {
  flex: 1;
  color: var(--text-faint);
  font-size: var(--text-small);
}
.nothing {
  padding: 10px 14px;
}
</style>
