<script setup lang="ts">
import { CircleX, ScrollText, TriangleAlert } from '@lucide/vue';
import { useTemplateRef, watch } from 'vue';
import type { LogLine } from '../../runtime/debug/protocol';
import EmptyState from '../ui/EmptyState.vue';
import VirtualList from '../ui/VirtualList.vue';
import { timeText } from './reports';

/**
 * It keeps to its last line unless it has been scrolled up. Lines after step `at` are dimmed.
 * With no `at` the run is over, and cannot be rewound.
 */
const props = defineProps<{ lines: readonly LogLine[]; at?: number }>();
const emit = defineEmits<{ visit: [line: LogLine]; open: [source: LogLine['source'] & object] }>();

const ROW = 24;
const list = useTemplateRef('list');
let sticks = true;

function onScroll({ target }: Event) {
  const { scrollHeight, scrollTop, clientHeight } = target as HTMLElement;
  sticks = scrollHeight - scrollTop - clientHeight < ROW;
}

watch(
  [() => props.lines, list],
  () => sticks && props.lines.length > 0 && list.value?.scrollTo(props.lines.length - 1),
  { flush: 'post' },
);
</script>

<template>
  <EmptyState v-if="lines.length === 0" :icon="ScrollText">
    What Log tasks and scripts say during play appears here, with any script errors.
  </EmptyState>
  <VirtualList
    v-else
    ref="list"
    v-slot="{ item }"
    role="list"
    aria-label="Log"
    :items="lines"
    :row-height="ROW"
    @scroll="onScroll"
  >
    <div role="listitem" class="line" :class="[item.level, { later: item.at > (at ?? Infinity) }]">
      <span v-if="at === undefined" class="muted time">{{ timeText(item.time) }}</span>
      <button v-else class="link time" title="Rewind to this moment" @click="emit('visit', item)">
        {{ timeText(item.time) }}
      </button>
      <span class="who truncate">{{ item.agent?.name }}</span>
      <CircleX v-if="item.level === 'error'" :size="13" role="img" aria-label="Error" />
      <TriangleAlert v-if="item.level === 'warn'" :size="13" role="img" aria-label="Warning" />
      <span class="message truncate" :title="item.message">{{ item.message }}</span>
      <span v-if="item.count > 1" class="muted">×{{ item.count.toLocaleString('en') }}</span>
      <button v-if="item.source" class="link source truncate" @click="emit('open', item.source)">
        {{ item.source.text }}
      </button>
    </div>
  </VirtualList>
</template>

<style scoped>
.line {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 0 12px;
  font-variant-numeric: tabular-nums;
}
.line:hover {
  background: var(--bg-hover);
}
.error {
  color: var(--error);
}
.warn {
  color: var(--warning);
}
.later {
  color: var(--text-faint);
  font-style: italic;
}
.line > button {
  height: 100%;
}
.time {
  flex: 0 0 56px;
  text-align: right;
}
.who {
  flex: 0 0 96px;
  color: var(--text-muted);
}
.message {
  user-select: text;
}
.source {
  flex: none;
  max-width: 30%;
  margin-left: auto;
}
</style>
