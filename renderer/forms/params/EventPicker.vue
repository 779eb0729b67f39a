<script setup lang="ts">
import { computed } from 'vue';
import { declare, nameFault } from '../../../runtime/project/keys/declarations';
import { askText } from '../../ui/ask';
import ComboField from '../../ui/ComboField.vue';
import { useTreeEditing } from '../tree-editing';

/** The events that the tree declares or already names, and a way to declare another. */
defineProps<{
  modelValue: string | undefined;
  label: string;
  placeholder?: string;
  error?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [name: string] }>();

const editing = useTreeEditing();
const options = computed(() => {
  const names = [...editing.events.map(({ name }) => name), ...editing.uses.event.keys()];
  return [...new Set(names)].map((name) => ({ value: name, label: name }));
});

async function create(typed: string) {
  const validate = (text: string) => nameFault(text, 'event', editing.events);
  const name =
    typed || (await askText({ title: 'New event', label: 'Name', confirm: 'Create', validate }));
  if (!name) return;
  editing.asOneStep(`Add event ${name}`, () => {
    editing.edit('Add event', (tree) => declare(tree, 'event', { name }));
    emit('update:modelValue', name);
  });
}
</script>

<template>
  <ComboField
    :model-value="modelValue"
    :options="options"
    :label="label"
    :placeholder="placeholder ?? 'Choose an event'"
    :error="error"
    :create-label="(typed) => (typed ? `New event “${typed}”` : 'New event…')"
    @update:model-value="emit('update:modelValue', $event)"
    @create="create"
  />
</template>
