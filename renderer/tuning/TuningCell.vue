<script setup lang="ts">
import { Undo2 } from '@lucide/vue';
import { computed, onBeforeUnmount } from 'vue';
import { isTimes, type Declaring } from '../../runtime/document/key-set';
import type { SeenKey } from '../../runtime/document/seen';
import { fitsType, formatValue, isNumberType } from '../../runtime/expression/values';
import { stepNumber } from '../../runtime/project/keys/value-text';
import { boundsOf } from '../forms/key-types';
import { useTreeEditing } from '../forms/tree-editing';
import ValueField from '../forms/ValueField.vue';
import { useDocuments } from '../shell/documents';
import type { Gesture } from '../shell/documents/history';
import IconButton from '../ui/IconButton.vue';
import TextField from '../ui/TextField.vue';
import { useTuning } from './store';
import { parseCell, sliderOf, slidTo, type Cell } from './table';

const props = defineProps<{
  seen: SeenKey;
  cell: Cell;
  label: string;
  /** Writes a value, a factor or nothing to the cell's file. */
  change: (document: Declaring, given: unknown) => Declaring;
  inPreset?: boolean;
}>();

const FACTOR_STEP = 0.05;

const [editing, tuning, documents] = [useTreeEditing(), useTuning(), useDocuments()];
const isNumber = computed(() => isNumberType(props.seen.type));
const slider = computed(() => (isNumber.value ? sliderOf(props.seen) : undefined));
const isOverride = computed(() =>
  props.inPreset ? props.cell.given !== undefined : props.seen.valueFrom !== undefined,
);
const shown = computed(() =>
  props.cell.given === undefined ? props.cell.after : props.cell.given,
);
const isUnfit = computed(() => {
  const { given } = props.cell;
  return isTimes(given) ? !isNumber.value : given !== undefined && !fitsType(given, props.seen);
});
const text = computed(() => {
  const { value } = shown;
  if (value === undefined) return '';
  if (isTimes(value)) return `×${value.times}`;
  return fitsType(value, props.seen) ? formatValue(value, props.seen) : JSON.stringify(value);
});
/** What a factor comes to. */
const product = computed(() => {
  const { given, after } = props.cell;
  if (!isTimes(given) || isUnfit.value) return undefined;
  return after === undefined ? '= unset' : `= ${formatValue(after, props.seen)}`;
});
const hint = computed(() =>
  [
    isUnfit.value && 'This value does not fit the key.',
    props.inPreset && isNumber.value && 'A number, or a factor like x0.7.',
    props.cell.file !== editing.path && `Kept in ${props.cell.file}.`,
  ]
    .filter(Boolean)
    .join(' '),
);

function give(given: unknown) {
  tuning.edit(props.cell.file, `Change ${props.label}`, (it) => props.change(it, given));
}

const parse = (typed: string) => parseCell(typed, props.seen, props.inPreset);
const take = (typed: string) => give(typed.trim() ? parse(typed).value : undefined);

function nudge(event: KeyboardEvent, direction: number) {
  const { value } = parse((event.target as HTMLInputElement).value || '0');
  const by = direction * (event.shiftKey ? 10 : 1);
  if (isTimes(value)) give({ times: stepNumber(value.times, by * FACTOR_STEP, { min: 0 }) });
  else if (value !== undefined)
    give(stepNumber(value, by * (slider.value?.step ?? 1), boundsOf(props.seen)));
}

/** A drag reaches the document, and so the run, as it goes, and is one step to undo. */
let drag: { gesture: Gesture<Declaring>; file: string; before: unknown } | undefined;

function slide(event: Event) {
  const { file } = props.cell;
  const given = slidTo(props.cell, (event.target as HTMLInputElement).valueAsNumber);
  if (!drag?.gesture.isOpen) {
    const gesture = documents.begin<Declaring>(file, `Change ${props.label}`);
    drag = { gesture, file, before: documents.documentAt(file) };
  }
  drag.gesture.update((it) => props.change(it, given));
}

function release() {
  if (!drag?.gesture.isOpen) return;
  drag.gesture.commit();
  if (documents.documentAt(drag.file) !== drag.before) tuning.noteStep(drag.file);
}
onBeforeUnmount(release);
</script>

