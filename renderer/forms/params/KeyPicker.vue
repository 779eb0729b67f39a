<script setup lang="ts">
import { computed, ref } from 'vue';
import type { KeyDeclaration } from '../../../runtime/document/tree';
import { areAlike, isAccepted, KEY_TYPES, typeLabel } from '../../../runtime/expression/values';
import type { KeyType, Typed } from '../../../runtime/expression/values';
import { declare } from '../../../runtime/project/keys/declarations';
import ComboField from '../../ui/ComboField.vue';
import type { Option } from '../../ui/option';
import { keyOption } from '../key-types';
import { useTreeEditing } from '../tree-editing';
import NewKeyDialog from './NewKeyDialog.vue';

/** The tree's keys of the fitting types, and a way to declare another. */
const props = defineProps<{
  modelValue: string | undefined;
  label: string;
  accepts?: readonly KeyType[];
  /** For a list: the types that its items may have. */
  items?: readonly KeyType[];
  /** The type of what the key must hold, where another key decides that. */
  like?: Typed;
  /** Names that are not offered. */
  except?: readonly string[];
  /** Entries above the keys. */
  leading?: readonly Option[];
  placeholder?: string;
  error?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [name: string] }>();

const editing = useTreeEditing();
const suggested = ref<string>();
const types = computed(() => (props.accepts?.length ? props.accepts : KEY_TYPES));
const fits = (key: Typed) =>
  isAccepted(key.type, props.accepts) &&
  (!key.item || isAccepted(key.item, props.items)) &&
  (!props.like || areAlike(key, props.like));
const options = computed(() => [
  ...(props.leading ?? []),
  ...editing.keys.filter((key) => fits(key) && !props.except?.includes(key.name)).map(keyOption),
]);
const unfit = computed(() => {
  const either = new Intl.ListFormat('en-GB', { type: 'disjunction' });
  const listed = props.items ? `list of ${either.format(props.items)}` : either.format(types.value);
  const wanted = props.like ? typeLabel(props.like) : listed;
  return editing.keys
    .filter((key) => !fits(key))
    .map((key) => ({ ...keyOption(key), detail: `is ${typeLabel(key)}, not ${wanted}` }));
});

/** A name that is taken is not offered for a new key. */
const ifFree = (typed: string) => (editing.keys.some(({ name }) => name === typed) ? '' : typed);

function create(key: KeyDeclaration) {
  suggested.value = undefined;
  editing.asOneStep(`Add key ${key.name}`, () => {
    editing.edit('Add key', (tree) => declare(tree, 'key', key));
    emit('update:modelValue', key.name);
  });
}
</script>

<template>
  <ComboField
    :model-value="modelValue"
    :options="options"
    :unfit="unfit"
    :label="label"
    :placeholder="placeholder ?? 'Choose a key'"
    :error="error"
    :create-label="(typed) => (ifFree(typed) ? `New key “${typed}”…` : 'New key…')"
    @update:model-value="emit('update:modelValue', $event)"
    @create="suggested = ifFree($event)"
  />
  <NewKeyDialog
    v-if="suggested !== undefined"
    :suggested="suggested"
    :types="like ? [like.type] : types"
    :item-types="items"
    :like="like"
    :enums="editing.enums"
    :taken="editing.keys"
    @create="create"
    @close="suggested = undefined"
  />
</template>
