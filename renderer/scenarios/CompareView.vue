<script setup lang="ts">
import { Download, Play, Scale, Square } from '@lucide/vue';
import { computed } from 'vue';
import { csvOf } from '../../runtime/arena/scenarios/report';
import { claimsOf } from '../../runtime/arena/scenarios/scenario';
import { fileStem } from '../../runtime/document/paths';
import { presetsOfTrial } from '../../runtime/project/trials';
import { request } from '../shell/host';
import AppButton from '../ui/AppButton.vue';
import EmptyState from '../ui/EmptyState.vue';
import { showMenu } from '../ui/menu';
import SelectField from '../ui/SelectField.vue';
import { toast } from '../ui/toasts';
import CompareTable from './CompareTable.vue';
import { useComparisons } from './comparisons';
import { isSameTrial, trialOf } from './project';
import SeedsField from './SeedsField.vue';

const props = defineProps<{ path: string }>();

const comparisons = useComparisons();
const comparison = computed(() => comparisons.of(props.path));
const trial = computed(() => trialOf(props.path));
const known = computed(() => (trial.value ? presetsOfTrial(trial.value) : []));
const presets = computed(() => [
  { value: '', label: 'No preset' },
  ...known.value.map((value) => ({ value, label: value })),
]);
const kinds = computed(() => [
  { value: 'presets', label: 'Two presets', disabled: known.value.length === 0 } as const,
  { value: 'head', label: 'My edits with git’s HEAD' } as const,
]);
/** Why the two sides cannot be compared as they are chosen. */
const refusal = computed(() => {
  const { of, presets: chosen } = comparison.value;
  if (of !== 'presets') return undefined;
  const gone = chosen.find((name) => name && !known.value.includes(name));
  if (gone) return `No agent in the scene has the preset “${gone}” now.`;
  return chosen[0] === chosen[1] ? 'Choose two presets that differ.' : undefined;
});
const isEmpty = computed(() => trial.value && claimsOf(trial.value.scenario).length === 0);
const isStale = computed(() => !isSameTrial(comparison.value.result?.trial, trial.value));

function choose(side: number, name: string) {
  comparison.value.presets = comparison.value.presets.with(side, name) as [string, string];
}

function offerExport(event: Event) {
  const reports = [comparison.value.result!.report];
  const entry = (ending: string, text: () => string) => ({
    label: `As ${ending.toUpperCase()}…`,
    async run() {
      const name = await request('export.save', [
        { path: `${fileStem(props.path)}.${ending}`, text: text() },
      ]);
      if (name) toast(`Saved ${name}.`);
    },
  });
  showMenu(event, [
    entry('csv', () => csvOf(reports)),
    entry('json', () => `${JSON.stringify(reports)}\n`),
  ]);
}
</script>

<template>
  <div class="compare-view">
    <div class="choice">
      <SelectField v-model="comparison.of" class="kind" :options="kinds" label="What to compare" />
      <template v-if="comparison.of === 'presets'">
        <SelectField
          class="preset"
          :model-value="comparison.presets[0]"
          :options="presets"
          label="First preset"
          @update:model-value="choose(0, $event)"
        />
        <span class="muted">and</span>
        <SelectField
          class="preset"
          :model-value="comparison.presets[1]"
          :options="presets"
          label="Second preset"
          @update:model-value="choose(1, $event)"
        />
      </template>
      <span class="muted">on</span>
      <SeedsField v-model="comparison.seeds" label="Seeds to compare on" />
      <AppButton
        v-if="comparison.progress !== undefined"
        :icon="Square"
        @click="comparisons.cancel(path)"
        >Cancel</AppButton
      >
      <AppButton
        v-else
        variant="primary"
        :icon="Play"
        :disabled="Boolean(refusal) || isEmpty"
        @click="comparisons.run(path)"
        >Compare</AppButton
      >
      <progress
        v-if="comparison.progress !== undefined"
        :value="comparison.progress"
        aria-label="Progress of the comparison"
      />
      <span class="gap" />
      <AppButton
        v-if="comparison.result"
        variant="quiet"
        :icon="Download"
        aria-haspopup="menu"
        @click="offerExport"
        >Export</AppButton
      >
    </div>
    <p v-if="refusal ?? comparison.fault" class="note field-error" role="alert">
      {{ refusal ?? comparison.fault }}
    </p>
    <EmptyState v-if="isEmpty" :icon="Scale" title="Nothing to compare yet">
      Under Scenario, add a measure, such as the time until the Player’s health falls below 50.
    </EmptyState>
    <template v-else-if="comparison.result">
      <p v-if="isStale" class="note muted">The files have changed since this was played.</p>
      <CompareTable :sides="comparison.result.sides" :report="comparison.result.report" />
    </template>
    <EmptyState
      v-else-if="comparison.progress === undefined"
      :icon="Scale"
      title="Did that change make a difference?"
    >
      Both sides play this scenario on the same seeds. Each of its measures and expectations is then
      shown with its spread, and with whether the difference is more than luck.
    </EmptyState>
  </div>
</template>

<style scoped>
.choice {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px;
  padding: 4px 8px 12px 12px;
}
.kind {
  flex: none;
  width: auto;
  min-width: 124px;
}
.preset {
  flex: none;
  width: 124px;
}
.gap {
  flex: 1;
}
progress {
  width: 96px;
  accent-color: var(--accent);
}
.note {
  padding: 0 12px 8px;
}
</style>
