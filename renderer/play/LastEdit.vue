<script setup lang="ts">
import { RotateCcw, SlidersHorizontal } from '@lucide/vue';
import type { ReloadCounts } from '../../runtime/arena/input';
import { reloadText } from '../debug-client/reports';

defineProps<{ counts: ReloadCounts }>();
</script>

<template>
  <p
    class="last-edit"
    :class="{ swapped: counts.swapped > 0 }"
    role="note"
    aria-label="Last edit"
    aria-live="polite"
  >
    <component
      :is="counts.swapped > 0 ? RotateCcw : SlidersHorizontal"
      :size="13"
      aria-hidden="true"
    />
    {{ reloadText(counts) }}
  </p>
</template>

<style scoped>
.last-edit {
  display: flex;
  flex: none;
  gap: 6px;
  padding: 6px 12px;
  color: var(--text-muted);
  font-size: var(--text-tiny);
}
.lucide {
  margin-top: 1px;
  color: var(--status-success);
}
.swapped {
  background: var(--warning-soft);
  color: var(--text);
}
.swapped .lucide {
  color: var(--warning);
}
</style>
