<script setup lang="ts">
import { computed } from 'vue';
import type { SceneDocument } from '../../../runtime/arena/scene';
import type { KeyType, Value } from '../../../runtime/expression/values';
import ComboField from '../../ui/ComboField.vue';
import ValueField from '../ValueField.vue';
import { entityOptions } from './entity-options';

/** A key's value as a scene or a scenario holds it: an entity goes by its name. */
const props = defineProps<{
  modelValue: Value | undefined;
  type: KeyType;
  label: string;
  scene: SceneDocument | undefined;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: Value] }>();

const NOBODY = '';
const options = computed(() => [{ value: NOBODY, label: 'none' }, ...entityOptions(props.scene)]);
</script>

<template>
  <ComboField
    v-if="type === 'entity'"
    :model-value="modelValue === null ? NOBODY : modelValue?.toString()"
    :options="options"
    :label="label"
    placeholder="Choose an entity"
    @update:model-value="emit('update:modelValue', $event === NOBODY ? null : $event)"
  />
  <ValueField
    v-else
    :model-value="modelValue"
    :type="type"
    :label="label"
    compact
    @update:model-value="emit('update:modelValue', $event)"
  />
</template>
