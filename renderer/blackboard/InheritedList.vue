<script setup lang="ts">
import { computed } from 'vue';
import { writesOf } from '../../runtime/document/event-writes';
import FileLink from '../forms/FileLink.vue';
import { useTreeEditing } from '../forms/tree-editing';
import { listed } from '../forms/wording';
import BandHeading from './BandHeading.vue';
import EntryRow from './EntryRow.vue';
import FieldRow from '../ui/FieldRow.vue';

/** The events or timestamps that come from key sets. */
const props = defineProps<{ of: 'event' | 'timestamp'; matches: (name: string) => boolean }>();

const editing = useTreeEditing();
const byFile = computed(() => {
  const all =
    props.of === 'event'
      ? editing.events.map((it) => {
          const written = listed(writesOf(it).map(([key]) => key));
          return { ...it, summary: written && `sets ${written}` };
        })
      : editing.timestamps.map((it) => ({ ...it, summary: it.setOn && `on ${it.setOn}` }));
  const shown = all.filter(({ file, name }) => file !== editing.path && props.matches(name));
  return Map.groupBy(shown, ({ file }) => file);
});
</script>

<template>
  <template v-for="[file, rows] in byFile" :key="file">
    <BandHeading :from="file" />
    <EntryRow
      v-for="{ name, index, comment, summary } in rows"
      :key="index"
      :of="of"
      :name="name"
      :comment="comment"
    >
      <span class="aside truncate" :title="summary">{{ summary }}</span>
      <template #details>
        <FieldRow label="Declared in">
          <FileLink :path="file" :place="{ member: [`${of}s`, index] }" />
        </FieldRow>
      </template>
    </EntryRow>
  </template>
</template>
