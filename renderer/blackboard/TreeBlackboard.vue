<script setup lang="ts">
import { KeyRound, Plus, Table2 } from '@lucide/vue';
import { computed, onUnmounted, ref, watchEffect } from 'vue';
import { declare, freeName } from '../../runtime/project/keys/declarations';
import { likelyType } from '../../runtime/project/keys/likely-type';
import { NAME_KINDS } from '../../runtime/project/keys/mentions';
import { accessByNode } from '../../runtime/project/keys/uses';
import '../forms/form.css';
import { provideTreeEditing } from '../forms/tree-editing';
import { onReveal } from '../shell/tabs';
import { showTuning } from '../tuning/store';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import PanelSection from '../ui/PanelSection.vue';
import SearchField from '../ui/SearchField.vue';
import { provideEntries } from './entries';
import EnumSection from './EnumSection.vue';
import EventRow from './EventRow.vue';
import { useHighlight } from './highlight';
import InheritedList from './InheritedList.vue';
import KeyBands from './KeyBands.vue';
import TimestampRow from './TimestampRow.vue';
import UndeclaredList from './UndeclaredList.vue';
import { keySetMenu } from './key-set-menu';
import UsedSets from './UsedSets.vue';

/** All that a tree or a key set declares. */
const props = defineProps<{ path: string }>();

const FILTER_FROM = 12;
const PAGE = 60;

const editing = provideTreeEditing(props.path);
const entries = provideEntries(editing);
const highlight = useHighlight();

const filter = ref('');
const shown = ref(PAGE);
const matches = (name: string) => name.toLowerCase().includes(filter.value.trim().toLowerCase());
/** Rows are keyed by place, so that a rename keeps the row and with it the focus. */
const rowsOf = <T extends { name: string }>(list: readonly T[]) =>
  list.map((declared, at) => ({ declared, at })).filter(({ declared }) => matches(declared.name));

watchEffect(() => {
  if (editing.isSet) return;
  const entry = entries.lookedAt.value;
  const uses = entry && editing.uses[entry.of].get(entry.name);
  highlight.shown = uses && { path: props.path, access: accessByNode(uses) };
});
onUnmounted(() => highlight.shown?.path === props.path && (highlight.shown = undefined));

onReveal(props.path, ({ node, member: [list, at] = [] }) => {
  if (node !== undefined) return;
  if (list === 'enums' || list === 'values') filter.value = '';
  if (list === 'enums') entries.openedEnum.value = editing.tree.enums?.[Number(at)]?.name;
  if (list === 'values') entries.opened.value = { of: 'key', name: String(at) };
  if (list === 'presets') showTuning();
  const of = NAME_KINDS.find((kind) => `${kind}s` === list);
  const declared = of && editing.tree[`${of}s`][Number(at)];
  if (!declared) return;
  filter.value = '';
  shown.value = Math.max(shown.value, Number(at) + 1);
  entries.opened.value = { of, name: declared.name };
});

function addKey() {
  filter.value = '';
  shown.value = Math.max(shown.value, editing.keys.length + 1);
  void entries.add('key', { name: freeName('newKey', editing.keys), type: 'bool' });
}

function declareKey(name: string) {
  const type = likelyType(editing.tree, name, editing.surroundings);
  editing.edit(`Declare key ${name}`, (tree) => declare(tree, 'key', { name, type }));
}

function addEvent(name = freeName('NewEvent', editing.events)) {
  filter.value = '';
  void entries.add('event', { name });
}

/** A timestamp needs an event, so with none at hand one is declared along with it. */
function addTimestamp(name = freeName('NewTimestamp', editing.timestamps)) {
  filter.value = '';
  const known = editing.events[0]?.name ?? editing.uses.event.keys().next().value;
  const setOn = known ?? 'NewEvent';
  editing.asOneStep('Add timestamp', () => {
    if (!known) editing.edit('Add event', (tree) => declare(tree, 'event', { name: setOn }));
    void entries.add('timestamp', { name, setOn });
  });
}

/** Where many names would be cut, they take room from the starting values. */
const hasLongNames = computed(
  () => editing.keys.filter(({ name }) => name.length > 13).length * 5 > editing.keys.length,
);
</script>

<template>
  <div class="form blackboard" :class="{ 'long-names': hasLongNames }">
    <PanelSection
      :title="editing.isSet ? 'Keys' : 'Blackboard'"
      class="keys"
      :count="editing.keys.length"
    >
      <template #actions>
        <slot name="actions" />
        <IconButton v-if="!editing.isSet" :icon="Table2" label="Tuning table" @click="showTuning" />
        <IconButton
          :icon="KeyRound"
          label="Use a key set"
          aria-haspopup="menu"
          @click="showMenu($event, keySetMenu(editing))"
        />
        <IconButton :icon="Plus" label="Add key" @click="addKey" />
      </template>
      <UsedSets />
      <div v-if="editing.keys.length >= FILTER_FROM || filter" class="filter">
        <SearchField v-model="filter" label="Filter by name" />
      </div>
      <KeyBands v-model:shown="shown" :matches="matches" />
      <UndeclaredList of="key" :matches="matches" @declare="declareKey" />
    </PanelSection>

    <PanelSection title="Events" :count="editing.events.length">
      <template #actions>
        <IconButton :icon="Plus" label="Add event" @click="addEvent()" />
      </template>
      <p v-if="editing.events.length === 0" class="hint">
        An event can set keys and move a state machine on.
      </p>
      <EventRow v-for="row in rowsOf(editing.tree.events)" :key="row.at" v-bind="row" />
      <InheritedList of="event" :matches="matches" />
      <UndeclaredList of="event" :matches="matches" @declare="addEvent" />
    </PanelSection>

    <PanelSection title="Timestamps" :count="editing.timestamps.length">
      <template #actions>
        <IconButton :icon="Plus" label="Add timestamp" @click="addTimestamp()" />
      </template>
      <p v-if="editing.timestamps.length === 0" class="hint">
        A timestamp records when an event came, for <code>since()</code> in an expression.
      </p>
      <TimestampRow v-for="row in rowsOf(editing.tree.timestamps)" :key="row.at" v-bind="row" />
      <InheritedList of="timestamp" :matches="matches" />
      <UndeclaredList of="timestamp" :matches="matches" @declare="addTimestamp" />
    </PanelSection>

    <EnumSection :matches="matches" @adding="filter = ''" />
    <slot />
  </div>
</template>

<style scoped>
.blackboard :deep(.heading) {
  position: sticky;
  top: 0;
  z-index: 1;
  background: var(--bg-panel);
}
.blackboard :deep(:is(input, select, button, textarea)) {
  scroll-margin-top: var(--header-height);
}
.filter {
  padding: 0 12px 6px;
}
</style>
