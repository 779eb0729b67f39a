<script setup lang="ts">
import { CircleAlert, Lock, TriangleAlert } from '@lucide/vue';

/** A bar that holds a paragraph on what is wrong, and buttons for the ways out. */
defineProps<{ tone: 'warning' | 'error' | 'locked' }>();

const ICONS = { warning: TriangleAlert, error: CircleAlert, locked: Lock };
</script>

<template>
  <div class="notice" :class="tone" :role="tone === 'locked' ? 'note' : 'alert'">
    <component :is="ICONS[tone]" :size="15" aria-hidden="true" />
    <slot />
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px 8px;
  padding: 6px 8px 6px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--warning-soft);
}
.notice > svg {
  color: var(--warning);
}
.error {
  background: var(--error-soft);
}
.error > svg {
  color: var(--error);
}
.locked {
  padding-block: 3px;
  background: var(--bg-panel);
  color: var(--text-muted);
}
.locked > svg {
  color: inherit;
}
:slotted(p) {
  flex: 1 1 180px;
  overflow-wrap: anywhere;
  user-select: text;
}
</style>
