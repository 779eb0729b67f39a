<script setup lang="ts">
import FileLink from '../forms/FileLink.vue';

/** Stands over the rows of one group, or of one key set, or both. */
defineProps<{ group?: string; from?: string }>();
</script>

<template>
  <div class="band">
    <h3 v-if="group" class="truncate">{{ group }}</h3>
    <template v-if="from">
      <span>{{ group ? 'from' : 'From' }}</span>
      <FileLink :path="from" />
    </template>
  </div>
</template>

<style scoped>
.band {
  display: flex;
  align-items: center;
  gap: 5px;
  height: 24px;
  margin: 4px 12px 0;
  color: var(--text-muted);
  font-size: var(--text-small);
}
.band::after {
  content: '';
  flex: 1;
  margin-left: 3px;
  border-top: 1px solid var(--border);
}
h3 {
  font: inherit;
  font-weight: 600;
}
</style>
