<script setup lang="ts">
import { Undo2 } from '@lucide/vue';
import { computed } from 'vue';
import { own } from '../../runtime/document/json/shape';
import type { SeenKey } from '../../runtime/document/seen';
import { formatValue, typeLabel, type Value } from '../../runtime/expression/values';
import { setStart } from '../../runtime/project/keys/overrides';
import { seenThrough } from '../../runtime/project/keys/sets';
import FileLink from '../forms/FileLink.vue';
import { useTreeEditing } from '../forms/tree-editing';
import ValueField from '../forms/ValueField.vue';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import EntryRow from './EntryRow.vue';
import SquadMark from './SquadMark.vue';

/** A key of a key set. Only its starting value can be changed here, and that is for this file alone. */
const props = defineProps<{ seen: SeenKey }>();

const editing = useTreeEditing();
const override = computed(() => own(editing.tree.values ?? {}, props.seen.name));
const wayBack = computed(() => {
  const sets = seenThrough(editing.tree.uses ?? [], editing.surroundings.keySetAt);
  const value = sets.keys.find(({ name }) => name === props.seen.name)?.value;
  return `Go back to ${value === undefined ? 'unset' : formatValue(value, props.seen) || 'empty'}`;
});

function startAs(value: Value | undefined) {
  const { name } = props.seen;
  editing.edit(`${value === undefined ? 'Reset' : 'Override'} key ${name}`, (tree) =>
    setStart(tree, name, value, editing.surroundings.keySetAt),
  );
}
</script>

<template>
  <EntryRow of="key" :name="seen.name" :comment="seen.comment">
    <IconButton
      v-if="override !== undefined"
      class="back"
      :icon="Undo2"
      :label="wayBack"
      @click="startAs(undefined)"
    />
    <SquadMark v-if="seen.squad" />
    <span class="type truncate" :title="typeLabel(seen)">{{
      seen.item && !editing.isSet ? seen.type : typeLabel(seen)
    }}</span>
    <div class="start" :class="{ overridden: override !== undefined }">
      <ValueField
        :model-value="override === undefined ? seen.value : override"
        :type="seen"
        label="Starting value"
        placeholder="unset"
        :entities="[]"
        :trees="editing.treePaths"
        compact
        @update:model-value="startAs"
      />
    </div>
    <template #details>
      <p v-if="seen.comment" class="hint">{{ seen.comment }}</p>
      <FieldRow label="Declared in">
        <FileLink :path="seen.file" :place="{ member: ['keys', seen.index] }" />
      </FieldRow>
      <FieldRow v-if="seen.valueFrom && seen.valueFrom !== editing.path" label="Value from">
        <FileLink :path="seen.valueFrom" :place="{ member: ['values', seen.name] }" />
      </FieldRow>
      <FieldRow label="Type">
        <span class="fact"
          >{{ typeLabel(seen) }}{{ seen.squad ? ', shared by the squad' : '' }}</span
        >
      </FieldRow>
    </template>
  </EntryRow>
</template>

<style scoped>
.type {
  padding-left: 6px;
}
.type,
.fact {
  line-height: var(--control-height);
}
.back {
  color: var(--accent);
}
.overridden {
  border-radius: var(--radius);
  background: var(--accent-soft);
}
.form .details .hint {
  padding: 2px 8px;
}
</style>
