<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { computed, useTemplateRef, watch } from 'vue';
import { declarationsOf, nameFault } from '../../runtime/project/keys/declarations';
import type { NameKind } from '../../runtime/project/keys/mentions';
import { orderEntries } from '../forms/order-menu';
import { useTreeEditing } from '../forms/tree-editing';
import { liesAt } from '../forms/wording';
import { movableKeys, moveKeys } from '../refactoring/move-keys';
import { preview } from '../refactoring/preview';
import AppButton from '../ui/AppButton.vue';
import FieldRow from '../ui/FieldRow.vue';
import { showMenu } from '../ui/menu';
import TextField from '../ui/TextField.vue';
import { useUsages } from '../project-index/usages';
import { isEntry, useEntries } from './entries';
import RowFrame from './RowFrame.vue';
import UseList from './UseList.vue';

/**
 * A key, event or timestamp in one line, which opens to show the `details` slot and its uses. `at`
 * is its place among the declarations; one that is undeclared, or comes from a key set, has none.
 */
const props = defineProps<{ of: NameKind; name: string; at?: number; comment?: string }>();

const editing = useTreeEditing();
const entries = useEntries();
const row = useTemplateRef('row');
const nameField = useTemplateRef('nameField');
const entry = computed(() => ({ of: props.of, name: props.name }));
const open = computed(() => isEntry(entries.opened.value, entry.value));
const notes = computed(() =>
  editing
    .problemsOf()
    .filter((problem) =>
      props.at === undefined
        ? props.of === 'key' && liesAt(problem, 'values', props.name)
        : liesAt(problem, `${props.of}s`, props.at),
    ),
);

watch(entries.naming, (wanted) => isEntry(wanted, entry.value) && nameField.value?.focus());

function validate(typed: string) {
  const others = declarationsOf(editing.tree, props.of).filter((_, at) => at !== props.at);
  const inherited = editing[`${props.of}s`].filter(({ file }) => file !== editing.path);
  return nameFault(typed.trim(), props.of, [...others, ...inherited]);
}

function toggle() {
  entries.opened.value = open.value ? undefined : entry.value;
}

function remove() {
  row.value?.handOverFocus();
  entries.remove(entry.value);
}

const acrossProject = computed(() => {
  const { of, name } = props;
  const tree = editing.path;
  return [
    { label: 'Find usages', run: () => useUsages().find({ of, name, tree }) },
    {
      label: 'Rename everywhere…',
      run: () => preview({ kind: 'rename', of, from: name, to: name, tree }),
    },
  ];
});

function openMenu(event: Event) {
  if (props.at === undefined) return showMenu(event, acrossProject.value);
  // A key moves among those that it is listed with.
  const groups = declarationsOf(editing.tree, props.of).map(
    (it) => ('group' in it && it.group) || '',
  );
  const peers = groups.flatMap((group, at) => (group === groups[props.at!] ? at : []));
  const place = peers.indexOf(props.at);
  showMenu(event, [
    { label: open.value ? 'Hide details' : 'Show details and uses', run: toggle },
    ...acrossProject.value,
    ...(props.of === 'key' && movableKeys(editing.path).includes(props.name)
      ? [{ label: 'Move to a key set…', run: () => moveKeys(editing.path, [props.name]) }]
      : []),
    ...orderEntries(place, peers.length, (by) =>
      entries.move(entry.value, peers[place + by]! - props.at!),
    ),
    { label: `Delete ${props.of}`, run: remove },
  ]);
}
</script>

<template>
  <RowFrame
    ref="row"
    :label="`${of} ${name}`"
    opener="Details and uses"
    :open="open"
    :notes="notes"
    @toggle="toggle"
    @hover="entries.hovered.value = $event ? entry : undefined"
    @menu="openMenu"
  >
    <TextField
      v-if="at !== undefined"
      ref="nameField"
      :model-value="name"
      label="Name"
      :title="comment ? `${name}: ${comment}` : name"
      :validate="validate"
      @update:model-value="entries.rename(entry, $event.trim())"
    />
    <span v-else class="fixed-name truncate" :title="comment ? `${name}: ${comment}` : name">{{
      name
    }}</span>
    <slot />
    <template #details>
      <slot name="details" />
      <FieldRow v-if="at !== undefined" label="Comment">
        <TextField
          :model-value="comment ?? ''"
          label="Comment"
          placeholder="What it is for"
          prose
          @update:model-value="entries.amend(of, name, { comment: $event.trim() || undefined })"
        />
      </FieldRow>
      <UseList :of="of" :name="name" />
      <p v-if="acrossProject.length > 0" class="across">
        <button
          v-for="{ label, run } in acrossProject"
          :key="label"
          type="button"
          class="link"
          @click="run"
        >
          {{ label }}
        </button>
      </p>
      <AppButton
        v-if="at !== undefined"
        class="delete"
        variant="quiet"
        :icon="Trash2"
        @click="remove"
      >
        Delete {{ of }}
      </AppButton>
    </template>
  </RowFrame>
</template>

<style scoped>
.across {
  display: flex;
  gap: 4px;
  padding: 2px 4px 0;
  font-size: var(--text-small);
  line-height: 24px;
}
.across .link {
  padding-inline: 5px;
  border-radius: var(--radius);
}
</style>
