<script setup lang="ts">
import { CircleDot } from '@lucide/vue';
import { computed } from 'vue';
import { hasBreakpoint, toggled } from '../../debug-client/breakpoints';
import ComboField from '../../ui/ComboField.vue';
import EmptyState from '../../ui/EmptyState.vue';
import { useDebugger } from '../store';
import BreakpointRow from './BreakpointRow.vue';

const debug = useDebugger();

const keys = computed(() => {
  const declared = Object.values(debug.trees).flatMap((tree) => tree.keys.map(({ name }) => name));
  return [...new Set([...declared, ...debug.desk.setKeys])].map((name) => ({
    value: name,
    label: name,
  }));
});

function breakOn(key: string) {
  const spot = { on: 'change', key } as const;
  if (key && !hasBreakpoint(debug.breakpoints, spot)) {
    debug.setBreakpoints(toggled(debug.breakpoints, spot));
  }
}
</script>

<template>
  <div class="sheet">
    <ul v-if="debug.breakpoints.length > 0" aria-label="Breakpoints">
      <BreakpointRow v-for="each in debug.breakpoints" :key="each.id" :breakpoint="each" />
    </ul>
    <EmptyState v-else :icon="CircleDot">
      Right-click a node, or select it and press F9, to stop when it is entered or ends.
    </EmptyState>
    <div class="add" :class="{ alone: debug.breakpoints.length === 0 }">
      <ComboField
        :model-value="undefined"
        :options="keys"
        label="Break when a key changes"
        placeholder="Break when a key changes…"
        :create-label="(typed) => `A key named “${typed}”`"
        @update:model-value="breakOn"
        @create="breakOn($event.trim())"
      />
    </div>
  </div>
</template>

<style scoped>
.add {
  width: 250px;
  padding: 4px 12px 8px;
}
.alone {
  margin: -8px auto 0;
}
</style>
