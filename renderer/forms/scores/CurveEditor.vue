<script setup lang="ts">
import { ArrowRight, X } from '@lucide/vue';
import { computed, ref, useTemplateRef } from 'vue';
import type { Curve } from '../../../runtime/document/scores';
import IconButton from '../../ui/IconButton.vue';
import NumberField from '../../ui/NumberField.vue';
import { fitsAt, frameOf, stretched } from './curve';
import CurvePlot from './CurvePlot.vue';

/** A plot, and under it the ends of its range, with the selected point's numbers between them. */
const props = defineProps<{
  curve: Curve;
  input?: number;
  others?: readonly number[];
  readonly?: boolean;
}>();
const emit = defineEmits<{ change: [curve: Curve] }>();

const plot = useTemplateRef('plot');
const exact = useTemplateRef('exact');
const selected = ref<number>();
const frame = computed(() => frameOf(props.curve));
const point = computed(() => (props.readonly ? undefined : props.curve[selected.value ?? -1]));

function onFocusOut({ currentTarget, relatedTarget }: FocusEvent) {
  const isInside = (currentTarget as Element).contains(relatedTarget as Node | null);
  // A field commits before this, while the point is still selected.
  if (!isInside) selected.value = undefined;
}

function put(axis: 0 | 1, value: number) {
  if (!point.value) return;
  const [x, y] = point.value;
  emit('change', props.curve.with(selected.value!, axis === 0 ? [value, y] : [x, value]));
}

const inOrder = (x: number) =>
  fitsAt(props.curve, selected.value ?? 0, x) ? undefined : 'Keep it between its neighbours.';
const rising = (from: number, to: number) => (from < to ? undefined : 'The range must rise.');
</script>

<template>
  <div @focusout="onFocusOut">
    <CurvePlot
      ref="plot"
      v-bind="props"
      v-model:selected="selected"
      @change="emit('change', $event)"
      @type="exact?.querySelector('input')?.select()"
    />
    <div class="under">
      <div class="end">
        <NumberField
          :model-value="frame.from"
          label="Curve from"
          title="Where the curve starts. Changing it stretches the curve."
          :readonly="readonly"
          :validate="(from) => rising(from, frame.to)"
          @update:model-value="emit('change', stretched(curve, [$event, frame.to]))"
        />
      </div>
      <div v-if="point" ref="exact" class="exact" @keydown.esc.stop="plot?.focusPoint(selected!)">
        <NumberField
          :model-value="point[0]"
          label="Input of the point"
          :step="frame.stepX"
          :validate="inOrder"
          @update:model-value="put(0, $event)"
        />
        <ArrowRight :size="12" aria-hidden="true" />
        <NumberField
          :model-value="point[1]"
          label="Score of the point"
          :range="{ min: 0 }"
          :step="frame.stepY"
          @update:model-value="put(1, $event)"
        />
        <IconButton
          :icon="X"
          label="Remove the point"
          :disabled="curve.length <= 2"
          @click="plot?.remove(selected!)"
        />
      </div>
      <div class="end">
        <NumberField
          :model-value="frame.to"
          label="Curve to"
          title="Where the curve ends. Changing it stretches the curve."
          :readonly="readonly"
          :validate="(to) => rising(frame.from, to)"
          @update:model-value="emit('change', stretched(curve, [frame.from, $event]))"
        />
      </div>
    </div>
  </div>
</template>

<style scoped>
.under {
  --control-height: 24px;
  position: relative;
  display: flex;
  justify-content: space-between;
  gap: 4px;
  margin-top: 3px;
  font-size: var(--text-small);
  font-variant-numeric: tabular-nums;

  :deep(.control) {
    padding-inline: 3px;
    text-align: center;
  }
  /* The fields are too narrow for a message, so it takes a line under them all. */
  &:has(.field-error) {
    padding-bottom: 20px;
  }
  :deep(.text-field) {
    position: static;
  }
  :deep(.field-error) {
    position: absolute;
    inset: auto 0 0;
    white-space: nowrap;
  }
}
.exact {
  display: flex;
  flex: 0 1 150px;
  align-items: center;
  gap: 2px;
  min-width: 0;
}
.exact > .lucide {
  color: var(--text-muted);
}
.end {
  flex: 0 0 46px;
  min-width: 0;

  /* It reads as a label of the axis until it is pointed at. */
  :deep(.control:not(:hover, :focus, [aria-invalid='true'])) {
    border-color: transparent;
    background: none;
    color: var(--text-muted);
  }
}
</style>
