<script setup lang="ts">
import { computed } from 'vue';
import { isBinding } from '../../../runtime/document/signature';
import NumberField from '../../ui/NumberField.vue';
import SelectField from '../../ui/SelectField.vue';

/** "all", "any" or a count of children. */
const props = defineProps<{
  modelValue: unknown;
  label: string;
  childCount: number;
  placeholder?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [quota: string | number] }>();

const OPTIONS = [
  { value: 'all', label: 'All children' },
  { value: 'any', label: 'Any child' },
  { value: 'count', label: 'At least' },
];

const count = computed(() => (typeof props.modelValue === 'number' ? props.modelValue : undefined));
const chosen = computed(() => {
  if (count.value !== undefined) return 'count';
  return isBinding(props.modelValue) ? props.modelValue.key : props.modelValue?.toString();
});

function validate(value: number) {
  const most = Math.max(props.childCount, 1);
  return value > most ? `It cannot be more than the number of children, ${most}.` : undefined;
}

function choose(choice: string) {
  emit('update:modelValue', choice === 'count' ? (props.childCount > 1 ? 2 : 1) : choice);
}
</script>

<template>
  <div class="quota">
    <SelectField
      :model-value="chosen"
      :options="OPTIONS"
      :label="label"
      :placeholder="placeholder"
      @update:model-value="choose"
    />
    <NumberField
      v-if="count !== undefined"
      :model-value="count"
      :label="`${label} count`"
      unit="children"
      :range="{ integer: true, min: 1 }"
      :validate="validate"
      @update:model-value="emit('update:modelValue', $event)"
    />
  </div>
</template>

<style scoped>
.quota {
  display: grid;
  flex: 1;
  gap: 4px;
  min-width: 0;
}
</style>
