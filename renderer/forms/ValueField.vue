<script setup lang="ts">
import { computed } from 'vue';
import { fileStem, folderOf } from '../../runtime/document/paths';
import { fitsType, isVectorType, itemTypeOf } from '../../runtime/expression/values';
import { typedOf, zeroOf, type Item, type Value } from '../../runtime/expression/values';
import { formatValue, parseValue } from '../../runtime/project/keys/value-text';
import ComboField from '../ui/ComboField.vue';
import type { Option } from '../ui/option';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import { entityListText, withEntityNumbers } from './entity-lists';
import { parseField, type FieldType } from './key-types';
import ListField from './ListField.vue';

/** A value of a key type. One that does not fit the type is shown as written, to be replaced. */
const props = defineProps<{
  modelValue: unknown;
  type: FieldType;
  label: string;
  /** Lets the value be taken away, which emits `clear`. Text is the exception: "" is a value. */
  optional?: boolean;
  /** What stands for no value. */
  placeholder?: string;
  /** A vector or a list in one box, rather than one for each axis or item. */
  compact?: boolean;
  /** The entities to choose from. Without them an entity is typed as its number. */
  entities?: readonly Option<number>[];
  /** The trees to choose from. Without them a tree is typed as its path. */
  trees?: readonly string[];
}>();
const emit = defineEmits<{ 'update:modelValue': [value: Value]; clear: [] }>();

const AXES = ['x', 'y', 'z'];
const UNSET = 'unset';

const typed = computed(() => typedOf(props.type));
/** For a list of entities: those that its text may name. */
const listable = computed(() => (typed.value.item === 'entity' ? props.entities : undefined));
const text = computed(() => {
  const { modelValue: value, type } = props;
  if (value === undefined) return '';
  if (!fitsType(value, type)) return JSON.stringify(value);
  return listable.value
    ? entityListText(value as Item[], listable.value)
    : formatValue(value, type);
});

/** The choice of no value. An option of an enum may be called "unset" too. */
const unsetChoice = computed(() => {
  let choice = UNSET;
  while (typed.value.enum?.options.includes(choice)) choice += '!';
  return choice;
});
const unset = computed(() =>
  props.optional ? [{ value: unsetChoice.value, label: props.placeholder ?? UNSET }] : [],
);
const chosen = computed(() => {
  if (props.modelValue !== undefined) return text.value;
  return props.optional ? unsetChoice.value : undefined;
});

const choices = computed((): Option[] | undefined => {
  const plain = (word: string) => ({ value: word, label: word });
  const { type, enum: of } = typed.value;
  if (type === 'bool') return [...unset.value, plain('true'), plain('false')];
  if (type === 'enum' && of) return [...unset.value, ...of.options.map(plain)];
  if (type !== 'entity' || !props.entities) return undefined;
  const entities = props.entities.map((entity) => ({ ...entity, value: String(entity.value) }));
  return [...unset.value, plain('none'), ...entities];
});

const treeChoices = computed((): Option[] | undefined => {
  if (typed.value.type !== 'tree' || !props.trees) return undefined;
  const named = (path: string) => ({ value: path, label: fileStem(path), detail: folderOf(path) });
  return [...unset.value, { value: '', label: 'no tree' }, ...props.trees.map(named)];
});

const axes = computed(() => {
  if (props.compact || !isVectorType(typed.value.type)) return undefined;
  const given = fitsType(props.modelValue, props.type);
  return { given, parts: (given ? props.modelValue : zeroOf(props.type)) as readonly number[] };
});

const clears = (written: string) =>
  props.optional && typed.value.type !== 'string' && !written.trim();

const parse = (written: string) =>
  parseField(listable.value ? withEntityNumbers(written, listable.value) : written, props.type);

function take(written: string) {
  if (clears(written)) emit('clear');
  else emit('update:modelValue', parse(written).value as Value);
}

function choose(choice: string) {
  if (choice === unsetChoice.value) emit('clear');
  else emit('update:modelValue', parseValue(choice, props.type).value as Value);
}

function takeAxis(axis: number, written: string) {
  if (clears(written)) return emit('clear');
  const part = parseValue(written, 'double').value as number;
  emit('update:modelValue', axes.value!.parts.with(axis, part));
}

const asText = computed(() => ({
  modelValue: text.value,
  label: props.label,
  placeholder:
    props.modelValue === '' ? 'empty' : (props.placeholder ?? (props.optional ? UNSET : undefined)),
  validate: (written: string) => (clears(written) ? undefined : parse(written).fault),
  'onUpdate:modelValue': take,
}));
</script>

<template>
  <SelectField
    v-if="choices"
    :class="{ muted: modelValue === undefined }"
    :model-value="chosen"
    :options="choices"
    :label="label"
    :placeholder="placeholder"
    @update:model-value="choose"
  />
  <ComboField
    v-else-if="treeChoices"
    :model-value="modelValue === undefined ? undefined : text"
    :options="treeChoices"
    :label="label"
    :title="text"
    :placeholder="placeholder ?? (optional ? UNSET : 'Choose a tree')"
    @update:model-value="choose"
  />
  <div v-else-if="axes" class="axes" role="group" :aria-label="label">
    <TextField
      v-for="(part, axis) in axes.parts"
      :key="axis"
      :model-value="axes.given ? String(part) : ''"
      :label="`${label} ${AXES[axis]}`"
      :unit="AXES[axis]"
      :validate="(written) => (clears(written) ? undefined : parseValue(written, 'double').fault)"
      placeholder="–"
      inputmode="decimal"
      @update:model-value="takeAxis(axis, $event)"
    />
  </div>
  <ListField
    v-else-if="typed.item"
    :model-value="modelValue"
    :label="label"
    :blank="zeroOf(itemTypeOf(typed)) as Item"
    :compact="compact"
    @update:model-value="emit('update:modelValue', $event)"
  >
    <template #text><TextField v-bind="asText" :title="text" /></template>
    <template #item="item">
      <ValueField
        :model-value="item.value"
        :type="itemTypeOf(typed)"
        :label="item.label"
        :entities="entities"
        :trees="trees"
        compact
        @update:model-value="item.set"
      />
    </template>
  </ListField>
  <TextField v-else v-bind="asText" />
</template>

<style scoped>
.axes {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  gap: 4px;
  min-width: 0;
}
</style>
