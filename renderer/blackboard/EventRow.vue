<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { membersForWrites, writesOf, type Write } from '../../runtime/document/event-writes';
import type { EventDeclaration } from '../../runtime/document/tree';
import { seenBy } from '../../runtime/document/seen';
import { quoteName } from '../../runtime/expression/tokens';
import { amend } from '../../runtime/project/keys/declarations';
import ExpressionField from '../forms/expression/ExpressionField.vue';
import { exampleOf } from '../forms/params/form';
import KeyPicker from '../forms/params/KeyPicker.vue';
import { useTreeEditing } from '../forms/tree-editing';
import { listed } from '../forms/wording';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import { useEntries } from './entries';
import EntryRow from './EntryRow.vue';

const props = defineProps<{ declared: EventDeclaration; at: number }>();

const editing = useTreeEditing();
const entries = useEntries();
const writes = computed(() => writesOf(props.declared));
const written = computed(() => writes.value.map(([key]) => key));
const summary = computed(() => (writes.value.length > 0 ? `sets ${listed(written.value)}` : ''));

function setWrites(list: readonly Write[]) {
  entries.amend('event', props.declared.name, membersForWrites(list));
}

function addWrite(key: string) {
  const { name } = props.declared;
  editing.edit(`Change event ${name}`, (tree) => {
    // The key may have been declared in this very step.
    const { keys } = seenBy(tree, editing.surroundings.keySetAt);
    const example = exampleOf(keys.find((each) => each.name === key) ?? { type: 'bool' });
    const list: Write[] = [...writes.value, [key, example || quoteName(key)]];
    return amend(tree, 'event', name, membersForWrites(list));
  });
}
</script>

<template>
  <EntryRow of="event" :name="declared.name" :at="at" :comment="declared.comment">
    <span class="aside truncate" :title="summary">{{ summary }}</span>
    <template #details>
      <FieldRow v-for="([key, expression], i) in writes" :key="key" :label="`${key} =`">
        <ExpressionField
          :model-value="expression"
          :label="`Value for ${key}`"
          :vocabulary="{ ...editing.vocabulary, draws: true }"
          :wanted="editing.keys.find(({ name }) => name === key)"
          @update:model-value="setWrites(writes.with(i, [key, $event]))"
        />
        <IconButton
          :icon="X"
          :label="`Stop setting ${key}`"
          @click="setWrites(writes.toSpliced(i, 1))"
        />
      </FieldRow>
      <FieldRow
        :label="writes.length > 0 ? 'Then sets' : 'Sets'"
        help="Keys that are written, in order, as soon as the event is sent."
      >
        <KeyPicker
          :model-value="undefined"
          label="Add a key to set"
          placeholder="Add a key"
          :except="written"
          @update:model-value="addWrite"
        />
      </FieldRow>
    </template>
  </EntryRow>
</template>
