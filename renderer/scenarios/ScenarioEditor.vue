<script setup lang="ts">
import { Bug, Play, Plus } from '@lucide/vue';
import { computed, ref } from 'vue';
import { presetsOfScene } from '../../runtime/arena/presets';
import { AGENTS, sceneOf, SEED } from '../../runtime/arena/scenarios/check-scenario';
import type { Failure } from '../../runtime/arena/scenarios/run-scenario';
import {
  DEFAULT_SEED,
  emptyScenario,
  type Expectation,
  type ScenarioDocument,
} from '../../runtime/arena/scenarios/scenario';
import { fileKind, fileStem } from '../../runtime/document/paths';
import { hasErrors } from '../../runtime/document/problem';
import { patched } from '../../runtime/project/edit/rewrite';
import '../forms/form.css';
import PresetsField from '../forms/PresetsField.vue';
import ProblemList from '../forms/ProblemList.vue';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useProject } from '../shell/project';
import AppButton from '../ui/AppButton.vue';
import ComboField from '../ui/ComboField.vue';
import FieldRow from '../ui/FieldRow.vue';
import { showMenu } from '../ui/menu';
import NumberField from '../ui/NumberField.vue';
import PanelSection from '../ui/PanelSection.vue';
import TextField from '../ui/TextField.vue';
import { treesOf } from './choices';
import ExpectationRow from './ExpectationRow.vue';
import InputRow from './InputRow.vue';
import { firstAgent, INPUT_WORDS, newInput, type InputType } from './inputs';
import { PROJECT, trialOf } from './project';
import ScenarioItem from './ScenarioItem.vue';
import StandingIcon from './StandingIcon.vue';
import { openInDebugger, useTests } from './store';

type List = 'inputs' | 'expectations';

const props = defineProps<{ path: string; active: boolean }>();

/** A recorded drag is hundreds of inputs. */
const PAGE = 40;

const [documents, project, problems, tests] = [
  useDocuments(),
  useProject(),
  useProblems(),
  useTests(),
];
const scenario = computed(() => documents.get('scenario', props.path) ?? emptyScenario());
const scene = computed(() => sceneOf(scenario.value, PROJECT));
const stages = computed(() => [
  ...project.filesOf('scene').map((path) => ({ value: path, label: path })),
  ...project
    .filesOf('tree')
    .map((path) => ({ value: path, label: path, detail: 'in the default arena' })),
]);
const shownInputs = ref(PAGE);

/** The last run, for as long as it speaks of what is on show. */
const result = computed(() => (tests.isStale(props.path) ? undefined : tests.resultOf(props.path)));
const standing = computed(() => {
  const known = tests.standingOf(props.path);
  return result.value || known === 'running' || known === 'waiting' ? known : 'untried';
});
const general = computed(() => {
  const own = problems
    .of(props.path)
    .filter(
      ({ path = [], code }) =>
        (path.length < 2 || path[0] === 'presets') && code !== 'no-expectations',
    );
  const others = result.value?.verdict.problems.filter(
    ({ file, code }) => file !== props.path || code === 'run-ended',
  );
  return [...own, ...(others ?? [])];
});
const faults = computed(
  () => result.value?.verdict.failures.filter(({ path }) => path.length === 0) ?? [],
);

function itemOf(list: List, index: number) {
  const isHere = (path: readonly unknown[] = []) => path[0] === list && path[1] === index;
  return {
    problems: problems.of(props.path).filter(({ path }) => isHere(path)),
    failure: result.value?.verdict.failures.find(({ path }) => isHere(path)),
    onRemove: () => editList(list, 'Remove', (items) => items.toSpliced(index, 1)),
    onDebug: debug,
  };
}

function standingAt(index: number) {
  if (!result.value?.verdict.steps) return 'untried';
  return itemOf('expectations', index).failure ? 'failed' : 'passed';
}

function set(label: string, changes: Partial<ScenarioDocument>) {
  if (documents.opened(props.path))
    documents.edit<ScenarioDocument>(props.path, label, (it) => patched(it, changes));
}

function editList(
  list: List,
  verb: string,
  change: (items: readonly object[]) => readonly object[],
) {
  set(`${verb} ${list.slice(0, -1)}`, { [list]: change(scenario.value[list]) });
}

function change(list: List, index: number, changes: object) {
  editList(list, 'Change', (items) =>
    items.map((it, at) => (at === index ? patched(it, changes) : it)),
  );
}

function addExpectation() {
  const last = scenario.value.expectations.at(-1);
  const entity = last?.entity ?? firstAgent(scene.value);
  const node = [...treesOf(scene.value, entity).values()][0]?.root?.id ?? '';
  const added: Expectation = { type: 'running', entity, node, to: last?.to ?? 5 };
  editList('expectations', 'Add', (items) => [...items, added]);
}

function offerInputs(event: Event) {
  const add = (type: InputType) => {
    editList('inputs', 'Add', (items) => [
      ...items,
      newInput(type, scenario.value.inputs.at(-1)?.at ?? 0, scene.value),
    ]);
    shownInputs.value = Math.max(PAGE, scenario.value.inputs.length);
  };
  showMenu(
    event,
    Object.entries(INPUT_WORDS).map(([type, { title }]) => ({
      label: title,
      run: () => add(type as InputType),
    })),
  );
}

