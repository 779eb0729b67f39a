<script setup lang="ts">
import { ChevronRight, FileInput } from '@lucide/vue';
import { computed } from 'vue';
import { fileKind, fileName, fileStem } from '../../runtime/document/paths';
import { counted } from '../../runtime/nodes/wording';
import { useDocuments } from '../shell/documents';
import { kindOf } from '../shell/file-kinds';
import { useProject } from '../shell/project';
import ReadOnlyMark from '../shell/workbench/ReadOnlyMark.vue';
import type { Row } from './rows';

const props = defineProps<{
  row: Row;
  current: boolean;
  dropTarget: boolean;
  count?: { error: number; warning: number };
}>();

const documents = useDocuments();
const project = useProject();
const isReadOnly = computed(() => project.isReadOnly(props.row.path));
const isFolder = computed(() => props.row.expanded !== undefined);
const isForeign = computed(() => !isFolder.value && !fileKind(props.row.path));
const tally = computed(() =>
  Object.entries(props.count ?? {})
    .filter(([, n]) => n > 0)
    .map(([severity, n]) => counted(n, severity))
    .join(', '),
);
const note = computed(() =>
  isForeign.value
    ? 'Double-click to import'
    : [isReadOnly.value && 'Read-only', tally.value].filter(Boolean).join(', '),
);
</script>

<template>
  <div
    class="row list-row"
    :class="{ 'drop-target': dropTarget }"
    role="treeitem"
    :aria-label="fileName(row.path)"
    :aria-description="note || undefined"
    :aria-level="row.depth + 1"
    :aria-posinset="row.position"
    :aria-setsize="row.siblings"
    :aria-expanded="row.expanded"
    :aria-selected="current"
    :title="note ? `${row.path}\n${note}` : row.path"
    :style="{ paddingLeft: `${6 + row.depth * 14}px` }"
  >
    <ChevronRight v-if="isFolder" :size="14" :class="{ open: row.expanded }" aria-hidden="true" />
    <FileInput v-else-if="isForeign" :size="14" aria-hidden="true" />
    <component :is="kindOf(row.path).icon" v-else :size="14" aria-hidden="true" />
    <span class="name truncate" :class="{ muted: isForeign }">{{
      isFolder ? fileName(row.path) : fileStem(row.path)
    }}</span>
    <span v-if="documents.isDirty(row.path)" class="unsaved" />
    <span v-if="count" class="count" :class="count.error ? 'error' : 'warning'">
      {{ count.error || count.warning }}
    </span>
    <ReadOnlyMark v-if="isReadOnly" />
  </div>
</template>

<style scoped>
.row {
  display: flex;
  align-items: center;
  gap: 6px;
  padding-right: 6px;
}
.row.drop-target {
  border-radius: 0;
  background: var(--accent-soft);
}
svg {
  color: var(--text-muted);
}
.open {
  rotate: 90deg;
}
.name {
  flex: 1;
}
.unsaved {
  flex: none;
  width: 7px;
  height: 7px;
  margin-inline: 4px;
  border-radius: 50%;
  background: var(--text-muted);
}
.count {
  min-width: 15px;
  font-size: var(--text-tiny);
  font-weight: 600;
  text-align: center;
}
.error {
  color: var(--error);
}
.warning {
  color: var(--warning);
}
</style>
