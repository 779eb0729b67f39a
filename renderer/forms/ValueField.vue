<script setup lang="ts">
import { computed } from 'vue';
import {
  fitsType,
  isVectorType,
  zeroOf,
  type KeyType,
  type Value,
} from '../../runtime/expression/values';
import { formatValue, parseValue } from '../../runtime/project/keys/value-text';
import type { Option } from '../ui/option';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';

/** A value of a key type. One that does not fit the type is shown as written, to be replaced. */
const props = defineProps<{
  modelValue: unknown;
  type: KeyType;
  label: string;
  /** Lets the value be taken away, which emits `clear`. Text is the exception: "" is a value. */
  optional?: boolean;
  /** What stands for no value. */
  placeholder?: string;
  /** A vector in one box rather than one an axis. */
  compact?: boolean;
  /** The entities to choose from. Without them an entity is typed as its number. */
  entities?: readonly Option<number>[];
}>();
const emit = defineEmits<{ 'update:modelValue': [value: Value]; clear: [] }>();

const AXES = ['x', 'y', 'z'];
const UNSET = 'unset';

const text = computed(() => {
  const { modelValue: value, type } = props;
  if (value === undefined) return '';
  return fitsType(value, type) ? formatValue(value, type) : JSON.stringify(value);
});

const choices = computed((): Option[] | undefined => {
  const plain = (word: string) => ({ value: word, label: word });
  const unset = props.optional ? [{ value: UNSET, label: props.placeholder ?? UNSET }] : [];
  if (props.type === 'bool') return [...unset, plain('true'), plain('false')];
  if (props.type !== 'entity' || !props.entities) return undefined;
  const entities = props.entities.map((entity) => ({ ...entity, value: String(entity.value) }));
  return [...unset, plain('none'), ...entities];
});

const axes = computed(() => {
  if (props.compact || !isVectorType(props.type)) return undefined;
  const given = fitsType(props.modelValue, props.type);
  return { given, parts: (given ? props.modelValue : zeroOf(props.type)) as readonly number[] };
});

const clears = (typed: string) => props.optional && props.type !== 'string' && !typed.trim();

function take(typed: string) {
  if (clears(typed)) emit('clear');
  else emit('update:modelValue', parseValue(typed, props.type).value as Value);
}

function takeAxis(axis: number, typed: string) {
  if (clears(typed)) return emit('clear');
  const part = parseValue(typed, 'double').value as number;
  emit('update:modelValue', axes.value!.parts.with(axis, part));
}
</script>

<template>
  <SelectField
    v-if="choices"
    :class="{ muted: modelValue === undefined }"
    :model-value="text || (optional ? UNSET : undefined)"
    :options="choices"
    :label="label"
    :placeholder="placeholder"
    @update:model-value="$event === UNSET ? emit('clear') : take($event)"
  />
  <div v-else-if="axes" class="axes" role="group" :aria-label="label">
    <TextField
      v-for="(part, axis) in axes.parts"
      :key="axis"
      :model-value="axes.given ? String(part) : ''"
      :label="`${label} ${AXES[axis]}`"
      :unit="AXES[axis]"
      :validate="(typed) => (clears(typed) ? undefined : parseValue(typed, 'double').fault)"
      placeholder="–"
      inputmode="decimal"
      @update:model-value="takeAxis(axis, $event)"
    />
  </div>
  <TextField
    v-else
    :model-value="text"
    :label="label"
    :placeholder="modelValue === '' ? 'empty' : (placeholder ?? (optional ? UNSET : undefined))"
    :validate="(typed) => (clears(typed) ? undefined : parseValue(typed, type).fault)"
    @update:model-value="take"
  />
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
