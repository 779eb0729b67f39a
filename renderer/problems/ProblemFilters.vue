<script setup lang="ts">
import { FileSearch } from '@lucide/vue';
import { counted } from '../../runtime/nodes/wording';
import { useProblems } from '../shell/problems';
import IconButton from '../ui/IconButton.vue';
import SearchField from '../ui/SearchField.vue';
import { useProblemList } from './store';

const problems = useProblems();
const list = useProblemList();
</script>

<template>
  <span v-if="problems.left > 0" class="progress muted truncate">
    Still checking: {{ counted(problems.left, 'file') }} to go
  </span>
  <SearchField v-model="list.filter" class="filter" label="Filter problems" />
  <IconButton
    :icon="FileSearch"
    label="Only the open file"
    :aria-pressed="list.onlyOpenFile"
    @click="list.onlyOpenFile = !list.onlyOpenFile"
  />
</template>

<style scoped>
.progress {
  margin-right: 8px;
  font-size: var(--text-small);
  font-variant-numeric: tabular-nums;
}
.filter {
  flex: 0 1 180px;
  height: 22px;
  font-size: var(--text-small);
}
</style>
