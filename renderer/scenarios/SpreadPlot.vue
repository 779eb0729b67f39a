<script setup lang="ts">
import { computed } from 'vue';
import type { MeasureReport, Side } from '../../runtime/arena/scenarios/report';
import { amountWords, rangeOf } from '../../runtime/arena/scenarios/report-words';
import { openSeed } from './open-in-debugger';

/** A row for each side: a dot a seed, a band for the middle eight tenths, and a tick at the mean. */
const props = defineProps<{ measure: MeasureReport; sides: readonly Side[] }>();

const ROW = 26;
const AXIS = 14;
const MOST_DOTS = 300;
/** Its multiples spread evenly over the row's height, so that equal values do not hide each other. */
const GOLDEN = 0.618034;

const range = computed(() => rangeOf(props.measure));
const amount = (value: number) => amountWords(props.measure.type, value);
const share = (value: number) =>
  ((value - range.value[0]) / (range.value[1] - range.value[0])) * 100;

const rows = computed(() =>
  props.measure.sides.map(({ values, summary }, side) => {
    const { series } = props.sides[side]!;
    const dots = values.slice(0, MOST_DOTS).flatMap((value, index) => {
      const y = side * ROW + 6 + ((0.5 + index * GOLDEN) % 1) * (ROW - 12);
      return value === null ? [] : { value, y, seed: series.runs[index]!.seed };
    });
    return { series, summary, dots, top: side * ROW };
  }),
);
</script>

<template>
  <svg
    class="spread-plot"
    :height="rows.length * ROW + AXIS"
    role="img"
    :aria-label="`${measure.name} on each seed, from ${amount(range[0])} to ${amount(range[1])}`"
  >
    <g
      v-for="({ series, summary, dots, top }, side) in rows"
      :key="side"
      :class="{ first: side < rows.length - 1 }"
    >
      <line class="track" x1="0" x2="100%" :y1="top + ROW / 2" :y2="top + ROW / 2" />
      <rect
        v-if="summary"
        :x="`${share(summary.low)}%`"
        :width="`${share(summary.high) - share(summary.low)}%`"
        :y="top + 3"
        :height="ROW - 6"
        rx="3"
      />
      <circle
        v-for="{ value, y, seed } in dots"
        :key="seed"
        :cx="`${share(value)}%`"
        :cy="y"
        r="2.5"
        @click="openSeed(series, { seed })"
      >
        <title>Seed {{ seed }}: {{ amount(value) }}. Click to open it in the debugger.</title>
      </circle>
      <line
        v-if="summary"
        class="mean"
        :x1="`${share(summary.mean)}%`"
        :x2="`${share(summary.mean)}%`"
        :y1="top + 2"
        :y2="top + ROW - 2"
      />
    </g>
    <text x="0" y="100%" dy="-2">{{ amount(range[0]) }}</text>
    <text x="100%" y="100%" dy="-2" text-anchor="end">{{ amount(range[1]) }}</text>
  </svg>
</template>

<style scoped>
.spread-plot {
  display: block;
  width: 100%;
  overflow: visible;
  color: var(--accent);
}
.first {
  color: var(--kind-composite);
}
.track {
  stroke: var(--border);
}
rect {
  fill: currentcolor;
  opacity: 0.14;
}
circle {
  fill: currentcolor;
  opacity: 0.55;
  stroke: transparent;
  stroke-width: 4;
  cursor: pointer;
}
circle:hover {
  opacity: 1;
  stroke: currentcolor;
}
.mean {
  stroke: var(--text);
  stroke-width: 2;
  pointer-events: none;
}
text {
  fill: var(--text-faint);
  font-size: var(--text-tiny);
}
</style>
