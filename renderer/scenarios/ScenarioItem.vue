<script setup lang="ts">
import { X } from '@lucide/vue';
import type { Series } from '../../runtime/arena/scenarios/runner';
import type { SeedFailure } from '../../runtime/arena/scenarios/tally';
import type { Problem } from '../../runtime/document/problem';
import IconButton from '../ui/IconButton.vue';
import SeedButton from './SeedButton.vue';
import StandingIcon from './StandingIcon.vue';
import type { Standing } from './store';

/** An input, an expectation or a measure: its fields as a sentence, and under them what is wrong. */
defineProps<{
  label: string;
  standing?: Standing;
  problems: readonly Problem[];
  /** How it fared in the last run. `held` counts its seeds in words. */
  outcome?: { series: Series; failures: readonly SeedFailure[]; held?: string };
}>();
const emit = defineEmits<{ remove: [] }>();
</script>

<template>
  <li :aria-label="label" :class="{ failed: outcome?.failures.length || problems.length > 0 }">
    <span v-if="standing" class="standing"><StandingIcon :standing="standing" /></span>
    <div class="body">
      <div class="sentence"><slot /></div>
      <p v-for="(problem, at) in problems" :key="at" class="field-error">
        {{ problem.message }} {{ problem.remedy }}
      </p>
      <div v-if="outcome && (outcome.held || outcome.failures[0])" class="failure">
        <p>
          <span v-if="outcome.held" class="held">{{ outcome.held }}</span>
          <span v-if="outcome.failures[0]" class="field-error">
            {{ outcome.held && `Seed ${outcome.failures[0].seed}:` }}
            {{ outcome.failures[0].failure.found }}
          </span>
        </p>
        <SeedButton :series="outcome.series" :failures="outcome.failures" />
      </div>
    </div>
    <IconButton :icon="X" :label="`Remove ${label.toLowerCase()}`" @click="emit('remove')" />
  </li>
</template>

<style scoped>
li {
  display: flex;
  align-items: flex-start;
  gap: 6px;
  margin: 0 8px 4px;
  padding: 6px;
  border-radius: var(--radius-large);
  background: var(--bg-hover);
}
li.failed {
  box-shadow: inset 0 0 0 1px var(--error);
}
.standing {
  display: grid;
  place-items: center;
  width: 18px;
  height: var(--control-height);
}
.body {
  flex: 1;
  min-width: 0;
}
.failure {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
  margin-top: 4px;
  font-size: var(--text-small);
}
.held {
  margin: 0 8px 0 2px;
  color: var(--text-muted);
}
.sentence,
.sentence :deep(:is(.what, .when, .line)) {
  display: flex;
  align-items: flex-start;
  gap: 4px 6px;
}
.sentence {
  flex-wrap: wrap;
}
.sentence :deep(.what) {
  flex: 1 1 160px;
  min-width: 0;
}
.sentence :deep(.what:has(.test)) {
  flex-basis: 250px;
}
.sentence :deep(.what > .select:not(.test)) {
  flex: 1;
  min-width: 0;
}
.sentence :deep(.line) {
  flex: 0 0 100%;
  min-width: 0;
}
.sentence :deep(.name) {
  display: flex;
  flex: 0 0 290px;
  font-weight: 600;
}
.sentence :deep(.who) {
  flex: 0 0 132px;
  min-width: 0;
}
.sentence :deep(.verb) {
  flex: none;
  width: 108px;
}
.sentence :deep(.wide) {
  width: 152px;
}
.sentence :deep(:is(.time, .test)) {
  display: flex;
  flex: none;
  width: 68px;
}
.sentence :deep(.point) {
  flex: 0 1 160px;
}
.sentence :deep(:is(.word, .action)) {
  flex: none;
  height: var(--control-height);
  line-height: var(--control-height);
}
.sentence :deep(.word.who) {
  flex-basis: 132px;
}
.sentence :deep(.word) {
  color: var(--text-muted);
  text-align: right;
}
.sentence :deep(.action) {
  width: 62px;
  padding-left: 4px;
}
</style>
