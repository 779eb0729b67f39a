<script setup lang="ts">
import { computed } from 'vue';
import type { SceneDocument } from '../../../runtime/arena/scene';
import { parseValue, typedOf, type Item, type Value } from '../../../runtime/expression/values';
import { useProject } from '../../shell/project';
import ComboField from '../../ui/ComboField.vue';
import TextField from '../../ui/TextField.vue';
import type { FieldType } from '../key-types';
import ListField from '../ListField.vue';
import ValueField from '../ValueField.vue';
import { entityOptions } from './entity-options';

/** A key's value as a scene or a scenario holds it: an entity goes by its name. */
const props = defineProps<{
  modelValue: Value | undefined;
  type: FieldType;
  label: string;
  scene: SceneDocument | undefined;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: Value] }>();

const NOBODY = '';
const NONE = 'none';

const project = useProject();
const typed = computed(() => typedOf(props.type));
const options = computed(() => [{ value: NOBODY, label: NONE }, ...entityOptions(props.scene)]);

const namesText = computed(() => {
  const quoted = (name: string) => (/[",]/.test(name) ? JSON.stringify(name) : name);
  const names: readonly Item[] = [props.modelValue ?? []].flat();
  return names.map((name) => quoted(String(name ?? NONE))).join(', ');
});
const parseNames = (text: string) => parseValue(text, { type: 'list', item: 'string' });

function takeNames(text: string) {
  const isNobody = (name: string) =>
    name === NONE && !options.value.some(({ value }) => value === name);
  const names = parseNames(text).value as readonly string[];
  emit(
    'update:modelValue',
    names.map((name) => (isNobody(name) ? null : name)),
  );
}
</script>

<template>
  <ComboField
    v-if="typed.type === 'entity'"
    :model-value="modelValue === null ? NOBODY : modelValue?.toString()"
    :options="options"
    :label="label"
    placeholder="Choose an entity"
    @update:model-value="emit('update:modelValue', $event === NOBODY ? null : $event)"
  />
  <ListField
    v-else-if="typed.item === 'entity'"
    :model-value="modelValue"
    :label="label"
    :blank="options[1]?.value ?? null"
    compact
    @update:model-value="emit('update:modelValue', $event)"
  >
    <template #text>
      <TextField
        :model-value="namesText"
        :label="label"
        :title="namesText"
        placeholder="empty"
        :validate="(text) => parseNames(text).fault"
        @update:model-value="takeNames"
      />
    </template>
    <template #item="item">
      <SceneValueField
        :model-value="item.value"
        type="entity"
        :label="item.label"
        :scene="scene"
        @update:model-value="item.set"
      />
    </template>
  </ListField>
  <ValueField
    v-else
    :model-value="modelValue"
    :type="type"
    :label="label"
    :trees="project.filesOf('tree')"
    compact
    @update:model-value="emit('update:modelValue', $event)"
  />
</template>
