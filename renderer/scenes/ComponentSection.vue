<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { COLOUR, COMPONENTS, settingsOf } from '../../runtime/arena/components';
import { componentOf, type ComponentName } from '../../runtime/arena/scene';
import type { JsonObject } from '../../runtime/document/json/shape';
import FilePicker from '../forms/params/FilePicker.vue';
import { agree } from '../forms/params/form';
import PresetsField from '../forms/PresetsField.vue';
import { seenAt } from '../project-index/seen';
import CheckBox from '../ui/CheckBox.vue';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import NumberField from '../ui/NumberField.vue';
import PanelSection from '../ui/PanelSection.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import type { Bench } from './bench';
import { agreed, setComponent } from './edits';
import SquadField from './SquadField.vue';
import StartingValues from './StartingValues.vue';

const { bench, indexes, component } = defineProps<{
  bench: Bench;
  indexes: readonly number[];
  component: ComponentName;
}>();

const title = computed(() => COMPONENTS[component].title);
const entities = computed(() => indexes.flatMap((index) => bench.scene.entities[index] ?? []));
const rows = computed(() =>
  settingsOf(component).flatMap(([name, setting]) => {
    const isIdle = name === 'speed' && entities.value.every((it) => it.behaviourTree?.tree);
    if (setting.type === 'values' || isIdle) return [];
    const value = agreed(
      entities.value.map((it) => (componentOf(it, component) as JsonObject)[name]),
    );
    return { name, setting, value, text: (value as string | undefined) || undefined };
  }),
);
/** Only a preset that all the entities' trees have can be given to them all. */
const presets = computed(() => {
  const components = entities.value.map((it) => componentOf(it, 'behaviourTree'));
  const trees = [...new Set(components.map(({ tree }) => tree))];
  const [first = [], ...rest] = trees.map((tree) => seenAt(tree).presets.map(({ name }) => name));
  const lists = components.map((it) => it.presets);
  return {
    known: [...new Set(first)].filter((name) => rest.every((names) => names.includes(name))),
    chosen: agree(lists) ? lists[0] : undefined,
  };
});
const routes = computed(() => bench.scene.routes.map(({ name }) => ({ value: name, label: name })));

const capitalised = (word: string) => ({
  value: word,
  label: word[0]!.toUpperCase() + word.slice(1),
});
const colourFault = (text: string) =>
  COLOUR.test(text.trim()) ? undefined : 'Write a colour like #5b8def.';

function set(name: string, value: unknown, mergeKey?: string) {
  bench.edit(
    `Change ${title.value}`,
    (scene) => setComponent(scene, indexes, component, { [name]: value }),
    mergeKey,
  );
}

function remove() {
  bench.edit(`Remove ${title.value}`, (scene) =>
    setComponent(scene, indexes, component, undefined),
  );
}
</script>

<template>
  <PanelSection :title="title">
    <template #actions>
      <IconButton :icon="X" :label="`Remove ${title}`" @click="remove" />
    </template>
    <FieldRow
      v-for="{ name, setting, value, text } in rows"
      :key="name"
      :label="setting.title"
      :help="setting.help"
    >
      <NumberField
        v-if="setting.type === 'number'"
        :model-value="typeof value === 'number' ? value : undefined"
        :label="setting.title"
        :range="setting"
        :unit="setting.unit"
        placeholder="Mixed"
        @update:model-value="set(name, $event)"
      />
      <CheckBox
        v-else-if="setting.type === 'bool'"
        :model-value="value === true"
        :mixed="value === undefined"
        :label="setting.title"
        bare
        @update:model-value="set(name, $event)"
      />
      <SelectField
        v-else-if="setting.type === 'choice' || setting.type === 'route'"
        :model-value="text"
        :options="setting.type === 'choice' ? setting.options.map(capitalised) : routes"
        :label="setting.title"
        :placeholder="
          value === undefined
            ? 'Mixed'
            : routes.length > 0
              ? 'Choose a route'
              : 'Draw a route first'
        "
        @update:model-value="set(name, $event)"
      />
      <PresetsField
        v-else-if="setting.type === 'presets'"
        :model-value="presets.chosen"
        :known="presets.known"
        owner="The tree"
        @update:model-value="set(name, $event.length > 0 ? $event : undefined)"
      />
      <SquadField
        v-else-if="name === 'squad'"
        :model-value="value === undefined ? undefined : (text ?? '')"
        :scene="bench.scene"
        @update:model-value="set(name, $event || undefined)"
      />
      <FilePicker
        v-else-if="setting.type === 'tree' || setting.type === 'script'"
        :model-value="text"
        :label="setting.title"
        :from="bench.path"
        :role="setting.type === 'script' ? 'entity' : undefined"
        :placeholder="value === undefined ? 'Mixed' : undefined"
        @update:model-value="set(name, $event)"
      />
      <template v-else>
        <input
          v-if="setting.type === 'colour'"
          type="color"
          class="control swatch"
          aria-label="Pick a tint"
          :value="text?.slice(0, 7)"
          @input="set(name, ($event.target as HTMLInputElement).value, `tint ${indexes.join()}`)"
        />
        <TextField
          :model-value="text ?? ''"
          :label="setting.title"
          :placeholder="value === undefined ? 'Mixed' : 'None'"
          :validate="setting.type === 'colour' ? colourFault : undefined"
          @update:model-value="set(name, $event.trim())"
        />
      </template>
    </FieldRow>
    <StartingValues
      v-if="component === 'behaviourTree' && indexes.length === 1 && entities[0]"
      :scene="bench.scene"
      :entity="entities[0]"
      @change="set('values', $event)"
    />
  </PanelSection>
</template>

<style scoped>
.swatch {
  flex: none;
  width: var(--control-height);
  padding: 3px;
}
.swatch::-webkit-color-swatch-wrapper {
  padding: 0;
}
.swatch::-webkit-color-swatch {
  border: 0;
  border-radius: 3px;
}
</style>
