<script setup lang="ts">
import { computed, ref } from 'vue';
import { coverageText } from '../../../runtime/debug/explain/coverage-text';
import { fileStem } from '../../../runtime/document/paths';
import EmptyState from '../../ui/EmptyState.vue';
import { useFocus } from '../focus';
import { useDebugger } from '../store';
import { withCommas } from './with-commas';

const COLUMNS = {
  seconds: 'Time running',
  entries: 'Entries',
  success: 'Succeeded',
  failure: 'Failed',
  aborted: 'Aborted',
} as const;
const MOST_ROWS = 200;

const debug = useDebugger();
const focus = useFocus();
const latest = debug.latest();
const order = ref<keyof typeof COLUMNS>('seconds');

const rows = computed(() =>
  (latest.insights?.profile ?? [])
    .toSorted((a, b) => b[order.value] - a[order.value])
    .slice(0, MOST_ROWS),
);
const share = (value: number) => `${(100 * value) / (rows.value[0]![order.value] || 1)}%`;
</script>

<template>
  <div v-if="latest.insights && rows.length > 0" class="sheet">
    <table aria-label="Profile">
      <thead>
        <tr>
          <th>Node</th>
          <th
            v-for="(title, column) in COLUMNS"
            :key="column"
            :aria-sort="column === order ? 'descending' : undefined"
          >
            <button @click="order = column">{{ title }}</button>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="row in rows" :key="`${row.node.tree} ${row.node.node}`">
          <td class="node" :style="{ '--share': share(row[order]) }">
            <button class="link" @click="focus.select(row.node)">{{ row.title }}</button>
            <span class="muted">{{ fileStem(row.node.tree) }}</span>
          </td>
          <td v-for="(_, column) in COLUMNS" :key="column">
            {{ column === 'seconds' ? `${row.seconds.toFixed(1)} s` : withCommas(row[column]) }}
          </td>
        </tr>
      </tbody>
    </table>
    <p class="footnote">
      {{ coverageText(latest.insights, debug.names.size) }} Time is that of the run, summed over
      agents. Choose a heat map above the tree to see this on its nodes.
    </p>
  </div>
  <EmptyState v-else>During play, each node’s entries and time are counted here.</EmptyState>
</template>

<style scoped>
button {
  height: var(--row-height);
}
th[aria-sort] button {
  color: var(--text);
}
th[aria-sort] button::before {
  content: '↓ ' / '';
}
.node {
  background: linear-gradient(90deg, var(--status-active-soft) var(--share), transparent 0);
}
.node .muted {
  margin-left: 8px;
  font-size: var(--text-small);
}
</style>
