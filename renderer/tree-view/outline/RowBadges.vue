<script setup lang="ts">
import type { Badge } from '../view/badges';

defineProps<{ badges: readonly Badge[] }>();
</script>

<template>
  <span
    v-for="{ glyph, label, tone } in badges"
    :key="label"
    class="mark"
    :class="tone"
    role="img"
    :aria-label="label"
    :title="label"
  >
    <component :is="glyph" :size="12" aria-hidden="true" />
  </span>
</template>
