<script setup lang="ts">
import { computed } from 'vue';
import EmptyState from '../../ui/EmptyState.vue';
import { useDebugger } from '../store';
import { withCommas } from './with-commas';

const latest = useDebugger().latest();
const memory = computed(() => latest.memory);

function size(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2
    ? `${(bytes / 1024).toFixed(1)} KB`
    : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}
</script>

<template>
  <div v-if="memory" class="sheet" tabindex="0">
    <table aria-label="Templates and instances">
      <thead>
        <tr>
          <th>Tree</th>
          <th>Nodes</th>
          <th title="Shared by all its agents. An estimate.">Template</th>
          <th title="For each agent.">Instance</th>
          <th title="For each agent, without keys that scripts add.">Blackboard</th>
          <th>Agents</th>
          <th>All agents</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="row in memory.templates" :key="row.tree">
          <td :title="row.tree">{{ row.tree }}</td>
          <td>{{ withCommas(row.nodes) }}</td>
          <td>≈ {{ size(row.templateBytes) }}</td>
          <td>{{ size(row.instanceBytes) }}</td>
          <td>{{ size(row.blackboardBytes) }}</td>
          <td>{{ withCommas(row.agents) }}</td>
          <td>{{ size(row.agents * (row.instanceBytes + row.blackboardBytes)) }}</td>
        </tr>
      </tbody>
    </table>
    <table aria-label="Pools">
      <thead>
        <tr>
          <th>Pool</th>
          <th>Blocks in use</th>
          <th>Free</th>
          <th>Size</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ blockBytes, used, capacity } in memory.pools" :key="blockBytes">
          <td>Blocks of {{ size(blockBytes) }}</td>
          <td>{{ withCommas(used) }}</td>
          <td>{{ withCommas(capacity - used) }}</td>
          <td>{{ size(capacity * blockBytes) }}</td>
        </tr>
      </tbody>
    </table>
    <p v-if="!useDebugger().desk.game" class="footnote">
      For rewinding, the debugger holds {{ withCommas(memory.checkpoints) }} checkpoints in
      {{ size(memory.checkpointBytes) }}, and {{ withCommas(memory.recordedEvents) }} events of the
      watched agent. A game needs neither.
    </p>
  </div>
  <EmptyState v-else
    >During play, the bytes of templates, instances and pools are shown here.</EmptyState
  >
</template>
