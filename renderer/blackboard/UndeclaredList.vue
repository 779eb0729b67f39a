<script setup lang="ts">
import { computed } from 'vue';
import { fileKind } from '../../runtime/document/paths';
import type { NameKind } from '../../runtime/project/keys/mentions';
import { useTreeEditing } from '../forms/tree-editing';
import EntryRow from './EntryRow.vue';

/** The names that the tree uses and does not declare, each one click from being declared. */
const props = defineProps<{ of: NameKind; matches: (name: string) => boolean }>();
defineEmits<{ declare: [name: string] }>();

const MOST_SHOWN = 30;

const editing = useTreeEditing();
const names = computed(() => {
  const declared = new Set(editing[`${props.of}s`].map(({ name }) => name));
  // What only a subtree names is that tree's to declare.
  const used = [...editing.uses[props.of]]
    .filter(([, uses]) => uses.some(({ inFile }) => !inFile || fileKind(inFile) !== 'tree'))
    .map(([name]) => name);
  return used.filter((name) => !declared.has(name) && props.matches(name));
});
</script>

<template>
  <div v-if="names.length > 0" role="group" aria-label="Used but not declared">
    <p class="hint title" aria-hidden="true">Used but not declared</p>
    <EntryRow v-for="name in names.slice(0, MOST_SHOWN)" :key="name" :of="of" :name="name">
      <button type="button" class="link" @click="$emit('declare', name)">Declare</button>
    </EntryRow>
    <p v-if="names.length > MOST_SHOWN" class="hint">and {{ names.length - MOST_SHOWN }} more</p>
  </div>
</template>

<style scoped>
.title {
  margin-top: 6px;
}
.link {
  height: var(--control-height);
  padding: 0 4px;
  font-size: var(--text-small);
}
</style>
