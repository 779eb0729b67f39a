<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';
import { computed, ref, shallowReactive, useId, useTemplateRef, watch } from 'vue';
import { fileName, folderOf } from '../../runtime/document/paths';
import type { FileHits, Hit } from '../../runtime/project/index/hits';
import { kindOf } from '../shell/file-kinds';
import CheckBox from '../ui/CheckBox.vue';
import VirtualList from '../ui/VirtualList.vue';
import HitLine from './HitLine.vue';

/** Places in files, grouped by file. `focus` says whether the place should take the focus. */
const props = defineProps<{
  files: readonly FileHits[];
  label: string;
  /** With this, each hit that has an id can be ticked. These ids are the unticked ones. */
  leftOut?: ReadonlySet<string>;
}>();
const emit = defineEmits<{
  open: [path: string, hit: Hit, focus: boolean];
  toggle: [id: string];
}>();

const prefix = useId();
const list = useTemplateRef('list');
const folded = shallowReactive(new Set<string>());
const current = ref(-1);

const rows = computed(() =>
  props.files.flatMap(({ path, hits }): { path: string; count?: number; hit?: Hit }[] => [
    { path, count: hits.length },
    ...(folded.has(path) ? [] : hits.map((hit) => ({ path, hit }))),
  ]),
);
watch(current, (index) => index >= 0 && list.value?.scrollTo(index));

function activate(index: number, focus: boolean) {
  const row = rows.value[index];
  if (!row) return;
  current.value = index;
  if (row.hit) emit('open', row.path, row.hit, focus);
  else if (!folded.delete(row.path)) folded.add(row.path);
}

function onSpace() {
  const id = rows.value[current.value]?.hit?.id;
  if (id === undefined || !props.leftOut) activate(current.value, false);
  else emit('toggle', id);
}

function move(by: number) {
  current.value = Math.max(0, Math.min(current.value + by, rows.value.length - 1));
}

function fold(isFolded: boolean) {
  const path = rows.value[current.value]?.path;
  if (path === undefined) return;
  if (!isFolded) return void folded.delete(path);
  current.value = rows.value.findIndex((row) => row.path === path);
  folded.add(path);
}

defineExpose({
  focus() {
    current.value = 1;
    list.value?.focus();
  },
});
</script>

<template>
  <VirtualList
    ref="list"
    v-slot="{ item: { path, count, hit }, index }"
    class="hits row-list"
    role="tree"
    tabindex="0"
    :aria-label="label"
    :aria-activedescendant="rows[current] && `${prefix}-${current}`"
    :items="rows"
    :row-height="24"
    @keydown.down.prevent="move(1)"
    @keydown.up.prevent="move(-1)"
    @keydown.page-down.prevent="move(10)"
    @keydown.page-up.prevent="move(-10)"
    @keydown.home.prevent="move(-Infinity)"
    @keydown.end.prevent="move(Infinity)"
    @keydown.left.exact.prevent="fold(true)"
    @keydown.right.exact.prevent="fold(false)"
    @keydown.enter.prevent="activate(current, true)"
    @keydown.space.prevent="onSpace"
  >
    <div
      :id="`${prefix}-${index}`"
      class="row list-row"
      role="treeitem"
      :aria-level="hit ? 2 : 1"
      :aria-expanded="hit ? undefined : !folded.has(path)"
      :aria-selected="index === current"
      @click="activate(index, false)"
      @dblclick="hit && activate(index, true)"
    >
      <CheckBox
        v-if="leftOut && hit?.id !== undefined"
        class="tick"
        :model-value="!leftOut.has(hit.id)"
        :label="`Include ${hit.label}`"
        bare
        @update:model-value="emit('toggle', hit.id)"
        @keydown.space.stop
        @dblclick.stop
      />
      <HitLine v-if="hit" :hit="leftOut?.has(hit.id!) ? { ...hit, becomes: undefined } : hit" />
      <template v-else>
        <ChevronRight class="chevron muted" :size="14" aria-hidden="true" />
        <component :is="kindOf(path).icon" class="muted" :size="14" aria-hidden="true" />
        <span class="file truncate">{{ fileName(path) }}</span>
        <span class="folder muted truncate">{{ folderOf(path) }}</span>
        <span class="count">{{ count }}</span>
      </template>
    </div>
  </VirtualList>
</template>

<style scoped>
.hits {
  padding-inline: 4px;
}
.row {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 0 8px 0 4px;
}
.row[aria-level='2'] {
  padding-left: 44px;
}
.row .tick {
  min-height: 0;
  margin-left: -21px;
}
[aria-expanded='true'] .chevron {
  rotate: 90deg;
}
.file {
  font-weight: 500;
}
.folder {
  flex-shrink: 100;
  font-size: var(--text-small);
}
.count {
  padding: 0 5px;
  border-radius: 8px;
  background: var(--bg-pressed);
  font-size: var(--text-tiny);
  font-variant-numeric: tabular-nums;
  line-height: 16px;
}
</style>