function debug(failure?: Failure) {
  documents.flush();
  return openInDebugger(trialOf(props.path)!, failure);
}
</script>

<template>
  <div class="scenario-editor" tabindex="0" role="group" :aria-label="`Scenario ${fileStem(path)}`">
    <div class="form">
      <div class="panel-section">
        <div class="top">
          <StandingIcon :standing="standing" />
          <h2 class="truncate">{{ fileStem(path) }}</h2>
          <AppButton :icon="Bug" :disabled="!scene || hasErrors(problems.of(path))" @click="debug()"
            >Debug</AppButton
          >
          <AppButton variant="primary" :icon="Play" @click="tests.run([path])">Run</AppButton>
        </div>
        <div class="settings">
          <FieldRow label="Scene" help="A scene, or a tree to play in the default arena.">
            <ComboField
              :model-value="scenario.scene || undefined"
              :options="stages"
              label="Scene"
              placeholder="Choose a scene or a tree"
              @update:model-value="set('Change scene', { scene: $event })"
            />
          </FieldRow>
          <FieldRow
            v-if="fileKind(scenario.scene ?? '') === 'tree'"
            label="Agents"
            help="How many test agents the default arena has."
          >
            <NumberField
              :model-value="scenario.agents ?? 1"
              label="Agents"
              :range="AGENTS"
              @update:model-value="set('Change agents', { agents: $event })"
            />
          </FieldRow>
          <FieldRow label="Seed" help="Equal seeds and inputs give equal runs.">
            <NumberField
              :model-value="scenario.seed ?? DEFAULT_SEED"
              label="Seed"
              :range="SEED"
              @update:model-value="set('Change seed', { seed: $event })"
            />
          </FieldRow>
          <FieldRow
            label="Presets"
            help="For every agent whose tree has them, after its own: a difficulty, say."
          >
            <PresetsField
              :model-value="scenario.presets ?? []"
              :known="scene ? presetsOfScene(scene, PROJECT) : []"
              owner="The scene"
              @update:model-value="
                set('Change presets', { presets: $event.length > 0 ? $event : undefined })
              "
            />
          </FieldRow>
          <FieldRow label="Comment">
            <TextField
              :model-value="scenario.comment ?? ''"
              label="Comment"
              placeholder="What this scenario shows"
              prose
              @update:model-value="set('Change comment', { comment: $event.trim() || undefined })"
            />
          </FieldRow>
        </div>
        <p v-for="(fault, at) in faults" :key="at" class="fault field-error">
          {{ fault.found }}
          <button type="button" class="link" @click="debug(fault)">Open in the debugger</button>
        </p>
      </div>
      <ProblemList :problems="general" />

      <PanelSection title="Expectations" :count="scenario.expectations.length">
        <template #actions>
          <AppButton variant="quiet" :icon="Plus" @click="addExpectation"
            >Add expectation</AppButton
          >
        </template>
        <ul v-if="scenario.expectations.length > 0">
          <ScenarioItem
            v-for="(expectation, index) in scenario.expectations"
            :key="index"
            :label="`Expectation ${index + 1}`"
            :standing="standingAt(index)"
            v-bind="itemOf('expectations', index)"
          >
            <ExpectationRow
              :expectation="expectation"
              :scene="scene"
              @change="change('expectations', index, $event)"
            />
          </ScenarioItem>
        </ul>
        <p v-else class="hint">
          Say what an agent should run, never run or have in a key, and when. During play you can
          also right-click a node.
        </p>
      </PanelSection>

      <PanelSection title="Inputs" :count="scenario.inputs.length">
        <template #actions>
          <AppButton variant="quiet" :icon="Plus" aria-haspopup="menu" @click="offerInputs"
            >Add input</AppButton
          >
        </template>
        <ul v-if="scenario.inputs.length > 0">
          <ScenarioItem
            v-for="(input, index) in scenario.inputs.slice(0, shownInputs)"
            :key="index"
            :label="`Input ${index + 1}`"
            v-bind="itemOf('inputs', index)"
          >
            <InputRow :input="input" :scene="scene" @change="change('inputs', index, $event)" />
          </ScenarioItem>
        </ul>
        <p v-else class="hint">With no inputs, the scene plays by itself.</p>
        <p v-if="scenario.inputs.length > shownInputs" class="hint">
          <button type="button" class="link" @click="shownInputs += PAGE">
            Show more of the other {{ scenario.inputs.length - shownInputs }}
          </button>
        </p>
      </PanelSection>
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
  max-width: 940px;
  margin: 0 auto;
}
.top {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 8px 8px 10px 12px;
}
.top h2 {
  flex: 1;
  font-size: 15px;
  font-weight: 600;
}
.settings {
  max-width: 560px;
}
.settings .field-row {
  grid-template-columns: 80px minmax(0, 1fr);
}
.fault {
  padding: 4px 12px;
}
</style>
