<script setup lang="ts">
import { Table2 } from '@lucide/vue';
import EmptyState from '../ui/EmptyState.vue';
import { useTuning } from './store';
import TuningTable from './TuningTable.vue';

const tuning = useTuning();
</script>

<template>
  <TuningTable v-if="tuning.subject" :key="tuning.subject" :path="tuning.subject" />
  <EmptyState v-else :icon="Table2">
    Open a tree or a key set to see its keys against its presets.
  </EmptyState>
</template>
