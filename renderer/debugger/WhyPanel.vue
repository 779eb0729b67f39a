<script setup lang="ts">
import { CircleDot, CircleQuestionMark, Crosshair, FlaskConical } from '@lucide/vue';
import { computed } from 'vue';
import { stepName } from '../../runtime/debug/protocol';
import { clockText } from '../debug-client/reports';
import EmptyState from '../ui/EmptyState.vue';
import PanelSection from '../ui/PanelSection.vue';
import { useFocus } from './focus';
import SentenceText from './SentenceText.vue';
import { useDebugger } from './store';

const debug = useDebugger();
const focus = useFocus();
const latest = debug.latest();
const why = computed(() => latest.why);
const failed = computed(() => debug.desk.failed);
</script>

<template>
  <PanelSection class="why-panel" title="Why">
    <div class="scroller">
      <p v-if="failed" class="card hit" role="note" aria-label="Failed scenario">
        <FlaskConical :size="14" aria-hidden="true" />
        <SentenceText
          :sentence="[
            `The scenario ${failed.scenario} failed at `,
            { text: stepName(failed.at), moment: { at: failed.at } },
            `. Expected: ${failed.expected} ${failed.found}`,
          ]"
        />
      </p>
      <p
        v-if="why?.event"
        class="card"
        :class="{ hit: latest.status?.hit }"
        role="status"
        aria-label="This event"
      >
        <component :is="latest.status?.hit ? CircleDot : Crosshair" :size="14" aria-hidden="true" />
        <SentenceText :sentence="why.event" />
      </p>
      <p
        v-if="why?.node && focus.node"
        class="card selected"
        role="note"
        aria-label="Selected node"
      >
        <CircleQuestionMark :size="14" aria-hidden="true" />
        <SentenceText :sentence="why.node" />
      </p>
      <ol v-if="why?.aborts.length" aria-label="Aborts">
        <li
          v-for="{ moment, time, sentence } in why.aborts"
          :key="`${moment.at} ${moment.event}`"
          :aria-current="moment.at === latest.status?.at && !latest.status.playing"
        >
          <button class="when" title="Rewind to this abort" @click="focus.seek(moment)">
            {{ clockText({ at: moment.at, time }) }}
          </button>
          <SentenceText :sentence="sentence" />
        </li>
      </ol>
      <EmptyState v-else-if="!debug.desk.running">
        Press Play, and every abort is explained here. To stop at a node, select it and press F9.
      </EmptyState>
      <EmptyState v-else-if="!why?.event && !focus.node && !failed">
        Nothing has been aborted yet. Select a node to see why it is running, or why not.
      </EmptyState>
    </div>
  </PanelSection>
</template>

<style scoped>
.why-panel,
.scroller {
  display: flex;
  flex-direction: column;
}
.scroller {
  flex: 1;
  min-height: 0;
  overflow: hidden auto;
}
.card {
  display: flex;
  gap: 8px;
  margin: 0 8px 6px;
  padding: 7px 10px 7px 8px;
  border-radius: var(--radius);
  background: var(--bg-hover);
}
.card .lucide {
  margin-top: 3px;
  color: var(--text-muted);
}
.hit {
  background: var(--status-failure-soft);
}
.hit .lucide {
  color: var(--status-failure);
}
.selected {
  background: var(--bg-selected);
}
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
.when {
  display: block;
  height: 24px;
  color: var(--text-muted);
  font-size: var(--text-tiny);
  font-variant-numeric: tabular-nums;
  cursor: pointer;
}
.when:hover {
  color: var(--accent);
  text-decoration: underline;
}
</style>
