<script setup lang="ts">
import { fileStem } from '../../runtime/document/paths';
import { kindOf } from '../shell/file-kinds';
import { useTabs, type Place } from '../shell/tabs';

/** A file by its icon and short name. A click opens it, at `place` if that is given. */
defineProps<{ path: string; place?: Place }>();

const tabs = useTabs();
</script>

<template>
  <button
    type="button"
    class="link file-link"
    :title="`Open ${path}`"
    @click="tabs.open(path, place)"
  >
    <component :is="kindOf(path).icon" :size="12" aria-hidden="true" />
    <span class="truncate">{{ fileStem(path) }}</span>
  </button>
</template>

<style scoped>
.file-link {
  display: inline-flex;
  align-items: center;
  gap: 4px;
  min-width: 24px;
  height: 24px;
  border-radius: var(--radius);
  font-size: var(--text-small);
  font-weight: 400;
}
svg {
  flex: none;
}
</style>
