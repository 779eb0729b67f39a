<script setup lang="ts">
import { CircleAlert, Info, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import AppButton from '../ui/AppButton.vue';
import { notesOn } from './game-notes';
import { useDebugger } from './store';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

const debug = useDebugger();
const notes = computed(() => (debug.desk.game ? notesOn(debug.desk.game) : []));
</script>

<template>
  <section
    v-if="notes.length > 0"
    class="game-notes"
    aria-label="About the game"
    aria-live="polite"
  >
    <p v-for="({ text, tone, offersPack }, at) in notes" :key="at" :class="tone">
      <component :is="ICONS[tone]" :size="14" aria-hidden="true" />
      <span :title="text">{{ text }}</span>
      <AppButton v-if="offersPack" @click="debug.editor()?.sendPack()">
        Send the project’s version
      </AppButton>
    </p>
  </section>
</template>

<style scoped>
.game-notes {
  flex: none;
}
p {
  display: flex;
  align-items: center;
  gap: 8px;
  min-height: 34px;
  padding: 3px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--bg-bar);
}
span {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
p > .lucide {
  flex: none;
  color: var(--text-muted);
}
.warning {
  background: var(--warning-soft);
}
.warning > .lucide {
  color: var(--warning);
}
.error {
  background: var(--error-soft);
}
.error > .lucide {
  color: var(--error);
}
</style>
