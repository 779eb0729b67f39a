<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { fileName, fileStem } from '../../runtime/document/paths';
import type { GraphFile } from '../../runtime/project/index/graph';
import { useAnswer } from '../project-index/answer';
import { useGraph } from '../project-index/graph';
import { useUsages, canBeUsed } from '../project-index/usages';
import { kindOf } from '../shell/file-kinds';
import { useTabs } from '../shell/tabs';
import AppButton from '../ui/AppButton.vue';
import AppDialog from '../ui/AppDialog.vue';
import EmptyState from '../ui/EmptyState.vue';
import SearchField from '../ui/SearchField.vue';
import GraphDrawing from './GraphDrawing.vue';
import { relatives } from './relatives';

/** More cards than this are a thicket, so a larger project is drawn around one file. */
const MOST_CARDS = 80;
const MOST_LISTED = 200;

const graph = useGraph();
const tabs = useTabs();
const filter = ref('');
const { answer } = useAnswer('graph', () => [] as const);
const files = computed(() => answer.value ?? []);
const isLarge = computed(() => files.value.length > MOST_CARDS);
const chosen = computed(() => files.value.find(({ path }) => path === graph.chosen));

/** A click on a card must not move it, or a double click would land on another. */
const centre = ref(graph.chosen ?? tabs.active);
watch(
  () => graph.chosen,
  (path) => path && !drawn.value.some((file) => file.path === path) && (centre.value = path),
);
const around = computed(() =>
  isLarge.value && centre.value ? [...relatives(files.value, centre.value)] : [],
);
const drawn = computed(() => {
  const near = new Set(around.value.slice(0, MOST_CARDS));
  return isLarge.value ? files.value.filter(({ path }) => near.has(path)) : files.value;
});

const groups = computed(() => {
  const wanted = filter.value.trim().toLowerCase();
  const found = files.value.filter(({ path }) => path.toLowerCase().includes(wanted));
  const having = (state: GraphFile['state']) => found.filter((file) => file.state === state);
  return [
    { title: 'Missing', files: having('missing'), none: 'Every file that is used is there.' },
    { title: 'Cannot be read', files: having('unreadable') },
    { title: 'Unused', files: having('unused'), none: 'Every tree, key set and script is used.' },
    { title: 'In use', files: having(undefined) },
  ].filter((group) => group.files.length > 0 || (group.none && !wanted));
});

function list(path: string) {
  graph.chosen = centre.value = path;
}

function findUsages(path: string) {
  graph.isOpen = false;
  useUsages().find({ of: 'file', name: path });
}

function open({ path, state }: GraphFile) {
  if (state === 'missing') return findUsages(path);
  graph.isOpen = false;
  tabs.open(path);
}
</script>

<template>
  <AppDialog class="graph" title="Project graph" :width="1360" @close="graph.isOpen = false">
    <div class="body">
      <div class="side">
        <SearchField v-model="filter" label="Find a file" />
        <div class="groups">
          <section
            v-for="group in answer ? groups : []"
            :key="group.title"
            :aria-label="group.title"
          >
            <h3 class="muted">{{ group.title }} {{ group.files.length || '' }}</h3>
            <button
              v-for="file in group.files.slice(0, MOST_LISTED)"
              :key="file.path"
              type="button"
              class="file"
              :title="file.path"
              :aria-pressed="file.path === graph.chosen"
              @click="list(file.path)"
              @dblclick="open(file)"
            >
              <component
                :is="kindOf(file.path).icon"
                :size="14"
                :class="file.state ?? 'muted'"
                aria-hidden="true"
              />
              <span class="truncate">{{ fileStem(file.path) }}</span>
            </button>
            <p v-if="group.files.length === 0" class="note muted">{{ group.none }}</p>
            <p v-if="group.files.length > MOST_LISTED" class="note muted">
              Type a name to see the others.
            </p>
          </section>
        </div>
      </div>
      <GraphDrawing
        v-if="drawn.length > 0"
        v-model="graph.chosen"
        class="picture"
        :files="drawn"
        @open="open"
      />
      <EmptyState v-else class="picture">
        <template v-if="!answer">Looking through the project…</template>
        <template v-else-if="isLarge">Pick a file, to see what it uses and what uses it.</template>
        <template v-else>Trees, scenes and scripts show here once the project has some.</template>
      </EmptyState>
    </div>
    <template #actions>
      <span class="hint muted truncate">
        <template v-if="around.length > MOST_CARDS"
          >The nearest {{ MOST_CARDS }} of the {{ around.length }} files linked to
          {{ fileName(centre!) }}.</template
        >
        <template v-else-if="isLarge && drawn.length > 0"
          >The files linked to {{ fileName(centre!) }}.</template
        >
        An arrow points at what a file uses. Your game may still load a file that is unused here.
      </span>
      <AppButton v-if="chosen && isLarge && chosen.path !== centre" @click="centre = chosen.path"
        >Draw around it</AppButton
      >
      <AppButton v-if="chosen && canBeUsed(chosen.path)" @click="findUsages(chosen.path)"
        >Find usages</AppButton
      >
      <AppButton v-if="chosen && chosen.state !== 'missing'" @click="open(chosen)">Open</AppButton>
      <AppButton variant="primary" @click="graph.isOpen = false">Close</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.graph[open] {
  display: flex;
  flex-direction: column;
  height: 90vh;
  max-width: 95vw;
  max-height: none;
  margin-top: 5vh;
}
.body {
  display: flex;
  flex: 1;
  gap: 12px;
  min-height: 0;
  margin-top: 4px;
}
.side {
  display: flex;
  flex: 0 0 208px;
  flex-direction: column;
  min-width: 0;
}
.side > :first-child {
  flex: none;
}
.groups {
  overflow: hidden auto;
}
h3 {
  padding: 12px 6px 2px;
  font-size: var(--text-tiny);
  font-weight: 600;
  letter-spacing: 0.04em;
  text-transform: uppercase;
}
.file {
  display: flex;
  align-items: center;
  gap: 6px;
  width: 100%;
  height: var(--row-height);
  padding: 0 6px;
  border-radius: var(--radius);
}
.file:hover {
  background: var(--bg-hover);
}
.file[aria-pressed='true'] {
  background: var(--bg-selected);
}
.missing,
.unreadable {
  color: var(--error);
}
.unused {
  color: var(--warning);
}
.note {
  padding: 2px 6px;
  font-size: var(--text-small);
}
.picture {
  flex: 1;
  min-width: 0;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--bg-canvas);
}
.hint {
  align-self: center;
  margin-right: auto;
  font-size: var(--text-small);
}
</style>
