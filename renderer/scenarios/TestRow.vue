<script setup lang="ts">
import { Play, Scale } from '@lucide/vue';
import { computed, useTemplateRef, watch } from 'vue';
import { heldWords } from '../../runtime/arena/scenarios/report-words';
import { fileStem } from '../../runtime/document/paths';
import { showProblem } from '../play/endings';
import { useDocuments } from '../shell/documents';
import { useTabs } from '../shell/tabs';
import AppButton from '../ui/AppButton.vue';
import IconButton from '../ui/IconButton.vue';
import { useComparisons } from './comparisons';
import MeasureResult from './MeasureResult.vue';
import SeedButton from './SeedButton.vue';
import StandingIcon from './StandingIcon.vue';
import { useTests } from './store';

const props = defineProps<{ path: string }>();

const MOST_SHOWN = 5;

const [tests, tabs, documents] = [useTests(), useTabs(), useDocuments()];
const name = computed(() => fileStem(props.path));
const comment = computed(() => documents.get('scenario', props.path)?.comment);
const standing = computed(() => tests.standingOf(props.path));
const result = computed(() =>
  ['passed', 'failed'].includes(standing.value) ? tests.resultOf(props.path) : undefined,
);
const isStale = computed(() => result.value && tests.isStale(props.path));
const seeds = computed(() => result.value?.played?.series.tally.seeds.length ?? 0);
/** One for each thing that failed, with the seeds on which it did. */
const faults = computed(() => {
  const series = result.value?.played?.series;
  if (!series) return [];
  if (series.runs.length === 1) {
    const { seed, verdict } = series.runs[0]!;
    return verdict.failures.map((failure) => [{ seed, failure }]);
  }
  return [series.tally.faults, ...series.tally.expectations].filter((it) => it.length > 0);
});
const hidden = computed(() =>
  [faults.value, result.value?.problems ?? []].reduce(
    (sum, it) => sum + Math.max(0, it.length - MOST_SHOWN),
    0,
  ),
);

function compare() {
  useComparisons().of(props.path).isShown = true;
  tabs.open(props.path);
}

const item = useTemplateRef('item');
watch(
  () => !tests.isRunning && tests.failed[0] === props.path,
  (isFirst) => isFirst && item.value?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
</script>

<template>
  <li ref="item" :aria-label="name">
    <div class="row">
      <button type="button" class="open" :title="path" @click="tabs.open(path)">
        <StandingIcon :standing="standing" :stale="isStale" />
        <span class="name truncate">{{ name }}</span>
        <span class="detail truncate">{{ comment }}</span>
      </button>
      <progress
        v-if="standing === 'running'"
        :value="tests.progressOf(path)"
        :aria-label="`Progress of ${name}`"
      />
      <span v-else-if="isStale" class="detail flag">Changed since it ran</span>
      <span v-else-if="seeds > 1" class="detail flag seeds">
        {{ heldWords(seeds - result!.played!.series.tally.failed.length, seeds) }}
      </span>
      <IconButton class="run" :icon="Scale" :label="`Compare with ${name}`" @click="compare" />
      <IconButton class="run" :icon="Play" :label="`Run ${name}`" @click="tests.run([path])" />
    </div>
    <template v-if="result">
      <div v-for="(problem, at) in result.problems.slice(0, MOST_SHOWN)" :key="at" class="fault">
        <p>
          {{ problem.message }} <span class="muted">{{ problem.remedy }}</span>
        </p>
        <AppButton variant="quiet" @click="showProblem(problem)">Show the problem</AppButton>
      </div>
      <div v-for="(failures, at) in faults.slice(0, MOST_SHOWN)" :key="at" class="fault">
        <p>
          <span class="muted">Expected:</span> {{ failures[0]!.failure.expected }}
          <template v-if="seeds > 1">It {{ heldWords(seeds - failures.length, seeds) }}. </template>
          <span class="found">{{ failures[0]!.failure.found }}</span>
        </p>
        <SeedButton :series="result.played!.series" :failures="failures" />
      </div>
      <p v-if="hidden > 0" class="fault muted">And {{ hidden }} more.</p>
      <div
        v-for="measure in seeds > 0 ? result.played!.report.measures : []"
        :key="measure.name"
        class="fault"
      >
        <p>
          <span class="muted">{{ measure.name }}:</span> <MeasureResult :measure="measure" />
        </p>
      </div>
    </template>
  </li>
</template>

<style scoped>
.row {
  display: flex;
  align-items: center;
  gap: 6px;
  height: var(--row-height);
  padding-right: 4px;
  border-radius: var(--radius);
}
.row:hover {
  background: var(--bg-hover);
}
.open {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 8px;
  min-width: 0;
  height: 100%;
  padding-left: 8px;
  border-radius: inherit;
}
.name {
  flex: 0 0 auto;
  max-width: 60%;
}
.detail {
  color: var(--text-muted);
  font-size: var(--text-small);
}
.flag {
  flex: none;
  font-style: italic;
}
.seeds {
  font-style: normal;
}
.row:not(:hover, :focus-within) .run {
  opacity: 0;
}
progress {
  width: 64px;
  height: 12px;
  accent-color: var(--accent);
}
.fault {
  display: flex;
  align-items: center;
  gap: 8px;
  margin: 0 4px 2px 14px;
  padding-left: 15px;
  border-left: 1px solid var(--border-strong);
  font-size: var(--text-small);
}
.fault p {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
  user-select: text;
}
.found {
  color: var(--error);
}
</style>
