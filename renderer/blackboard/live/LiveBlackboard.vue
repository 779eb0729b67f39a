<script setup lang="ts">
import { Check, Send, SlidersHorizontal, Timer, Users, X } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { KeyView, NodeRef, TimestampView } from '../../../runtime/debug/protocol';
import type { RunAccess } from '../../debug-client/run-access';
import AppButton from '../../ui/AppButton.vue';
import { askText } from '../../ui/ask';
import EmptyState from '../../ui/EmptyState.vue';
import IconButton from '../../ui/IconButton.vue';
import PanelSection from '../../ui/PanelSection.vue';
import SearchField from '../../ui/SearchField.vue';
import { toast } from '../../ui/toasts';
import BandHeading from '../BandHeading.vue';
import LiveKeyRow from './LiveKeyRow.vue';

/** The watched agent's keys, in either window. Each new `askedFor` gives that key the focus. */
const { run, askedFor } = defineProps<{ run: RunAccess; askedFor?: { readonly name: string } }>();

/** With more keys than this there is a filter. Fields are made for no more than `MOST_KEYS`. */
const FEW_KEYS = 12;
const MOST_KEYS = 100;
const MOST_AGENTS = 30;
/** A name of this many characters fits a column as wide as the values'. */
const USUAL_NAME = 12;

const { latest } = run;
const query = ref('');

// The two reports come at different rates, so for a moment they may be of different agents.
const starts = computed(
  () => (latest.starts?.entity === latest.agent?.id && latest.starts) || undefined,
);
// A game has no such report, and tells the same of each agent in its list.
const listed = computed(
  () => starts.value ?? latest.roster?.find(({ id }) => id === latest.agent?.id),
);
const startsByName = computed(() => new Map(starts.value?.keys.map((key) => [key.name, key])));
// Groups hold meanwhile, or the rows would be made anew and drop the focus.
const groups = computed(() => new Map(latest.starts?.keys.map((key) => [key.name, key.group])));

const keys = computed(() => {
  const wanted = query.value.trim().toLowerCase();
  const all = latest.agent?.keys ?? [];
  const groupOf = ({ name }: KeyView) => groups.value.get(name) ?? '';
  const matches = all.filter((key) =>
    `${key.name}\n${groupOf(key)}`.toLowerCase().includes(wanted),
  );
  const shown = new Set(matches.slice(0, MOST_KEYS));
  const rows = all.filter((key) => shown.has(key) || key.name === askedFor?.name);
  const bands = [...Map.groupBy(rows, groupOf)].sort(([a], [b]) => Number(!b) - Number(!a));
  return { bands, hidden: matches.length - shown.size };
});

/** Long names take room from the values, and from the tags where each says only "tree". */
const columns = computed(() => {
  const lengths = (latest.agent?.keys ?? []).map(({ name, ownName = name }) => ownName.length);
  const longest = lengths.reduce((most, each) => Math.max(most, each), USUAL_NAME);
  const isPlain = latest.starts?.keys.every(({ sources }) => sources.at(-1)!.from === 'tree');
  return {
    '--name-share': `${Math.min(2.4, (longest / USUAL_NAME) ** 2)}fr`,
    '--start-width': isPlain ? '34px' : latest.starts ? '56px' : '0px',
  };
});

// By way of text, so that the lists stay the same while their entries do.
const named = computed(() => JSON.stringify(latest.agent?.entities ?? []));
const entities = computed(() => {
  const agents = (latest.roster ?? [])
    .slice(0, MOST_AGENTS)
    .map(({ id, entity = id, name }) => [entity, name] as const);
  const all = new Map([...(JSON.parse(named.value) as [number, string][]), ...agents]);
  return [...all].map(([value, label]) => ({ value, label }));
});

function ageText({ age }: TimestampView): string {
  return typeof age === 'number' ? `${age.toFixed(2)} s ago` : age === 'never' ? 'never set' : age;
}

function force(node: NodeRef, result: 'success' | 'failure') {
  run.send({ type: 'force', node, result });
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
  if (event) run.send({ type: 'send', event });
}
</script>

<template>
  <div class="live-blackboard" :style="columns">
    <PanelSection title="Blackboard" class="keys" :count="latest.agent?.keys.length">
      <template #actions><slot name="actions" /></template>
      <template v-if="latest.agent">
        <p class="line agent" role="group" aria-label="Watched agent">
          <span class="who truncate">{{ latest.agent.name }}</span>
          <span v-if="latest.agent.pace" class="chip" title="When the game gives it a turn">
            <Timer :size="12" role="img" aria-label="Turns" />
            <span class="truncate">{{ latest.agent.pace }}</span>
          </span>
          <span v-if="listed?.squad" class="chip" title="Its squad">
            <Users :size="12" role="img" aria-label="Squad" />
            <span class="truncate">{{ listed.squad }}</span>
          </span>
          <span
            v-for="(preset, at) in listed?.presets"
            :key="at"
            class="chip preset"
            title="A preset"
          >
            <SlidersHorizontal :size="12" role="img" aria-label="Preset" />
            <span class="truncate">{{ preset }}</span>
          </span>
        </p>
        <div v-if="latest.agent.keys.length > FEW_KEYS || query" class="line">
          <SearchField v-model="query" label="Find a key" />
        </div>
        <template v-for="[group, rows] in keys.bands" :key="group">
          <BandHeading v-if="group" :group="group" />
          <LiveKeyRow
            v-for="key in rows"
            :key="`${latest.agent.id} ${key.name}`"
            :run="run"
            :entry="key"
            :start="startsByName.get(key.name)"
            :entities="entities"
            :request="askedFor?.name === key.name ? askedFor : undefined"
          />
        </template>
        <p v-if="keys.hidden > 0" class="line muted">{{ keys.hidden }} more. Type to find them.</p>
        <p v-if="latest.agent.keys.length === 0" class="line muted">This tree has no keys.</p>
        <p v-else-if="keys.bands.length === 0" class="line muted">No key has that in its name.</p>
      </template>
      <EmptyState v-else-if="latest.agent === null">
        No agent is being watched. Choose one to read and change its keys.
      </EmptyState>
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
      <PanelSection v-if="run.takesEdits" title="Send an event">
        <div class="line events">
          <AppButton
            v-for="event in latest.agent.events"
            :key="event"
            :icon="Send"
            :aria-label="`Send ${event}`"
            @click="run.send({ type: 'send', event })"
          >
            {{ event }}
          </AppButton>
          <AppButton @click="sendOther">By name…</AppButton>
        </div>
      </PanelSection>
      <PanelSection v-if="run.takesEdits" title="Force a result">
        <div v-for="({ node, title }, index) in latest.agent.tasks" :key="index" class="line">
          <button class="link grow truncate" @click="run.showNode(node)">{{ title }}</button>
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
  </div>
</template>

<style scoped>
.live-blackboard {
  flex: none;
  padding-bottom: 8px;
}
.keys > :deep(.heading) {
  position: sticky;
  top: 0;
  z-index: 1;
  background: var(--bg-panel);
}
.keys :deep(:is(input, select, button)) {
  scroll-margin-top: var(--header-height);
}
.line.agent {
  flex-wrap: wrap;
  min-height: 0;
  padding-bottom: 6px;
}
.who {
  margin-right: 4px;
  font-weight: 600;
}
.chip {
  display: flex;
  align-items: center;
  gap: 4px;
  min-width: 0;
  padding: 0 6px;
  border-radius: 4px;
  background: var(--bg-pressed);
  font-size: var(--text-tiny);
  line-height: 18px;
}
.chip.preset {
  background: var(--accent-soft);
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
