<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed } from 'vue';
import { freeName } from '../../runtime/project/keys/declarations';
import { useTreeEditing } from '../forms/tree-editing';
import IconButton from '../ui/IconButton.vue';
import PanelSection from '../ui/PanelSection.vue';
import FileLink from '../forms/FileLink.vue';
import FieldRow from '../ui/FieldRow.vue';
import BandHeading from './BandHeading.vue';
import { useEntries } from './entries';
import EnumRow from './EnumRow.vue';
import RowFrame from './RowFrame.vue';

const props = defineProps<{ matches: (name: string) => boolean }>();
const emit = defineEmits<{ adding: [] }>();

const editing = useTreeEditing();
const entries = useEntries();
const opened = entries.openedEnum;
const own = computed(() =>
  (editing.tree.enums ?? [])
    .map((declared, at) => ({ declared, at }))
    .filter(({ declared }) => props.matches(declared.name)),
);
const inherited = computed(() =>
  Map.groupBy(
    editing.enums.filter(({ file, name }) => file !== editing.path && props.matches(name)),
    ({ file }) => file,
  ),
);

function add() {
  emit('adding');
  entries.addEnum(freeName('NewEnum', editing.enums), 'name');
}
</script>

<template>
  <PanelSection title="Enums" :count="editing.enums.length">
    <template #actions>
      <IconButton :icon="Plus" label="Add enum" @click="add" />
    </template>
    <p v-if="editing.enums.length === 0" class="hint">
      An enum names the options for a key, such as Calm, Wary and Combat.
    </p>
    <EnumRow v-for="row in own" :key="row.at" v-bind="row" />
    <template v-for="[file, enums] in inherited" :key="file">
      <BandHeading :from="file" />
      <RowFrame
        v-for="{ name, options, index } in enums"
        :key="name"
        :label="`enum ${name}`"
        opener="Options"
        :open="opened === name"
        :notes="[]"
        @toggle="opened = opened === name ? undefined : name"
      >
        <span class="fixed-name truncate">{{ name }}</span>
        <span class="aside truncate">{{ options.join(', ') }}</span>
        <template #details>
          <FieldRow label="Options"
            ><span class="options">{{ options.join(', ') }}</span></FieldRow
          >
          <FieldRow label="Declared in">
            <FileLink :path="file" :place="{ member: ['enums', index] }" />
          </FieldRow>
        </template>
      </RowFrame>
    </template>
  </PanelSection>
</template>

<style scoped>
.options {
  padding-block: calc((var(--control-height) - 1lh) / 2);
}
</style>
