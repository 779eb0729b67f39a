<script setup lang="ts">
import { Check, Send, X } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { NodeRef, TimestampView } from '../../runtime/debug/protocol';
import AppButton from '../ui/AppButton.vue';
import { askText } from '../ui/ask';
import EmptyState from '../ui/EmptyState.vue';
import IconButton from '../ui/IconButton.vue';
import PanelSection from '../ui/PanelSection.vue';
import SearchField from '../ui/SearchField.vue';
import { toast } from '../ui/toasts';
import { useFocus } from './focus';
import KeyRow from './KeyRow.vue';
import { useDebugger } from './store';

/** With more keys than this there is a filter. Fields are made for no more than `MOST_KEYS`. */
const FEW_KEYS = 12;
const MOST_KEYS = 100;
const MOST_AGENTS = 30;

const debug = useDebugger();
const focus = useFocus();
const latest = debug.latest();
const query = ref('');

const keys = computed(() => {
  const wanted = query.value.trim().toLowerCase();
  const all = latest.agent?.keys ?? [];
  const matches = all.filter(({ name }) => name.toLowerCase().includes(wanted));
  const shown = new Set(matches.slice(0, MOST_KEYS));
  const rows = all.filter((key) => shown.has(key) || key.name === focus.key?.name);
  return { rows, hidden: matches.length - shown.size };
});

// By way of text, so that the lists stay the same while their entries do.
const named = computed(() => JSON.stringify(latest.agent?.entities ?? []));
const entities = computed(() => {
  const agents = (latest.roster ?? [])
    .slice(0, MOST_AGENTS)
    .map(({ id, name }) => [id, name] as const);
  const all = new Map([...(JSON.parse(named.value) as [number, string][]), ...agents]);
  return [...all].map(([value, label]) => ({ value, label }));
});

function ageText({ age }: TimestampView): string {
  return typeof age === 'number' ? `${age.toFixed(2)} s ago` : age === 'never' ? 'never set' : age;
}

function force(node: NodeRef, result: 'success' | 'failure') {
  debug.send({ type: 'force', node, result });
  if (!latest.status?.playing) toast(`The task will end in ${result} at the next step.`);
}

async function sendOther() {
  const validate = (text: string) => (text.trim() ? undefined : 'Enter a name.');
  const event = await askText({
    title: 'Send an event',
    label: 'Event',
    confirm: 'Send',
    validate,
  });
  if (event) debug.send({ type: 'send', event });
}
</script>

<template>
  <section class="live-blackboard" aria-label="Blackboard">
    <PanelSection title="Blackboard" :count="latest.agent?.keys.length">
      <template v-if="latest.agent">
        <div v-if="latest.agent.keys.length > FEW_KEYS || query" class="line">
          <SearchField v-model="query" label="Find a key" />
        </div>
        <KeyRow
          v-for="key in keys.rows"
          :key="`${latest.agent.id} ${key.name}`"
          :entry="key"
          :entities="entities"
        />
        <p v-if="keys.hidden > 0" class="line muted">{{ keys.hidden }} more. Type to find them.</p>
        <p v-if="latest.agent.keys.length === 0" class="line muted">This tree has no keys.</p>
      </template>
      <EmptyState v-else
        >During play, the watched agent’s keys can be read and changed here.</EmptyState
      >
    </PanelSection>

    <template v-if="latest.agent">
      <PanelSection v-if="latest.agent.timestamps.length > 0" title="Timestamps">
        <p v-for="timestamp in latest.agent.timestamps" :key="timestamp.name" class="line">
          <span class="grow mono truncate">{{ timestamp.name }}</span>
          <span class="muted">{{ ageText(timestamp) }}</span>
        </p>
      </PanelSection>
      <PanelSection title="Send an event">
        <div class="line events">
          <AppButton
            v-for="event in latest.agent.events"
            :key="event"
            :icon="Send"
            :aria-label="`Send ${event}`"
            @click="debug.send({ type: 'send', event })"
          >
            {{ event }}
          </AppButton>
          <AppButton @click="sendOther">By name…</AppButton>
        </div>
      </PanelSection>
      <PanelSection title="Force a result">
        <div v-for="({ node, title }, index) in latest.agent.tasks" :key="index" class="line">
          <button class="link grow truncate" @click="focus.select(node)">{{ title }}</button>
          <IconButton
            class="succeed"
            :icon="Check"
            :label="`Make ${title} succeed`"
            @click="force(node, 'success')"
          />
          <IconButton
            class="fail"
            :icon="X"
            :label="`Make ${title} fail`"
            @click="force(node, 'failure')"
          />
        </div>
        <p v-if="latest.agent.tasks.length === 0" class="line muted">No task is running.</p>
      </PanelSection>
    </template>
  </section>
</template>

<style scoped>
.live-blackboard {
  padding-bottom: 8px;
}
.line {
  display: flex;
  align-items: center;
  gap: 4px;
  min-height: var(--control-height);
  padding: 0 8px 2px 12px;
  font-variant-numeric: tabular-nums;
}
.events {
  flex-wrap: wrap;
}
.grow {
  flex: 1;
  text-align: left;
}
button.grow {
  height: 24px;
}
.succeed {
  color: var(--status-success);
}
.fail {
  color: var(--status-failure);
}
</style>