<template>
  <td :class="{ override: isOverride, inherits: inPreset && !isOverride, unfit: isUnfit }">
    <div class="cell" :class="{ slides: slider, reserves: inPreset }" :title="hint || undefined">
      <TextField
        v-if="isNumber"
        :model-value="text"
        :label="label"
        :unit="slider ? undefined : product"
        placeholder="unset"
        :validate="(typed) => (typed.trim() ? parse(typed).fault : undefined)"
        @update:model-value="take"
        @keydown.up.prevent="nudge($event, 1)"
        @keydown.down.prevent="nudge($event, -1)"
      />
      <ValueField
        v-else
        :model-value="shown"
        :type="seen"
        :label="label"
        :trees="editing.treePaths"
        :optional="!inPreset && !isOverride"
        placeholder="unset"
        compact
        @update:model-value="give"
        @clear="give(undefined)"
      />
      <input
        v-if="slider"
        type="range"
        v-bind="slider"
        :value="cell.after ?? slider.min"
        :aria-label="`Slide ${label}`"
        :style="{
          '--share': (Number(cell.after ?? slider.min) - slider.min) / (slider.max - slider.min),
        }"
        @input="slide"
        @change="release"
        @pointerup="release"
        @blur="release"
      />
      <span v-if="slider && product" class="product">{{ product }}</span>
      <IconButton
        v-if="isOverride"
        :icon="Undo2"
        :label="`Reset ${label}`"
        @click="give(undefined)"
      />
    </div>
  </td>
</template>

<style scoped>
td {
  padding: 1px 2px;
  vertical-align: top;
}
.override {
  background: var(--accent-soft);
  box-shadow: inset 2px 0 var(--accent);
}
.unfit {
  background: var(--error-soft);
  box-shadow: inset 2px 0 var(--error);
}
.cell {
  container-type: inline-size;
  position: relative;
  display: flex;
  align-items: flex-start;
  font-variant-numeric: tabular-nums;
}
.cell > .icon-button {
  margin-top: 1px;
  color: var(--accent);
}
.cell :deep(.control) {
  padding-inline: 5px;
}
.cell :deep(.control:not(:hover, :focus-within, [aria-invalid='true'])) {
  border-color: transparent;
  background: none;
}
.cell:not(:hover, :focus-within) :deep(select::picker-icon) {
  visibility: hidden;
}
.cell:not(:hover, :focus-within) :deep(:is(.trigger, .opener)) {
  opacity: 0;
}
.cell :deep(.field-error) {
  width: 100cqw;
}
.inherits :deep(.control:not(:focus)) {
  color: var(--text-faint);
}
.override :deep(.control) {
  font-weight: 600;
}
.product {
  position: absolute;
  top: -1px;
  right: 26px;
  color: var(--text-muted);
  font-size: var(--text-tiny);
  line-height: 11px;
  pointer-events: none;
}
.slides > .text-field {
  flex: 0 0 54px;
}
input[type='range']:has(+ .product) {
  padding-top: 6px;
}
input[type='range'] {
  --fill: var(--link-line);
  --track: var(--border);
  flex: 1;
  min-width: 0;
  height: var(--control-height);
  margin: 0 6px 0 2px;
  appearance: none;
  background: none;
}
/* The reset button comes with the first move of a drag, and must not shorten the track under it. */
.reserves > input[type='range'] {
  flex: 0 0 calc(100cqw - 54px - 24px - 2px);
  margin-right: 0;
}
.inherits input[type='range']:not(:hover, :focus) {
  --fill: var(--border-strong);
}
.override input[type='range'],
input[type='range']:is(:hover, :focus) {
  --fill: var(--accent);
}
.override input[type='range'] {
  --track: color-mix(in srgb, var(--accent) 30%, transparent);
}
input::-webkit-slider-runnable-track {
  height: 3px;
  border-radius: 2px;
  background: linear-gradient(90deg, var(--fill) calc(var(--share) * 100%), var(--track) 0);
}
input::-webkit-slider-thumb {
  width: 10px;
  height: 10px;
  margin-top: -3.5px;
  border-radius: 50%;
  appearance: none;
  background: var(--fill);
}
</style>
