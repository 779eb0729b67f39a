<script setup lang="ts">
import type { KeyDeclaration } from '../../runtime/document/tree';
import { zeroOf, type KeyType, type Value } from '../../runtime/expression/values';
import { retypeKey, retypingLosses } from '../../runtime/project/keys/retype';
import { keyTypeOptions } from '../forms/key-types';
import { useTreeEditing } from '../forms/tree-editing';
import ValueField from '../forms/ValueField.vue';
import CheckBox from '../ui/CheckBox.vue';
import FieldRow from '../ui/FieldRow.vue';
import SelectField from '../ui/SelectField.vue';
import { toast } from '../ui/toasts';
import { useEntries } from './entries';
import EntryRow from './EntryRow.vue';

const props = defineProps<{ declared: KeyDeclaration; at: number }>();

const TYPES = keyTypeOptions();

const editing = useTreeEditing();
const entries = useEntries();

function retype(type: KeyType) {
  const { name } = props.declared;
  const before = editing.tree;
  editing.edit(`Retype key ${name}`, (tree) => retypeKey(tree, name, type, editing.signatures));
  const losses = retypingLosses(before, editing.tree, name);
  if (losses) toast(`${losses} Undo takes this back.`);
}

const startAs = (value: Value | undefined) => entries.amend('key', props.declared.name, { value });
</script>

<template>
  <EntryRow of="key" :name="declared.name" :at="at" :comment="declared.comment">
    <SelectField
      class="type"
      :model-value="declared.type"
      :options="TYPES"
      label="Type"
      @update:model-value="retype"
    />
    <div class="start">
      <ValueField
        :model-value="declared.value"
        :type="declared.type"
        label="Starting value"
        :entities="[]"
        optional
        compact
        @update:model-value="startAs"
        @clear="startAs(undefined)"
      />
    </div>
    <template #details>
      <FieldRow label="Starts set" help="An unset key reads as false, 0 or empty, and fails isSet.">
        <CheckBox
          :model-value="declared.value !== undefined"
          label="Starts set"
          bare
          @update:model-value="startAs($event ? zeroOf(declared.type) : undefined)"
        />
      </FieldRow>
      <FieldRow label="Local" help="When this tree runs as a subtree, each call has its own.">
        <CheckBox
          :model-value="declared.local === true"
          label="Local"
          bare
          @update:model-value="entries.amend('key', declared.name, { local: $event || undefined })"
        />
      </FieldRow>
    </template>
  </EntryRow>
</template>

<style scoped>
.summary > .type {
  flex: 0 0 70px;
  gap: 0;
  color: var(--text-muted);
}
.start {
  display: flex;
  flex: 0 0 25%;
  min-width: 0;
}
.start :deep(.field-error) {
  margin-left: calc(24px - 75cqw);
  text-align: right;
}
</style>
