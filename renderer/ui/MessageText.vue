<script setup lang="ts">
import { computed } from 'vue';

/** A message. Any lines after its first are what a program printed, and are shown as that. */
const props = defineProps<{ message: string }>();

const lines = computed(() => props.message.trimEnd().split('\n'));
</script>

<template>
  <div class="message-text">
    <p>{{ lines[0] }}</p>
    <pre v-if="lines.length > 1" class="mono" tabindex="0">{{ lines.slice(1).join('\n') }}</pre>
  </div>
</template>

<style scoped>
.message-text {
  flex: auto;
  min-width: 0;
  overflow-wrap: anywhere;
  user-select: text;
}
pre {
  max-height: calc(8lh + 12px);
  margin: 6px 0 0;
  padding: 5px 8px;
  overflow-y: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--bg-field);
  color: var(--text);
  font-size: var(--text-small);
  white-space: pre-wrap;
}
</style>
