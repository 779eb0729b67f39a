<script setup lang="ts">
import { computed } from 'vue';

/** A bar that is full at `most`. The figure beside it tells a screen reader the same. */
const props = defineProps<{ value: number; most: number; lit?: boolean }>();
const share = computed(() => (props.value >= props.most ? 1 : props.value / props.most || 0));
</script>

<template>
  <span class="track" aria-hidden="true">
    <span class="fill" :class="{ lit }" :style="{ width: `${share * 100}%` }" />
  </span>
</template>

<style scoped>
.track {
  display: block;
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--bg-pressed);
}
.fill {
  display: block;
  height: 100%;
  border-radius: inherit;
  background: var(--link-line);
  transition: width 0.1s linear;
}
.lit {
  background: var(--status-running-fill);
}
</style>
