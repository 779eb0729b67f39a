<script setup lang="ts">
import { computed } from 'vue';
import type { Report, Side } from '../../runtime/arena/scenarios/report';
import {
  changeWords,
  differenceWords,
  heldWords,
} from '../../runtime/arena/scenarios/report-words';
import type { Difference } from '../../runtime/arena/scenarios/tally';
import { counted } from '../../runtime/nodes/wording';
import MeasureResult from './MeasureResult.vue';
import SeedButton from './SeedButton.vue';
import SpreadPlot from './SpreadPlot.vue';

const props = defineProps<{ sides: readonly Side[]; report: Report }>();

const tallies = computed(() => props.sides.map(({ series }) => series.tally));
const change = ([amount, verdict]: [string, string], difference?: Difference) => {
  return { amount, verdict, isReal: ['higher', 'lower'].includes(difference!.verdict) };
};
const measures = computed(() =>
  props.report.measures.map((it) => ({ measure: it, ...change(changeWords(it), it.difference) })),
);
const expectations = computed(() =>
  props.report.expectations.map((it) => ({
    ...it,
    ...change(differenceWords('share', it.difference!), it.difference),
  })),
);
const against = computed(() => `${props.sides[1]!.label} against ${props.sides[0]!.label}`);
</script>

<template>
  <template v-for="({ faults }, side) in tallies" :key="side">
    <p v-if="faults[0]" class="fault">
      <span class="field-error"
        >{{ sides[side]!.label }}: something went wrong on {{ counted(faults.length, 'seed') }}.
        {{ faults[0].failure.found }}</span
      >
      <SeedButton :series="sides[side]!.series" :failures="faults" />
    </p>
  </template>

  <table v-if="measures.length > 0" aria-label="Measures">
    <thead>
      <tr>
        <th scope="col" class="name">Measure</th>
        <th scope="col">Mean</th>
        <th scope="col" class="plot">Each seed</th>
        <th scope="col" class="change">{{ against }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ measure, amount, verdict, isReal } in measures" :key="measure.name">
        <th scope="row">{{ measure.name }}</th>
        <td>
          <p v-for="({ label }, side) in sides" :key="side" class="side">
            <span class="label truncate" :class="{ second: side > 0 }">{{ label }}</span>
            <MeasureResult class="truncate" :measure="measure" :side="side" />
          </p>
        </td>
        <td class="plot"><SpreadPlot :measure="measure" :sides="sides" /></td>
        <td class="change" :class="{ real: isReal }">
          <p v-if="amount" class="amount">{{ amount }}</p>
          <p class="verdict">{{ verdict }}</p>
        </td>
      </tr>
    </tbody>
  </table>
  <p v-else class="hint">Add measures to the scenario to compare times, counts and values here.</p>

  <table v-if="expectations.length > 0" aria-label="Expectations">
    <thead>
      <tr>
        <th scope="col">Expectation</th>
        <th scope="col" class="held">Held</th>
        <th scope="col" class="change">{{ against }}</th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="({ text, sides: counts, amount, verdict, isReal }, index) in expectations"
        :key="index"
      >
        <th scope="row" class="claim">{{ text }}</th>
        <td>
          <p v-for="({ label, series }, side) in sides" :key="side" class="side">
            <span class="label truncate" :class="{ second: side > 0 }">{{ label }}</span>
            <span class="count">{{ heldWords(counts[side]!.held, series.runs.length) }}</span>
            <SeedButton :series="series" :failures="tallies[side]!.expectations[index]!" />
          </p>
        </td>
        <td class="change" :class="{ real: isReal }">
          <p v-if="amount" class="amount">{{ amount }}</p>
          <p class="verdict">{{ verdict }}</p>
        </td>
      </tr>
    </tbody>
  </table>
  <p class="hint">
    <template v-if="measures.length > 0">
      A dot is a seed, and opens it in the debugger. The band holds eight seeds in ten, and the tick
      is the mean.
    </template>
    A difference is within the noise when its 95% interval (±) includes zero.
  </p>
</template>

<style scoped>
table {
  width: calc(100% - 20px);
  margin: 0 8px 20px 12px;
  border-collapse: collapse;
  table-layout: fixed;
}
th,
td {
  padding: 6px 12px 6px 0;
  border-bottom: 1px solid var(--border);
  text-align: left;
  vertical-align: top;
}
thead th {
  color: var(--text-muted);
  font-size: var(--text-small);
  font-weight: 500;
}
tbody th {
  padding-top: 10px;
  font-weight: 500;
  overflow-wrap: anywhere;
}
.claim {
  font-weight: 400;
}
.name {
  width: 18%;
}
.plot {
  width: 30%;
  padding-right: 24px;
}
.held {
  width: 380px;
}
.change {
  width: 140px;
  padding-right: 0;
  color: var(--text-muted);
}
td.change {
  padding-top: 10px;
}
.side {
  display: flex;
  gap: 8px;
  line-height: 26px;
}
.label {
  flex: 0 0 60px;
  color: var(--kind-composite);
  font-size: var(--text-small);
  font-weight: 500;
}
.second {
  color: var(--accent);
}
.count,
.amount {
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
.verdict {
  font-size: var(--text-small);
}
.real {
  color: var(--text);
  font-weight: 600;
}
.fault {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: 0 8px 8px 12px;
}
</style>
