<script setup lang="ts">
import { computed } from 'vue';
import { valueText } from '../../runtime/debug/explain/words';
import type { AgentView } from '../../runtime/debug/protocol';

/** The rest, and subtrees' private keys, are for the debugger to show. */
const MOST_KEYS = 40;

const props = defineProps<{ agent: AgentView }>();

const keys = computed(() => {
  const names = new Map(props.agent.entities);
  const own = props.agent.keys.filter(({ ownName }) => ownName === undefined);
  return own.slice(0, MOST_KEYS).map((key) => {
    const { name, value } = key;
    const text = valueText(value, key, (entity) => names.get(entity) ?? `#${entity}`);
    return { name, text, isSet: value !== undefined };
  });
});
</script>

<template>
  <div class="watched" role="group" aria-label="Watched agent" tabindex="0">
    <h3 class="truncate">
      {{ agent.name }}
      <span class="task">{{ agent.tasks.map(({ title }) => title).join(' + ') }}</span>
    </h3>
    <dl v-if="keys.length > 0">
      <template v-for="key in keys" :key="key.name">
        <dt class="mono truncate">{{ key.name }}</dt>
        <dd class="truncate" :class="{ unset: !key.isSet }">{{ key.text }}</dd>
      </template>
    </dl>
  </div>
</template>

<style scoped>
.watched {
  padding: 0 12px;
  overflow: hidden auto;
  font-size: var(--text-small);
}
h3 {
  font-weight: 600;
  line-height: var(--header-height);
}
.task {
  margin-left: 6px;
  color: var(--status-running);
  font-weight: 500;
}
dl {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  gap: 4px 12px;
  margin: 0 0 10px;
}
dt {
  color: var(--text-muted);
}
dd {
  margin: 0;
  font-variant-numeric: tabular-nums;
}
.unset {
  color: var(--text-faint);
}
</style>
