<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed, ref } from 'vue';
import { presetsOfScene } from '../../runtime/arena/presets';
import { AGENTS, sceneOf, SEED } from '../../runtime/arena/scenarios/check-scenario';
import { heldWords } from '../../runtime/arena/scenarios/report-words';
import {
  DEFAULT_SEED,
  emptyScenario,
  type Expectation,
  type Measure,
  type ScenarioDocument,
} from '../../runtime/arena/scenarios/scenario';
import { fileKind } from '../../runtime/document/paths';
import { patched } from '../../runtime/project/edit/rewrite';
import { freeName } from '../../runtime/project/keys/declarations';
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
import MeasureResult from './MeasureResult.vue';
import MeasureRow from './MeasureRow.vue';
import { PROJECT } from './project';
import ScenarioItem from './ScenarioItem.vue';
import SeedButton from './SeedButton.vue';
import SpreadPlot from './SpreadPlot.vue';
import { useTests } from './store';

type List = 'inputs' | 'expectations' | 'measures';

const props = defineProps<{ path: string }>();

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
const played = computed(() => (result.value?.problems.length ? undefined : result.value?.played));
const general = computed(() => {
  const own = problems
    .of(props.path)
    .filter(
      ({ path = [], code }) =>
        (path.length < 2 || path[0] === 'presets') && code !== 'no-expectations',
    );
  const others = result.value?.problems.filter(
    ({ file, code }) => file !== props.path || code === 'run-ended',
  );
  return [...own, ...(others ?? [])];
});
/** Errors in scripts and refused inputs, of the first seed that had any. */
const faults = computed(() => {
  const [first] = played.value?.series.tally.faults ?? [];
  const run = played.value?.series.runs.find(({ seed }) => seed === first?.seed);
  return (
    run?.verdict.failures.flatMap((failure) =>
      failure.path[0] === 'expectations' ? [] : { seed: run.seed, failure },
    ) ?? []
  );
});

function itemOf(list: List, index: number) {
  const isHere = (path: readonly unknown[] = []) => path[0] === list && path[1] === index;
  const series = played.value?.series;
  const tally = series?.tally;
  const seeds = tally?.seeds.length ?? 0;
  const ofExpectation = list === 'expectations' ? tally?.expectations[index] : undefined;
  const failures = ofExpectation ?? faults.value.filter(({ failure }) => isHere(failure.path));
  const held = ofExpectation && seeds > 1 ? heldWords(seeds - failures.length, seeds) : undefined;
  return {
    problems: problems.of(props.path).filter(({ path }) => isHere(path)),
    outcome: series && { series, failures, held },
    onRemove: () => editList(list, 'Remove', (items) => items.toSpliced(index, 1)),
  };
}

function varies(index: number) {
  const summary = played.value?.series.tally.measures[index]?.summary;
  return summary && summary.min < summary.max;
}

function standingAt(index: number) {
  if (!played.value) return 'untried';
  return played.value.series.tally.expectations[index]?.length ? 'failed' : 'passed';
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
  set(`${verb} ${list.slice(0, -1)}`, { [list]: change(scenario.value[list] ?? []) });
}

function change(list: List, index: number, changes: object) {
  editList(list, 'Change', (items) =>
    items.map((it, at) => (at === index ? patched(it, changes) : it)),
  );
}

/** A start for a new row, which goes on from the last. */
function firstClaim(list: 'expectations' | 'measures') {
  const last = scenario.value[list]?.at(-1) ?? scenario.value.expectations.at(-1);
  const entity =
    last && treesOf(scene.value, last.entity).size > 0 ? last.entity : firstAgent(scene.value);
  const node = [...treesOf(scene.value, entity).values()][0]?.root?.id ?? '';
  return { entity, node, to: last?.to ?? 5 };
}

function addExpectation() {
  const added: Expectation = { type: 'running', ...firstClaim('expectations') };
  editList('expectations', 'Add', (items) => [...items, added]);
}

function addMeasure() {
  const name = freeName('Measure', scenario.value.measures ?? []);
  const added: Measure = { name, type: 'timeUntil', ...firstClaim('measures') };
  editList('measures', 'Add', (items) => [...items, added]);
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
</script>

<template>
  <div>
    <div class="panel-section">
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
      <p
        v-for="(fault, at) in faults.filter((it) => it.failure.path.length === 0)"
        :key="at"
        class="fault"
      >
        <span class="field-error">{{ fault.failure.found }}</span>
        <SeedButton :series="played!.series" :failures="[fault]" />
      </p>
    </div>
    <ProblemList :problems="general" />

    <PanelSection title="Expectations" :count="scenario.expectations.length">
      <template #actions>
        <AppButton variant="quiet" :icon="Plus" @click="addExpectation">Add expectation</AppButton>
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
        Say what an agent should run, never run or have in a key, and when. During play you can also
        right-click a node.
      </p>
    </PanelSection>

    <PanelSection title="Measures" :count="scenario.measures?.length">
      <template #actions>
        <AppButton variant="quiet" :icon="Plus" @click="addMeasure">Add measure</AppButton>
      </template>
      <ul v-if="scenario.measures?.length">
        <ScenarioItem
          v-for="(measure, index) in scenario.measures"
          :key="index"
          :label="`Measure ${index + 1}`"
          v-bind="itemOf('measures', index)"
        >
          <MeasureRow :measure="measure" :scene="scene" @change="change('measures', index, $event)">
            <MeasureResult
              v-if="played"
              class="result truncate"
              :measure="played.report.measures[index]!"
            />
          </MeasureRow>
          <div v-if="played && varies(index)" class="line plot">
            <SpreadPlot
              :measure="played.report.measures[index]!"
              :sides="[{ label: '', series: played.series }]"
            />
          </div>
        </ScenarioItem>
      </ul>
      <p v-else class="hint">
        Name a number to take from each run: the time until something, a count, a share of time or a
        key’s final value.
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
</template>

<style scoped>
.settings {
  max-width: 560px;
}
.settings .field-row {
  grid-template-columns: 80px minmax(0, 1fr);
}
.fault {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: 4px 12px;
}
.result {
  padding-left: 6px;
  line-height: var(--control-height);
}
.plot {
  padding: 2px 6px 0;
}
</style>
