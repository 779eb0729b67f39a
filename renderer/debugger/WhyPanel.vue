<script setup lang="ts">
import { CircleDot, CircleQuestionMark, Crosshair, FlaskConical, KeyRound, X } from '@lucide/vue';
import { computed } from 'vue';
import { stepName } from '../../runtime/debug/protocol';
import EmptyState from '../ui/EmptyState.vue';
import IconButton from '../ui/IconButton.vue';
import PanelSection from '../ui/PanelSection.vue';
import { useFocus } from './focus';
import SentenceText from './SentenceText.vue';
import { useDebugger } from './store';
import WhyList from './WhyList.vue';

const debug = useDebugger();
const focus = useFocus();
const latest = debug.latest();
const why = computed(() => latest.why);
const failed = computed(() => debug.desk.failed);

/** Says only as much as the record at hand can vouch for. */
const quiet = computed(() => {
  const { status, agent, why } = latest;
  const isStale = status?.seeking !== undefined || (agent && agent.id !== status?.watched);
  if (!why || isStale) return 'Loading this agent’s record…';
  const from = why.recordedFrom;
  if (from === undefined) return 'No agent is watched at this moment.';
  const known =
    from === 0
      ? 'Nothing has been aborted yet.'
      : `No abort since ${stepName(from)}. Earlier steps ${debug.desk.game ? 'were not recorded' : 'have not been loaded'}.`;
  return `${known} Select a node to see why it is running, or why not.`;
});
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
      <template v-if="why?.key && focus.key">
        <p class="card key" role="note" aria-label="Selected key">
          <KeyRound :size="14" aria-hidden="true" />
          <SentenceText :sentence="why.key.sentence" />
          <IconButton :icon="X" label="Close the key’s history" @click="focus.key = undefined" />
        </p>
        <WhyList
          v-if="why.key.history.length"
          class="history"
          :items="why.key.history"
          of="write"
          aria-label="History of the key"
        />
      </template>
      <WhyList v-if="why?.aborts.length" :items="why.aborts" of="abort" aria-label="Aborts" />
      <EmptyState v-else-if="!debug.desk.running">
        Press Play, and every abort is explained here. To stop at a node, select it and press F9.
      </EmptyState>
      <EmptyState v-else-if="!why?.event && !focus.node && !why?.key && !failed">
        {{ quiet }}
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
.key {
  padding-right: 4px;
}
.key .sentence {
  flex: 1;
}
.key button {
  margin-top: -3px;
}
.key button .lucide {
  margin-top: 0;
}
.history + ol {
  margin-top: 4px;
  padding-top: 6px;
  border-top: 1px solid var(--border);
}
</style>
