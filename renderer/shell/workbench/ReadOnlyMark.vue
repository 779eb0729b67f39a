<script setup lang="ts">
import { Lock } from '@lucide/vue';
</script>

<template>
  <Lock class="read-only" :size="11" aria-hidden="true" />
</template>

<style scoped>
.read-only {
  flex: none;
  color: var(--text-faint);
}
</style>
