<script setup lang="ts">
import { Bug, Play, Square } from '@lucide/vue';
import { computed } from 'vue';
import { fileStem } from '../../runtime/document/paths';
import { hasErrors } from '../../runtime/document/problem';
import '../forms/form.css';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import AppButton from '../ui/AppButton.vue';
import PanelTabs from '../ui/PanelTabs.vue';
import CompareView from './CompareView.vue';
import { useComparisons } from './comparisons';
import { openInDebugger } from './open-in-debugger';
import { trialOf } from './project';
import ScenarioForm from './ScenarioForm.vue';
import SeedsField from './SeedsField.vue';
import StandingIcon from './StandingIcon.vue';
import { useTests } from './store';

const props = defineProps<{ path: string; active: boolean }>();

const VIEWS = [
  { id: 'scenario', title: 'Scenario' },
  { id: 'compare', title: 'Compare' },
];

const [documents, problems, tests] = [useDocuments(), useProblems(), useTests()];
const comparison = computed(() => useComparisons().of(props.path));
const isRunning = computed(() => ['running', 'waiting'].includes(tests.standingOf(props.path)));
const standing = computed(() =>
  tests.isStale(props.path) && !isRunning.value ? 'untried' : tests.standingOf(props.path),
);

function debug() {
  documents.flush();
  return openInDebugger(trialOf(props.path)!);
}
</script>

<template>
  <div class="scenario-editor" tabindex="0" role="group" :aria-label="`Scenario ${fileStem(path)}`">
    <div class="form">
      <div class="top">
        <StandingIcon :standing="standing" />
        <h2 class="truncate">{{ fileStem(path) }}</h2>
        <template v-if="!comparison.isShown">
          <progress v-if="isRunning" :value="tests.progressOf(path)" aria-label="Progress" />
          <AppButton :icon="Bug" :disabled="hasErrors(problems.of(path))" @click="debug"
            >Debug</AppButton
          >
          <SeedsField v-model="tests.seeds" label="Seeds to play" />
          <AppButton v-if="isRunning" :icon="Square" @click="tests.stop()">Cancel</AppButton>
          <AppButton v-else variant="primary" :icon="Play" @click="tests.run([path])"
            >Run</AppButton
          >
        </template>
      </div>
      <PanelTabs
        :model-value="comparison.isShown ? 'compare' : 'scenario'"
        label="Views of the scenario"
        :tabs="VIEWS"
        @update:model-value="comparison.isShown = $event === 'compare'"
      >
        <CompareView v-if="comparison.isShown" class="view" :path="path" />
        <ScenarioForm v-else class="view" :path="path" />
      </PanelTabs>
    </div>
  </div>
</template>

<style scoped>
.scenario-editor {
  height: 100%;
  padding: 8px 12px 32px;
  overflow-y: auto;
  outline: none;
  background: var(--bg-panel);
}
.form {
  max-width: 1040px;
  margin: 0 auto;
}
.top {
  display: flex;
  align-items: center;
  gap: 8px;
  height: 38px;
  padding: 0 8px 0 12px;
}
.top h2 {
  flex: 1;
  font-size: 15px;
  font-weight: 600;
}
progress {
  width: 96px;
  accent-color: var(--accent);
}
.view {
  padding-top: 12px;
}
</style>
