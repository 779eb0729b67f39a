<script setup lang="ts">
import type { Occurrence } from '../../runtime/debug/protocol';
import { clockText } from '../debug-client/reports';
import { useFocus } from './focus';
import SentenceText from './SentenceText.vue';
import { useDebugger } from './store';

defineProps<{ items: readonly Occurrence[]; of: 'abort' | 'write' }>();
const focus = useFocus();
const latest = useDebugger().latest();
</script>

<template>
  <ol :class="of">
    <li
      v-for="{ moment, time, sentence, count } in items"
      :key="`${moment.at} ${moment.event}`"
      :aria-current="moment.at === latest.status?.at && !latest.status.playing"
    >
      <div class="head">
        <button class="when" :title="`Rewind to this ${of}`" @click="focus.seek(moment)">
          {{ clockText({ at: moment.at, time }) }}
        </button>
        <span v-if="count > 1" class="count"
          >the last of {{ count.toLocaleString('en') }} alike</span
        >
      </div>
      <SentenceText :sentence="sentence" />
    </li>
  </ol>
</template>

<style scoped>
li {
  position: relative;
  padding: 0 12px 8px 28px;
}
li::before,
li::after {
  content: '';
  position: absolute;
}
li::before {
  top: 9px;
  left: 13px;
  width: 6px;
  height: 6px;
  background: var(--status-aborted);
  rotate: 45deg;
}
li:not(:last-child)::after {
  inset: 22px auto -2px 15.5px;
  width: 1px;
  background: var(--border);
}
li:not(:first-child) {
  color: var(--text-muted);
}
li[aria-current='true'] {
  background: var(--bg-hover);
  color: var(--text);
}
.write li::before {
  border-radius: 50%;
  background: var(--text-faint);
}
.head {
  display: flex;
  align-items: center;
  gap: 8px;
  height: 24px;
  color: var(--text-muted);
  font-size: var(--text-tiny);
  font-variant-numeric: tabular-nums;
}
.count {
  padding: 0 6px;
  border-radius: var(--radius);
  background: var(--bg-hover);
}
.when {
  cursor: pointer;
}
.when:hover {
  color: var(--accent);
  text-decoration: underline;
}
</style>
