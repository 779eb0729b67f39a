<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { computed, useTemplateRef, watch, watchPostEffect } from 'vue';
import type { EnumDeclaration } from '../../runtime/document/key-set';
import { freeName, moved, nameFault } from '../../runtime/project/keys/declarations';
import { amendEnum, enumNameFault } from '../../runtime/project/keys/enums';
import { withMember } from '../../runtime/project/keys/overrides';
import ListItems from '../forms/ListItems.vue';
import { orderEntries } from '../forms/order-menu';
import { useTreeEditing } from '../forms/tree-editing';
import { liesAt, listed } from '../forms/wording';
import { useUsages } from '../project-index/usages';
import { refactorFrom } from '../refactoring/in-file';
import AppButton from '../ui/AppButton.vue';
import FieldRow from '../ui/FieldRow.vue';
import { showMenu } from '../ui/menu';
import TextField from '../ui/TextField.vue';
import { toast } from '../ui/toasts';
import { useEntries } from './entries';
import RowFrame from './RowFrame.vue';

const props = defineProps<{ declared: EnumDeclaration; at: number }>();

const editing = useTreeEditing();
const entries = useEntries();
const row = useTemplateRef('row');
const nameField = useTemplateRef('nameField');
const optionList = useTemplateRef('optionList');
const open = computed(() => entries.openedEnum.value === props.declared.name);
const notes = computed(() => editing.problemsOf().filter((it) => liesAt(it, 'enums', props.at)));
const options = computed(() => props.declared.options.map((name) => ({ name })));

watchPostEffect(() => {
  const wanted = entries.namingEnum.value;
  if (wanted?.name !== props.declared.name) return;
  entries.namingEnum.value = undefined;
  if (wanted.option === undefined) nameField.value?.focus();
  else void optionList.value?.focusItem(wanted.option);
});

// A renamed enum stays open.
watch(
  () => props.declared.name,
  (name, old) => {
    const isRenamed = !editing.enums.some((it) => it.name === old);
    if (isRenamed && entries.openedEnum.value === old) entries.openedEnum.value = name;
  },
);

const toggle = () => (entries.openedEnum.value = open.value ? undefined : props.declared.name);

function amend(members: Partial<EnumDeclaration>) {
  editing.edit(`Change enum ${props.declared.name}`, (tree) => amendEnum(tree, props.at, members));
}

const validate = (text: string) =>
  text.trim() === props.declared.name ? undefined : enumNameFault(text.trim(), editing.enums);

function rename(to: string) {
  if (to === props.declared.name) return;
  const tree = editing.path;
  void refactorFrom(tree, { kind: 'rename', of: 'enum', from: props.declared.name, to, tree });
}

function renameOption(from: string, to: string) {
  if (from === to) return;
  const [tree, { name }] = [editing.path, props.declared];
  void refactorFrom(tree, { kind: 'rename', of: 'option', enum: name, from, to, tree });
}

/** Before an option is removed, its uses are shown. */
function setOptions(next: readonly string[]) {
  const [tree, { name }] = [editing.path, props.declared];
  const option = props.declared.options.find((it) => !next.includes(it));
  if (option === undefined) amend({ options: next });
  else if (next.length === 0) toast('An enum needs at least one option.');
  else void refactorFrom(tree, { kind: 'removeOption', enum: name, option, tree });
}

function remove() {
  const { name } = props.declared;
  const users = editing.keys.filter(({ of }) => of === name).map((key) => key.name);
  row.value?.handOverFocus();
  editing.edit(`Delete enum ${name}`, (tree) =>
    withMember(tree, 'enums', tree.enums!.toSpliced(props.at, 1)),
  );
  if (users.length > 0) toast(`Deleted "${name}". It is still the type of ${listed(users)}.`);
}

function openMenu(event: Event) {
  const move = (by: number) =>
    editing.edit(`Move enum ${props.declared.name}`, (tree) =>
      withMember(tree, 'enums', moved(tree.enums!, props.at, by)),
    );
  showMenu(event, [
    { label: open.value ? 'Hide options' : 'Show options', run: toggle },
    {
      label: 'Find usages',
      run: () => useUsages().find({ of: 'enum', name: props.declared.name, tree: editing.path }),
    },
    ...orderEntries(props.at, editing.tree.enums!.length, move),
    { label: 'Delete enum', run: remove },
  ]);
}
</script>

<template>
  <RowFrame
    ref="row"
    :label="`enum ${declared.name}`"
    opener="Options"
    :open="open"
    :notes="notes"
    @toggle="toggle"
    @menu="openMenu"
  >
    <TextField
      ref="nameField"
      :model-value="declared.name"
      label="Name"
      :title="declared.comment"
      :validate="validate"
      @update:model-value="rename($event.trim())"
    />
    <span class="aside truncate" :title="declared.options.join(', ')">{{
      declared.options.join(', ')
    }}</span>
    <template #details>
      <ListItems
        ref="optionList"
        v-slot="{ value, label, at: place }"
        class="options"
        noun="option"
        :list="declared.options"
        :label="declared.name"
        :blank="freeName('Option', options)"
        @change="setOptions($event as string[])"
      >
        <TextField
          :model-value="String(value)"
          :label="label"
          :validate="(text) => nameFault(text.trim(), 'option', options.toSpliced(place, 1))"
          @update:model-value="renameOption(String(value), $event.trim())"
        />
      </ListItems>
      <p class="hint">An unset key reads as the first option, and a later option is the greater.</p>
      <FieldRow label="Comment">
        <TextField
          :model-value="declared.comment ?? ''"
          label="Comment"
          placeholder="What it is for"
          prose
          @update:model-value="amend({ comment: $event.trim() || undefined })"
        />
      </FieldRow>
      <AppButton class="delete" variant="quiet" :icon="Trash2" @click="remove"
        >Delete enum</AppButton
      >
    </template>
  </RowFrame>
</template>

<style scoped>
.options {
  padding: 2px 4px 0 6px;
}
.form .details .hint {
  padding: 2px 8px 4px;
}
</style>
