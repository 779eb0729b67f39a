<script setup lang="ts">
import { Ellipsis, Spline } from '@lucide/vue';
import { computed, useTemplateRef } from 'vue';
import type { KeyDeclaration } from '../../../runtime/document/key-set';
import { firstFall, type Curve, type Factor } from '../../../runtime/document/scores';
import { outputOf } from '../../../runtime/nodes/scores';
import { patched } from '../../../runtime/project/edit/rewrite';
import IconButton from '../../ui/IconButton.vue';
import { showMenu, type MenuEntry } from '../../ui/menu';
import type { Vocabulary } from '../expression/assist';
import ExpressionField from '../expression/ExpressionField.vue';
import { orderEntries } from '../order-menu';
import { figure, mirrored, SHAPES, spanAround, spanOf, stretched, type Span } from './curve';
import CurveEditor from './CurveEditor.vue';
import ScoreBar from './ScoreBar.vue';
import { shapeIcon } from './shape-icon';

const props = defineProps<{
  factor: Factor;
  at: number;
  count: number;
  vocabulary: Vocabulary;
  /** Given during play. It has no `input` where this factor was not worked out. */
  live?: { readonly input: number | undefined; readonly others: readonly number[] };
  error?: string;
  /** Hides the curve, so that the bars of all the factors fit together. */
  folded?: boolean;
  readonly?: boolean;
}>();
const emit = defineEmits<{
  change: [factor: Factor, label: string];
  move: [by: number];
  remove: [];
}>();

const field = useTemplateRef('field');
const curve = computed(() => (props.factor.curve?.length ? props.factor.curve : undefined));
/** Only a file written by hand has points out of order. */
const isSound = computed(() => curve.value !== undefined && firstFall(curve.value) < 0);
const input = computed(() => props.live?.input);
const output = computed(() => outputOf(curve.value, input.value ?? 0));
const most = computed(() => (curve.value ?? []).reduce((top, [, y]) => Math.max(top, y), 1));

function setCurve(next: Curve | undefined, label = 'Change curve') {
  emit('change', patched(props.factor, { curve: next }), label);
}

/** The range of a new curve: its key's own, or one with room for the inputs that have been seen. */
function likelySpan(): Span {
  const { expression } = props.factor;
  const key: Partial<KeyDeclaration> | undefined = props.vocabulary.keys.find(
    ({ name }) => name === expression,
  );
  const { min = 0, max = min } = key ?? {};
  if (max > min) return [min, max];
  const seen = [input.value, key?.value, ...(props.live?.others ?? [])].filter(Number.isFinite);
  const guess = /^distance\b/.test(expression) ? 20 : 1;
  return spanAround(Math.max(guess, ...(seen as number[])));
}

function shapeEntries(): MenuEntry[] {
  return Object.entries(SHAPES).map(([label, shape]) => ({
    label,
    icon: shapeIcon(shape),
    run: () => setCurve(stretched(shape, isSound.value ? spanOf(curve.value!) : likelySpan())),
  }));
}

function openMenu(event: Event) {
  const points = curve.value;
  const ofCurve: MenuEntry[] = points
    ? [
        { label: 'Shape', items: shapeEntries() },
        { label: 'Mirror the curve', run: () => setCurve(mirrored(points), 'Mirror curve') },
        { label: 'Remove the curve', run: () => setCurve(undefined, 'Remove curve') },
        'separator',
      ]
    : [];
  showMenu(event, [
    ...ofCurve,
    ...(props.at < props.count
      ? orderEntries(props.at, props.count, (by) => emit('move', by))
      : []),
    { label: 'Delete factor', run: () => emit('remove') },
  ]);
}

defineExpose({ focus: () => field.value?.focus() });
</script>

<template>
  <div class="card" role="group" :aria-label="`Factor ${at + 1}`">
    <code v-if="readonly" class="source">{{ factor.expression }}</code>
    <div v-else class="line">
      <ExpressionField
        ref="field"
        :model-value="factor.expression"
        label="Expression"
        :placeholder="vocabulary.item ? 'Like distance(self, item)' : 'Like ammo'"
        :vocabulary="vocabulary"
        wanted="double"
        :error="isSound || !curve ? error : undefined"
        @update:model-value="emit('change', { ...factor, expression: $event }, 'Change factor')"
      />
      <IconButton
        v-if="!curve && factor.expression !== ''"
        :icon="Spline"
        label="Add a curve"
        aria-haspopup="menu"
        @click="showMenu($event, shapeEntries())"
      />
      <IconButton :icon="Ellipsis" label="More" aria-haspopup="menu" @click="openMenu" />
    </div>
    <div v-if="live" class="reading" role="note" aria-label="Reading">
      <template v-if="input !== undefined">
        <span class="input">{{ figure(input) }}</span>
        <span class="muted" aria-hidden="true">→</span>
        <span class="visually-hidden"> gives </span>
        <ScoreBar :value="output" :most="most" lit />
        <span class="output">{{ figure(output) }}</span>
      </template>
      <span v-else class="unknown">Not worked out at the last scoring</span>
    </div>
    <CurveEditor
      v-if="isSound && !folded"
      :curve="curve!"
      :input="input"
      :others="live?.others"
      :readonly="readonly"
      @change="setCurve"
    />
    <p v-else-if="curve && !isSound" class="field-error">
      {{ error ?? 'The points of this curve are out of order.' }}
    </p>
  </div>
</template>

<style scoped>
.source {
  padding: 2px;
  overflow-wrap: anywhere;
}
.reading {
  position: relative;
  display: grid;
  grid-template-columns: minmax(32px, auto) auto minmax(0, 1fr) 32px;
  align-items: center;
  gap: 5px;
  height: 20px;
  padding: 0 2px 0 8px;
  font-size: var(--text-small);
  font-variant-numeric: tabular-nums;
}
.input {
  color: var(--status-running);
  font-weight: 500;
}
.output {
  font-weight: 600;
  text-align: right;
}
.unknown {
  grid-column: 1 / -1;
  color: var(--text-faint);
}
</style>
