<script setup lang="ts">
import { computed } from 'vue';
import type { SeenKey } from '../../runtime/document/seen';
import type { KeyDeclaration } from '../../runtime/document/tree';
import { bandsOf } from '../forms/key-bands';
import { useTreeEditing } from '../forms/tree-editing';
import BandHeading from './BandHeading.vue';
import { useEntries } from './entries';
import InheritedKeyRow from './InheritedKeyRow.vue';
import KeyRow from './KeyRow.vue';

/** The file's own keys and those of its sets, under their groups. Only the first `shown` are drawn. */
const props = defineProps<{ matches: (name: string) => boolean }>();
const shown = defineModel<number>('shown', { required: true });

type Line = { readonly id: string | number } & (
  | { readonly heading: { group: string; from?: string } }
  | { readonly own: { declared: KeyDeclaration; at: number } }
  | { readonly seen: SeenKey }
);

const editing = useTreeEditing();
const entries = useEntries();

const keys = computed(() => {
  const { path } = editing;
  // An own key is known by its place, so that a rename keeps the row and with it the focus.
  const own = editing.tree.keys.map((declared, at) => {
    return { ...declared, file: path, line: { id: at, own: { declared, at } } };
  });
  const inherited = editing.keys
    .filter(({ file }) => file !== path)
    .map((seen) => ({ ...seen, line: { id: `key ${seen.name}`, seen } }));
  return [...own, ...inherited].filter(
    ({ name, group }) => props.matches(name) || (!!group && props.matches(group)),
  );
});

/** One flat list, so that a key keeps its row when it moves to another group. */
const lines = computed(() => {
  let room = shown.value;
  return bandsOf(keys.value, editing.path).flatMap(({ id, group, file, keys }): Line[] => {
    const rows = keys.filter(({ name }) => room-- > 0 || name === entries.opened.value?.name);
    const from = file === editing.path ? undefined : file;
    const heading = rows.length > 0 && (group || from) ? [{ id, heading: { group, from } }] : [];
    return [...heading, ...rows.map(({ line }) => line)];
  });
});
</script>

<template>
  <p v-if="editing.keys.length === 0" class="hint">
    Keys are what an agent remembers. Add one, and nodes can test and set it.
  </p>
  <p v-else-if="keys.length === 0" class="hint">No key has that in its name.</p>
  <template v-for="line in lines" :key="line.id">
    <BandHeading v-if="'heading' in line" v-bind="line.heading" />
    <KeyRow v-else-if="'own' in line" v-bind="line.own" />
    <InheritedKeyRow v-else :seen="line.seen" />
  </template>
  <button v-if="keys.length > shown" type="button" class="link more" @click="shown *= 4">
    Show more of the {{ keys.length }} keys
  </button>
</template>

<style scoped>
.more {
  height: var(--control-height);
  margin-left: 32px;
}
</style>
