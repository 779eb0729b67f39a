<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { BUILT_IN } from '../../runtime/catalogue';
import type { StandIn, TeamNode } from '../../runtime/document/node-types';
import { withDefaults } from '../../runtime/document/signature';
import { paramGuide } from '../../runtime/nodes/shared-params';
import { playsAsBuiltIn } from '../../runtime/nodes/team/specs';
import { patched } from '../../runtime/project/edit/rewrite';
import FilePicker from '../forms/params/FilePicker.vue';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import NumberField from '../ui/NumberField.vue';
import type { Option } from '../ui/option';
import PanelSection from '../ui/PanelSection.vue';
import SelectField from '../ui/SelectField.vue';
import ArenaParams from './ArenaParams.vue';
import { modelsFor, patchedOrNone, playingInArena } from './edits';
import SettingField from './SettingField.vue';

/** What a type does here, where the game's own code for it is not at hand. */
const props = defineProps<{ path: string; node: TeamNode }>();
const emit = defineEmits<{ set: [patch: Partial<TeamNode>] }>();

type Result = NonNullable<StandIn['result']>;

const RESULTS: Partial<Record<TeamNode['kind'], Option<Result>[]>> = {
  task: [
    { value: 'success', label: 'Succeeds' },
    { value: 'failure', label: 'Fails' },
    { value: 'running', label: 'Runs until aborted' },
  ],
  condition: [
    { value: 'success', label: 'Passes' },
    { value: 'failure', label: 'Refuses' },
  ],
};

const kind = computed(() => props.node.kind);
const result = computed(() => props.node.standIn?.result ?? 'success');
const models = computed(() => [
  ...(kind.value === 'decorator' ? [{ value: '', label: 'Its branch, unchanged' }] : []),
  ...(kind.value === 'task' ? [{ value: '', label: 'A stand-in' }] : []),
  ...(kind.value === 'service' ? [{ value: '', label: 'Nothing' }] : []),
  ...modelsFor(kind.value).map(({ node, title }) => ({ value: node.type, label: title })),
]);

const inArena = computed(() =>
  modelsFor(kind.value).find(({ node }) => node.type === props.node.playsAs?.type),
);

const times = computed(() => [
  { value: '', label: 'Fixed time' },
  ...props.node.params
    .filter(({ type }) => type === 'number' || type === 'int')
    .map(({ name }) => ({ value: name, label: `Its ${name}` })),
]);

/** The built-in's parameters that need no tree to be given a default. */
const settings = computed(() => {
  const guide = BUILT_IN.guides.get(props.node.playsAs?.type ?? '');
  if (!guide) return [];
  const values = withDefaults(guide.node, props.node.playsAs?.params);
  return Object.entries(guide.node.params)
    .filter(([, spec]) => ['number', 'bool', 'choice', 'quota'].includes(spec.type))
    .map(([name, spec]) => ({ name, spec, words: paramGuide(guide, name), value: values[name] }));
});

function setStandIn(patch: StandIn) {
  emit('set', { standIn: patchedOrNone(props.node.standIn, patch) });
}

function setResult(chosen: Result) {
  const timeless = chosen === 'running' && { seconds: undefined, secondsFrom: undefined };
  setStandIn({ result: chosen === 'success' ? undefined : chosen, ...timeless });
}

function setSetting(name: string, value: unknown) {
  const playsAs = props.node.playsAs!;
  const params = patchedOrNone(playsAs.params, { [name]: value });
  emit('set', { playsAs: patched(playsAs, { params }) });
}
</script>

<template>
  <PanelSection title="How it plays">
    <template v-if="playsAsBuiltIn(kind)">
      <p class="hint lead">
        It behaves as a built-in {{ kind }}, whose parameters its nodes also get.
      </p>
      <FieldRow label="Plays as">
        <SelectField
          :model-value="node.playsAs?.type ?? (kind === 'composite' ? 'Sequence' : '')"
          :options="models"
          label="Plays as"
          @update:model-value="emit('set', { playsAs: $event ? { type: $event } : undefined })"
        />
      </FieldRow>
      <FieldRow
        v-for="{ name, spec, words, value } in settings"
        :key="`${node.playsAs?.type} ${name}`"
        :label="words.title"
        :help="words.help"
      >
        <SettingField
          :model-value="value"
          :spec="spec"
          :words="words"
          @update:model-value="setSetting(name, $event)"
        />
      </FieldRow>
    </template>
    <template v-else>
      <p class="hint lead">
        A game runs its own code for this type. Here it runs its script, if it has one, or else
        plays as you choose.
      </p>
      <FieldRow label="Script">
        <FilePicker
          :model-value="node.script"
          label="Script"
          :from="path"
          :role="kind"
          placeholder="None"
          @update:model-value="emit('set', { script: $event })"
        />
        <IconButton
          v-if="node.script"
          :icon="X"
          label="Clear Script"
          @click="emit('set', { script: undefined })"
        />
      </FieldRow>
      <template v-if="!node.script && kind !== 'condition'">
        <FieldRow
          label="Plays as"
          help="Only in the arena. A pack and a game see this type's own name and parameters."
        >
          <SelectField
            :model-value="inArena?.node.type ?? ''"
            :options="models"
            label="Plays as"
            @update:model-value="emit('set', { playsAs: playingInArena(node, $event) })"
          />
        </FieldRow>
        <ArenaParams
          v-if="inArena"
          :node="node"
          :model="inArena"
          @set="emit('set', { playsAs: $event })"
        />
      </template>
      <template v-if="!node.script && !inArena && RESULTS[kind]">
        <FieldRow label="Stand-in">
          <SelectField
            :model-value="result"
            :options="RESULTS[kind]!"
            label="Stand-in"
            @update:model-value="setResult"
          />
        </FieldRow>
        <FieldRow v-if="kind === 'task' && result !== 'running'" label="After">
          <div class="pair">
            <SelectField
              v-if="times.length > 1 || node.standIn?.secondsFrom"
              :model-value="node.standIn?.secondsFrom ?? ''"
              :options="times"
              label="Time comes from"
              @update:model-value="
                setStandIn({ secondsFrom: $event || undefined, seconds: undefined })
              "
            />
            <NumberField
              v-if="!node.standIn?.secondsFrom"
              :model-value="node.standIn?.seconds ?? 0"
              label="After"
              unit="s"
              :range="{ min: 0 }"
              @update:model-value="setStandIn({ seconds: $event || undefined })"
            />
          </div>
        </FieldRow>
      </template>
    </template>
  </PanelSection>
</template>

<style scoped>
.lead {
  margin: -4px 0 4px;
}
:deep(.pair) {
  display: grid;
  flex: 1;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  align-items: center;
  gap: 6px;
}
</style>
