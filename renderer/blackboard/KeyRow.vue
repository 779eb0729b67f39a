<script setup lang="ts">
import { computed } from 'vue';
import type { KeyDeclaration } from '../../runtime/document/tree';
import { isNumberType, typeLabel, zeroOf, type Value } from '../../runtime/expression/values';
import { enumNameFault } from '../../runtime/project/keys/enums';
import { retypeKey, retypingLosses } from '../../runtime/project/keys/retype';
import { rangeOf } from '../../runtime/project/keys/value-text';
import { choiceOf, ITEM_TYPES, keyTypeOptions, typeChosen } from '../forms/key-types';
import type { DeclaredType } from '../forms/key-types';
import { useTreeEditing } from '../forms/tree-editing';
import ValueField from '../forms/ValueField.vue';
import { plan, preview } from '../refactoring/preview';
import { holdSaving } from '../shell/documents/saving';
import { askText } from '../ui/ask';
import CheckBox from '../ui/CheckBox.vue';
import ComboField from '../ui/ComboField.vue';
import FieldRow from '../ui/FieldRow.vue';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import { toast } from '../ui/toasts';
import { useEntries } from './entries';
import EntryRow from './EntryRow.vue';
import SquadMark from './SquadMark.vue';

const props = defineProps<{ declared: KeyDeclaration; at: number }>();

// No name holds a control character.
const NEW_ENUM = '\tnew enum';

const editing = useTreeEditing();
const entries = useEntries();

/** A key that is declared twice is seen once, so the second has only its type's name. */
const typed = computed(
  () =>
    editing.keys.find(({ declaration }) => declaration === props.declared) ?? {
      type: props.declared.type,
    },
);
const types = computed(() => [
  // A key set's page has the room to say what a list holds.
  ...keyTypeOptions(editing.enums).map((it) =>
    editing.isSet && it.value === 'list' && props.declared.type === 'list'
      ? { ...it, label: typeLabel(typed.value) }
      : it,
  ),
  { value: NEW_ENUM, label: 'New enum…' },
]);
const groups = computed(() => {
  const names = new Set(editing.keys.flatMap(({ group }) => group || []));
  return [{ value: '', label: 'None' }, ...[...names].map((value) => ({ value, label: value }))];
});

const amend = (members: Partial<KeyDeclaration>) =>
  entries.amend('key', props.declared.name, members);
const startAs = (value: Value | undefined) => amend({ value });

function retypeHere(to: DeclaredType) {
  const { name } = props.declared;
  const { signatures, keySetAt } = editing.surroundings;
  editing.edit(`Retype key ${name}`, (before) => {
    const after = retypeKey(before, name, to, signatures, keySetAt);
    const losses = retypingLosses(before, after, name);
    if (losses) toast(`${losses} Undo takes this back.`);
    return after;
  });
}

/** Where other files name a set's key, what its new type does to them is shown first. */
async function retype(to: DeclaredType) {
  if (!editing.isSet) return retypeHere(to);
  const [file, { name }] = [editing.path, props.declared];
  const refactoring = { kind: 'retypeKey', file, name, ...to } as const;
  const isApplied = plan(refactoring).then((planned) => {
    const concerned = 'refusal' in planned ? [] : [...planned.edits, ...planned.affected];
    if (concerned.some(({ path }) => path !== file)) return false;
    if (props.declared.name === name) retypeHere(to);
    return true;
  });
  if (!(await holdSaving(isApplied))) await preview(refactoring);
}

/** A key that becomes a list holds what it was, and opens to show that this can be changed. */
function chooseType(choice: string) {
  if (choice === NEW_ENUM) return void giveNewEnum();
  void retype(typeChosen(choice, choiceOf(props.declared)));
  if (choice === 'list') entries.opened.value = { of: 'key', name: props.declared.name };
}

