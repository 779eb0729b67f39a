<script setup lang="ts">
import type { Piece } from './remarks';

/** A test that said no, with the value of each key beside its name. */
defineProps<{ pieces: readonly Piece[] }>();
</script>

<template>
  <span class="truncate">
    <template v-for="({ text, value }, index) in pieces" :key="index"
      >{{ text }}<b v-if="value !== undefined" class="value">{{ value }}</b></template
    >
  </span>
</template>
