<script setup lang="ts">
import { Link2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import { isBinding } from '../../../runtime/document/signature';
import type { KeyBinding, NumberSpec } from '../../../runtime/document/signature';
import { NUMBER_TYPES } from '../../../runtime/expression/values';
import IconButton from '../../ui/IconButton.vue';
import NumberField from '../../ui/NumberField.vue';
import KeyPicker from './KeyPicker.vue';

/** A number, or the key that it is read from. */
const props = defineProps<{
  modelValue: unknown;
  spec: NumberSpec & { readonly optional?: boolean };
  label: string;
  unit?: string;
  placeholder?: string;
  error?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: number | KeyBinding | undefined] }>();

/** The number stays in the document until a key is chosen. */
const choosing = ref(false);
const key = computed(() => (isBinding(props.modelValue) ? props.modelValue.key : undefined));
const bound = computed(() => choosing.value || key.value !== undefined);
let lastNumber: number | undefined;

function toggle() {
  if (key.value !== undefined) emit('update:modelValue', lastNumber);
  else choosing.value = !choosing.value;
}

function bind(name: string) {
  if (typeof props.modelValue === 'number') lastNumber = props.modelValue;
  choosing.value = false;
  emit('update:modelValue', { key: name });
}
</script>

<template>
  <KeyPicker
    v-if="bound"
    :model-value="key"
    :label="label"
    :accepts="NUMBER_TYPES"
    :error="error"
    @update:model-value="bind"
  />
  <NumberField
    v-else
    :model-value="typeof modelValue === 'number' ? modelValue : undefined"
    :label="label"
    :unit="unit"
    :range="spec"
    :step="spec.integer || (spec.max ?? Infinity) > 1 ? 1 : 0.05"
    :optional="spec.optional || spec.default !== undefined"
    :placeholder="placeholder"
    :error="error"
    @update:model-value="emit('update:modelValue', $event)"
    @clear="emit('update:modelValue', undefined)"
  />
  <IconButton
    :icon="Link2"
    :label="`Read ${label} from a key`"
    :aria-pressed="bound"
    @click="toggle"
  />
</template>
