<script setup lang="ts">
import { CircleDot, Ellipsis, Eraser } from '@lucide/vue';
import { computed, shallowRef, useTemplateRef, watch } from 'vue';
import { shortNumber } from '../../runtime/debug/explain/words';
import type { KeyView } from '../../runtime/debug/protocol';
import { isVectorType, typeLabel, type Value } from '../../runtime/expression/values';
import SquadMark from '../blackboard/SquadMark.vue';
import { hasBreakpoint, toggled } from '../debug-client/breakpoints';
import ValueField from '../forms/ValueField.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import type { Option } from '../ui/option';
import { toast } from '../ui/toasts';
import { useFocus } from './focus';
import { useDebugger } from './store';

/** A change is lit for this many seconds of the run. */
const FRESH = 0.5;

const props = defineProps<{ entry: KeyView; entities: readonly Option<number>[] }>();
const debug = useDebugger();
const focus = useFocus();
const latest = debug.latest();
const trees = computed(() => Object.keys(debug.trees));
const row = useTemplateRef('row');

/** The value holds still while it is being edited, or the next report would wipe what is typed. */
const held = shallowRef<{ value: Value | undefined }>();
/** What was just entered counts as the key's value until a report tells of a change. */
const sent = shallowRef<{ value: Value | undefined }>();
watch(
  () => JSON.stringify([props.entry.value, props.entry.changed]),
  () => (sent.value = undefined),
);
const value = computed(() => {
  const { type, item, value: exact } = { ...props.entry, ...sent.value, ...held.value };
  // A list is written back whole, so rounding would change the items that were not edited.
  if (type === 'int' || type === 'entity' || item) return exact;
  const short = (number: number) => Number(shortNumber(number));
  if (typeof exact === 'number')
    return latest.status?.playing ? short(exact) : Number(exact.toPrecision(7));
  return isVectorType(type) ? (exact as number[] | undefined)?.map(short) : exact;
});
/** A subtree's private key is filed under the path of its call, which comes second here. */
const title = computed(() => {
  const { name, ownName } = props.entry;
  if (ownName === undefined) return { name, call: '' };
  return { name: ownName, call: name.slice(0, name.lastIndexOf(`/${ownName}`)) };
});
const fresh = computed(() => {
  const [{ changed }, { status }] = [props.entry, latest];
  return changed && status && status.time - changed.time < FRESH;
});
const spot = computed(() => ({ on: 'change', key: props.entry.name }) as const);
const breaks = computed(() => hasBreakpoint(debug.breakpoints, spot.value));

function set(next?: Value) {
  held.value = undefined;
  sent.value = { value: next };
  debug.send({ type: 'set', key: props.entry.name, value: next });
}

async function keep(name: string, exact: Value) {
  // A float key holds 0.3 as 0.30000001192, which is not what was typed.
  const short = (item: unknown) => Number((item as number).toPrecision(7));
  const isFloat = (props.entry.item ?? props.entry.type) === 'float';
  const typed = !isFloat ? exact : Array.isArray(exact) ? exact.map(short) : short(exact);
  const outcome = await debug.editor()?.keepValue(name, typed);
  if (!outcome) return;
  if ('refusal' in outcome) return toast(outcome.refusal, { tone: 'error' });
  toast(outcome.done, { action: { label: 'Show', run: () => focus.openInEditor(outcome.path) } });
}

/** The menu is about the value as it is now, though play goes on under it. */
function openMenu(event: Event) {
  const { name, ownName, type, item, value: exact } = { ...props.entry, ...sent.value };
  const isKeepable = ownName === undefined && (item ?? type) !== 'entity' && !debug.desk.savedAs;
  showMenu(event, [
    {
      label: 'Give to all agents',
      run: () => debug.send({ type: 'set', key: name, value: exact, all: true }),
    },
    {
      label: 'Keep as the starting value',
      disabled: !isKeepable || exact === undefined,
      run: () => keep(name, exact!),
    },
  ]);
}

const isAskedFor = computed(() => focus.key?.name === props.entry.name);
watch(
  () => focus.key,
  () => isAskedFor.value && row.value?.querySelector<HTMLElement>('input, select')?.focus(),
);
</script>

<template>
  <div ref="row" class="key-row" :class="{ fresh }" role="group" :aria-label="`key ${entry.name}`">
    <IconButton
      class="break"
      :icon="CircleDot"
      :label="`Break when ${entry.name} changes`"
      :aria-pressed="breaks"
      @click="debug.setBreakpoints(toggled(debug.breakpoints, spot))"
    />
    <div class="label">
      <span class="name mono truncate" :title="`${entry.name} (${typeLabel(entry)})`"
        >{{ title.name }} <span class="call">{{ title.call }}</span></span
      >
      <SquadMark v-if="entry.squad" />
    </div>
    <div
      class="value"
      :title="entry.type === 'entity' ? undefined : entry.value?.toString()"
      @input="held ??= { value: entry.value }"
      @focusout="held = undefined"
      @change="held = undefined"
      @keydown.esc.capture="held = undefined"
    >
      <ValueField
        :model-value="value"
        :type="entry"
        :trees="trees"
        :label="entry.name"
        :entities="entities"
        optional
        compact
        @update:model-value="set"
        @clear="set()"
      />
    </div>
    <IconButton
      class="unset"
      :icon="Eraser"
      :label="`Unset ${entry.name}`"
      :disabled="entry.value === undefined"
      @click="set()"
    />
    <IconButton
      class="more"
      :icon="Ellipsis"
      :label="`More for ${entry.name}`"
      aria-haspopup="menu"
      @click="openMenu"
    />
  </div>
</template>

<style scoped>
.key-row {
  display: grid;
  grid-template-columns: auto minmax(0, 4fr) minmax(0, 5fr) auto auto;
  align-items: start;
  gap: 2px;
  padding: 2px 4px;
  transition: background 0.5s;
}
.fresh {
  background: var(--status-active-soft);
  transition: none;
}
.label {
  display: flex;
  justify-content: space-between;
}
.name {
  padding-right: 6px;
  line-height: var(--control-height);
}
.call {
  color: var(--text-faint);
  font-family: var(--font);
  font-size: var(--text-tiny);
}
.value {
  display: flex;
  font-variant-numeric: tabular-nums;
}
.key-row:not(:hover, :focus-within) > :is(.unset, .more, .break[aria-pressed='false']) {
  opacity: 0;
}
.break[aria-pressed='true'] {
  background: none;
  color: var(--status-failure);
}
</style>
