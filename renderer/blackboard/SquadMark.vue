<script setup lang="ts">
import { Users } from '@lucide/vue';
</script>

<template>
  <span class="squad-mark" role="img" aria-label="Squad key" title="Shared by the squad">
    <Users :size="13" />
  </span>
</template>

<style scoped>
.squad-mark {
  display: grid;
  flex: none;
  place-items: center;
  width: 19px;
  height: var(--control-height);
  color: var(--text-muted);
}
</style>
