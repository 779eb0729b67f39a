<script setup lang="ts" generic="T extends string | number">
import { computed } from 'vue';
import type { Option } from './option';

/** One of a few choices. With no fitting option it shows the placeholder, or else the value. */
const props = defineProps<{
  modelValue: T | undefined;
  options: readonly Option<T>[];
  label: string;
  placeholder?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: T] }>();

// A `<selectedcontent>` would go on showing a label that has changed since it was chosen.
const shown = computed(() => {
  const { modelValue, options, placeholder } = props;
  return options.find(({ value }) => value === modelValue)?.label ?? modelValue ?? placeholder;
});

function choose(event: Event) {
  const select = event.target as HTMLSelectElement;
  const chosen = props.options.find((option) => String(option.value) === select.value);
  // The owner may refuse the choice, so the box moves only when the model does.
  select.value = String(props.modelValue ?? '');
  if (chosen) emit('update:modelValue', chosen.value);
}
</script>

<template>
  <select class="control select" :aria-label="label" :value="modelValue ?? ''" @change="choose">
    <button type="button">
      <span class="truncate">{{ shown }}</span>
    </button>
    <option
      v-if="!options.some((option) => option.value === modelValue)"
      :value="modelValue ?? ''"
      disabled
      hidden
    >
      {{ modelValue ?? placeholder }}
    </option>
    <option
      v-for="option in options"
      :key="option.value"
      :value="option.value"
      :disabled="option.disabled"
      :data-detail="option.detail"
    >
      {{ option.label }}
    </option>
  </select>
</template>

<style scoped>
.select,
.select::picker(select) {
  appearance: base-select;
}
.select {
  align-items: center;
  gap: 4px;
  min-height: 0;
  white-space: nowrap;
}
.select::picker-icon {
  content: '';
  flex: none;
  width: 6px;
  height: 6px;
  margin: -3px 3px 0 auto;
  border: solid var(--text-muted);
  border-width: 0 1.5px 1.5px 0;
  rotate: 45deg;
}
.select::picker(select) {
  max-height: 320px;
  margin-block: 4px;
  padding: 4px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius-large);
  background: var(--bg-raised);
  color: var(--text);
  box-shadow: var(--shadow-popup);
}
option {
  min-height: var(--control-height);
  padding: 0 8px;
  border-radius: var(--radius);
  outline: none;
}
option:is(:hover, :focus-visible):enabled {
  background: var(--bg-selected);
}
option::checkmark {
  color: var(--accent);
}
option[data-detail]::after {
  content: attr(data-detail) / '';
  margin-left: auto;
  padding-left: 12px;
  color: var(--text-muted);
  font-size: var(--text-small);
}
</style>
