<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import { computed } from 'vue';
import { EXPORTERS } from '../../runtime/formats/targets';
import { whereOf } from '../project-index/where';
import AppButton from '../ui/AppButton.vue';
import EmptyState from '../ui/EmptyState.vue';
import { useExports } from './exports';
import ReportList from './ReportList.vue';
import { exportRows } from './rows';

const store = useExports();
const format = computed(() => (store.latest ? EXPORTERS[store.latest.target].title : ''));
const rows = computed(() => exportRows(store.problems, format.value, whereOf));
</script>

<template>
  <ReportList v-if="rows.length > 0" :rows="rows" label="Export report" tall />
  <EmptyState v-else-if="store.latest" :icon="CircleCheck" :title="`Ready for ${format}`">
    <template #actions>
      <AppButton @click="store.run(store.latest.path, store.latest.target)">Export…</AppButton>
    </template>
  </EmptyState>
</template>
