<script setup lang="ts">
import { CircleDot, Ellipsis, Pin } from '@lucide/vue';
import { computed, shallowRef, useTemplateRef, watch } from 'vue';
import { shortNumber } from '../../../runtime/debug/explain/words';
import type { KeyStart } from '../../../runtime/debug/play/starts';
import type { KeyView } from '../../../runtime/debug/protocol';
import { isVectorType, typeLabel, type Value } from '../../../runtime/expression/values';
import { formatValue } from '../../../runtime/project/keys/value-text';
import { hasBreakpoint, toggled } from '../../debug-client/breakpoints';
import { usePins } from '../../debug-client/pins';
import type { RunAccess } from '../../debug-client/run-access';
import ValueField from '../../forms/ValueField.vue';
import IconButton from '../../ui/IconButton.vue';
import { showMenu } from '../../ui/menu';
import type { Option } from '../../ui/option';
import { toast } from '../../ui/toasts';
import SquadMark from '../SquadMark.vue';
import { startTag, startWords } from './start-words';

/** A change is lit for this many seconds of the run. */
const FRESH = 0.5;
/** A vec2 of up to this many characters fits the column of the other values. */
const SHORT_VECTOR = 6;

const props = defineProps<{
  run: RunAccess;
  entry: KeyView;
  start: KeyStart | undefined;
  entities: readonly Option<number>[];
  /** Each new one gives this key's field the focus. */
  request: object | undefined;
}>();
const { latest } = props.run;
const pins = usePins();
const trees = computed(() => Object.keys(latest.trees ?? {}));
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
// A vec3 keeps its second line whatever it holds, or the rows under it would jump during play.
const isWide = computed(() => {
  const { type } = props.entry;
  const isLong = [value.value].flat().join(', ').length > SHORT_VECTOR;
  return type === 'vec3' || (type === 'vec2' && isLong);
});
/** The value as text, which is shown where it cannot be edited. */
const text = computed(() => {
  const { entry, entities } = props;
  const nameOf = (entity: unknown) => entities.find((it) => it.value === entity)?.label ?? 'none';
  if (value.value === undefined) return 'unset';
  if ((entry.item ?? entry.type) !== 'entity') return formatValue(value.value, entry);
  return [value.value].flat().map(nameOf).join(', ');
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
const breaks = computed(() => hasBreakpoint(props.run.breakpoints, spot.value));
const help = computed(() => {
  const { entry, start } = props;
  return `${entry.name} (${typeLabel(entry)})${start?.comment ? `: ${start.comment}` : ''}`;
});

function set(next?: Value) {
  held.value = undefined;
  sent.value = { value: next };
  props.run.send({ type: 'set', key: props.entry.name, value: next });
}

async function keep(name: string, exact: Value) {
  // A float key holds 0.3 as 0.30000001192, which is not what was typed.
  const short = (item: unknown) => Number((item as number).toPrecision(7));
  const isFloat = (props.entry.item ?? props.entry.type) === 'float';
  const typed = !isFloat ? exact : Array.isArray(exact) ? exact.map(short) : short(exact);
  const outcome = await props.run.keepValue(name, typed);
  if (!outcome) return;
  if ('refusal' in outcome) return toast(outcome.refusal, { tone: 'error' });
  toast(outcome.done, { action: { label: 'Show', run: () => props.run.showFile(outcome.path) } });
}

/** The menu is about the value as it is now, though play goes on under it. */
function openMenu(event: Event) {
  const { name, ownName, type, item, value: exact } = { ...props.entry, ...sent.value };
  const isKeepable = ownName === undefined && (item ?? type) !== 'entity' && !props.run.isSaved;
  const source = props.start?.sources.at(-1);
  showMenu(event, [
    { label: 'Unset', disabled: exact === undefined, run: () => set() },
    {
      label: 'Give to all agents',
      run: () => props.run.send({ type: 'set', key: name, value: exact, all: true }),
    },
    {
      label: 'Keep as the starting value',
      disabled: !isKeepable || exact === undefined,
      run: () => keep(name, exact!),
    },
    {
      label: 'Open the file that it starts from',
      disabled: !source || props.run.isSaved,
      run: () => props.run.showFile(source!.from === 'scene' ? undefined : source!.file),
    },
  ]);
}

watch(
  [() => props.request, row],
  ([request]) => request && row.value?.querySelector<HTMLElement>('input, select')?.focus(),
  { flush: 'post' },
);
</script>

<template>
  <div
    ref="row"
    class="key-row"
    :class="[{ fresh }, isWide && entry.type]"
    role="group"
    :aria-label="`key ${entry.name}`"
  >
    <IconButton
      class="break"
      :icon="CircleDot"
      :label="`Break when ${entry.name} changes`"
      :aria-pressed="breaks"
      @click="run.setBreakpoints(toggled(run.breakpoints, spot))"
    />
    <div class="label">
      <span class="name mono truncate" :title="help"
        >{{ title.name }} <span class="call">{{ title.call }}</span></span
      >
      <SquadMark v-if="entry.squad" />
      <IconButton
        class="pin"
        :icon="Pin"
        :label="`Pin ${entry.name}`"
        :aria-pressed="pins.has(entry.name)"
        @click="pins.toggle(entry.name)"
      />
    </div>
    <div v-if="!run.takesEdits" class="value fixed" :class="{ muted: value === undefined }">
      <span class="truncate" :title="text">{{ text }}</span>
    </div>
    <div
      v-else
      class="value"
      :title="
        entry.type === 'entity' || entry.value === undefined
          ? undefined
          : formatValue(entry.value, entry)
      "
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
    <span
      v-if="start"
      class="start truncate"
      :class="start.sources.at(-1)!.from"
      role="note"
      :title="startWords(start.sources, entry)"
      >{{ startTag(start.sources) }}</span
    >
    <IconButton
      v-if="run.takesEdits"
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
  grid-template-columns:
    24px minmax(0, var(--name-share)) minmax(0, 1fr) var(--start-width, 0)
    24px;
  align-items: start;
  padding: 0 2px;
  transition: background 0.5s;
}
/* A vector is no use without its last number. Two take room from the name, and three a line of their own. */
.vec2 {
  grid-template-columns:
    24px minmax(0, var(--name-share)) minmax(116px, 1fr) var(--start-width, 0)
    24px;
}
.vec3 .label {
  grid-column: 2 / 4;
}
.vec3 .value {
  grid-area: 2 / 2 / auto / -2;
  margin-left: 10px;
}
.key-row .icon-button {
  margin-top: 1px;
}
.fresh {
  background: var(--status-active-soft);
  transition: none;
}
.label {
  display: flex;
}
.name {
  line-height: var(--control-height);
}
.call {
  color: var(--text-faint);
  font-family: var(--font);
  font-size: var(--text-tiny);
}
.fixed {
  min-height: var(--control-height);
  align-items: center;
  padding: 0 5px;
}
.value {
  display: flex;
  font-variant-numeric: tabular-nums;
}
.value :deep(.control) {
  padding-inline: 4px;
}
/* A list of boxes would be loud, so a control shows its box only when it is about to be used. */
.key-row:not(:hover) .value :deep(.control:not(:focus-within, [aria-invalid='true'])) {
  border-color: transparent;
  background: none;
}
.key-row:not(:hover, :focus-within) :deep(select::picker-icon) {
  display: none;
}
.key-row:not(:hover, :focus-within) .value :deep(:is(.trigger, .icon-button)) {
  opacity: 0;
}
.start {
  justify-self: end;
  max-width: calc(100% - 3px);
  margin-top: 4px;
  padding: 0 4px;
  border-radius: 4px;
  color: var(--text-faint);
  font-size: var(--text-tiny);
  line-height: 18px;
}
.start.preset {
  background: var(--accent-soft);
  color: var(--text);
}
.start.scene {
  background: var(--bg-pressed);
  color: var(--text);
}
.pin {
  margin-left: auto;
}
.more {
  grid-column: -2;
}
.key-row:not(:hover, :focus-within) :is(.more, [aria-pressed='false']) {
  opacity: 0;
}
/* The name has its room until then. */
.key-row:not(:hover, :focus-within) .pin[aria-pressed='false'] {
  width: 0;
  overflow: hidden;
}
.key-row .icon-button[aria-pressed='true'] {
  background: none;
}
.pin[aria-pressed='true'] :deep(svg) {
  fill: currentColor;
}
.key-row .break[aria-pressed='true'] {
  color: var(--status-failure);
}
</style>
