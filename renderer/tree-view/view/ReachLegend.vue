<script setup lang="ts">
import type { Reach } from '../geometry/reach';

defineProps<{ reach: Reach }>();
</script>

<template>
  <div class="legend floating" role="note" aria-label="What the decorator can interrupt">
    <span class="muted">Can interrupt</span>
    <span v-if="reach.start < reach.split" class="own">its own branch</span>
    <span v-if="reach.split < reach.end" class="lower">lower priorities</span>
  </div>
</template>

<style scoped>
.legend {
  /* The top has the Root, and the right the minimap. */
  bottom: 10px;
  left: 10px;
  display: grid;
  gap: 4px;
  padding: 6px;
  text-align: center;
  font-size: var(--text-small);
  pointer-events: none;
}
.own,
.lower {
  padding: 2px 8px;
  border-radius: var(--radius);
  background: var(--reach-own);
}
.lower {
  background: var(--reach-lower);
}
</style>