async function giveNewEnum() {
  const { name } = props.declared;
  const of = await askText({
    title: 'New enum',
    label: 'Name',
    value: name[0]!.toUpperCase() + name.slice(1),
    confirm: 'Create',
    validate: (text) => enumNameFault(text, editing.enums),
  });
  if (of === undefined) return;
  editing.asOneStep(`Add enum ${of}`, () => {
    entries.addEnum(of);
    retypeHere({ type: 'enum', of });
  });
}

async function nameGroup(text: string) {
  const group = text || (await askText({ title: 'New group', label: 'Name', confirm: 'Create' }));
  if (group) amend({ group });
}

const belowMax = (min: number) =>
  min > (props.declared.max ?? Infinity) ? 'The least is above the most.' : undefined;
const aboveMin = (max: number) =>
  max < (props.declared.min ?? -Infinity) ? 'The most is below the least.' : undefined;
</script>

<template>
  <EntryRow of="key" :name="declared.name" :at="at" :comment="declared.comment">
    <SquadMark v-if="declared.squad" />
    <SelectField
      class="type"
      :model-value="choiceOf(declared)"
      :options="types"
      label="Type"
      :title="typeLabel(typed)"
      @update:model-value="chooseType"
    />
    <div class="start">
      <ValueField
        :model-value="declared.value"
        :type="typed"
        label="Starting value"
        :entities="[]"
        :trees="editing.treePaths"
        optional
        compact
        @update:model-value="startAs"
        @clear="startAs(undefined)"
      />
    </div>
    <template #details>
      <FieldRow v-if="declared.type === 'list'" label="List of" help="The type of its items.">
        <SelectField
          :model-value="declared.of"
          :options="keyTypeOptions(editing.enums, ITEM_TYPES)"
          label="List of"
          placeholder="Choose a type"
          @update:model-value="retype({ type: 'list', of: $event })"
        />
      </FieldRow>
      <FieldRow label="Starts set" help="An unset key reads as false, 0 or empty, and fails isSet.">
        <CheckBox
          :model-value="declared.value !== undefined"
          label="Starts set"
          bare
          @update:model-value="startAs($event ? zeroOf(typed) : undefined)"
        />
      </FieldRow>
      <FieldRow
        v-if="!editing.isSet || declared.local"
        label="Local"
        help="When this tree runs as a subtree, each call has its own."
      >
        <CheckBox
          :model-value="declared.local === true"
          label="Local"
          :disabled="declared.squad && !declared.local"
          bare
          @update:model-value="amend({ local: $event || undefined })"
        />
      </FieldRow>
      <FieldRow label="Squad" help="What one member of a squad writes to it, all members have.">
        <CheckBox
          :model-value="declared.squad === true"
          label="Squad"
          :disabled="declared.local && !declared.squad"
          bare
          @update:model-value="amend({ squad: $event || undefined })"
        />
      </FieldRow>
      <FieldRow
        v-if="isNumberType(declared.type)"
        label="Range"
        help="Bounds what can be typed for it, and gives it a slider. A run may go beyond it."
      >
        <NumberField
          :model-value="declared.min"
          label="Least"
          unit="least"
          :range="rangeOf(declared.type)"
          :validate="belowMax"
          optional
          @update:model-value="amend({ min: $event })"
          @clear="amend({ min: undefined })"
        />
        <NumberField
          :model-value="declared.max"
          label="Most"
          unit="most"
          :range="rangeOf(declared.type)"
          :validate="aboveMin"
          optional
          @update:model-value="amend({ max: $event })"
          @clear="amend({ max: undefined })"
        />
      </FieldRow>
      <FieldRow label="Group" help="Keys of one group are listed together.">
        <ComboField
          :model-value="declared.group || undefined"
          :options="groups"
          label="Group"
          placeholder="Choose or type a name"
          open-ended
          :create-label="(text) => (text ? `New group “${text}”` : 'New group…')"
          @update:model-value="amend({ group: $event || undefined })"
          @create="nameGroup"
        />
      </FieldRow>
    </template>
  </EntryRow>
</template>
