<script setup lang="ts">
import { computed } from 'vue';
import type { TimestampDeclaration } from '../../runtime/document/tree';
import EventPicker from '../forms/params/EventPicker.vue';
import { useTreeEditing } from '../forms/tree-editing';
import FieldRow from '../ui/FieldRow.vue';
import SelectField from '../ui/SelectField.vue';
import { useEntries } from './entries';
import EntryRow from './EntryRow.vue';

const props = defineProps<{ declared: TimestampDeclaration; at: number }>();

const editing = useTreeEditing();
const entries = useEntries();
const others = computed(() => [
  { value: '', label: 'Nothing' },
  ...editing.timestamps
    .filter(({ name }) => name !== props.declared.name)
    .map(({ name }) => ({ value: name, label: name })),
]);
const summary = computed(() => {
  const { setOn, clears } = props.declared;
  const set = setOn ? `on ${setOn}` : 'set by the calling tree';
  return clears ? `${set}, clears ${clears}` : set;
});

function amend(members: Partial<TimestampDeclaration>) {
  entries.amend('timestamp', props.declared.name, members);
}
</script>

<template>
  <EntryRow of="timestamp" :name="declared.name" :at="at" :comment="declared.comment">
    <span class="aside truncate" :title="summary">{{ summary }}</span>
    <template #details>
      <FieldRow label="Set on" help="The event at which it records the time.">
        <EventPicker
          :model-value="declared.setOn"
          label="Set on"
          @update:model-value="amend({ setOn: $event })"
        />
      </FieldRow>
      <FieldRow label="Clears" help="Another timestamp that stops counting when this one is set.">
        <SelectField
          :model-value="declared.clears ?? ''"
          :options="others"
          label="Clears"
          @update:model-value="amend({ clears: $event || undefined })"
        />
      </FieldRow>
    </template>
  </EntryRow>
</template>
