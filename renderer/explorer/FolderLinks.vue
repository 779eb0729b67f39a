<script setup lang="ts">
import type { Component } from 'vue';

/** Under the explorer's rows, a list of folders whose files are not among them. */
defineProps<{
  heading: string;
  help?: string;
  folders: readonly string[];
  icon: Component;
  tip: (folder: string) => string;
}>();
defineEmits<{ pick: [folder: string] }>();
</script>

<template>
  <details :aria-label="heading">
    <summary class="muted">{{ heading }}</summary>
    <p v-if="help" class="muted">{{ help }}</p>
    <button
      v-for="folder in folders"
      :key="folder"
      class="link"
      :title="tip(folder)"
      @click="$emit('pick', folder)"
    >
      <component :is="icon" :size="14" aria-hidden="true" />
      <span class="truncate">{{ folder }}</span>
    </button>
  </details>
</template>

<style scoped>
details {
  flex: none;
  max-height: 30%;
  padding: 8px 12px;
  overflow-y: auto;
  border-top: 1px solid var(--border);
}
summary,
p {
  font-size: var(--text-small);
}
summary {
  cursor: pointer;
}
p {
  margin: 4px 0;
}
button {
  display: flex;
  align-items: center;
  gap: 6px;
  max-width: 100%;
  height: 24px;
}
svg {
  flex: none;
}
</style>
