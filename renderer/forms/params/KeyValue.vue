<script setup lang="ts">
import { SquareFunction } from '@lucide/vue';
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import { isBinding } from '../../../runtime/document/signature';
import { isNumberType, typedOf, typeOfValue } from '../../../runtime/expression/values';
import { rangeOf } from '../../../runtime/project/keys/value-text';
import IconButton from '../../ui/IconButton.vue';
import TextField from '../../ui/TextField.vue';
import ExpressionField from '../expression/ExpressionField.vue';
import { useTreeEditing } from '../tree-editing';
import ValueField from '../ValueField.vue';
import BindableNumber from './BindableNumber.vue';
import { vocabularyFor, type ParamRow } from './form';

/** A literal for a key, or the expression that may stand in its place. */
const props = defineProps<{ row: ParamRow; error?: string }>();
const emit = defineEmits<{ set: [param: string, value: unknown] }>();

const editing = useTreeEditing();
const field = useTemplateRef('field');
/** The literal stays in the document until an expression is written. */
const writing = ref(false);
const type = computed(() => {
  const known = props.row.keyType ?? typeOfValue(props.row.value);
  return known && typedOf(known);
});
const expression = computed(() => props.row.alternative?.value);
const computes = computed(() => writing.value || expression.value !== undefined);
/** An expression can name a key too, so one way to read a key is enough. */
const bindable = computed(
  () =>
    isBinding(props.row.value) ||
    (type.value && isNumberType(type.value.type) && !props.row.alternative),
);

async function toggle() {
  if (expression.value !== undefined) return emit('set', props.row.alternative!.name, undefined);
  writing.value = !writing.value;
  await nextTick();
  field.value?.focus();
}

function write(text: string) {
  writing.value = false;
  emit('set', props.row.alternative!.name, text);
}
</script>

<template>
  <ExpressionField
    v-if="computes"
    ref="field"
    :model-value="String(expression ?? '')"
    :label="row.alternative!.words.title"
    :vocabulary="vocabularyFor(row.alternative!, editing.vocabulary)"
    :wanted="row.keyType"
    :error="error"
    placeholder="An expression"
    @update:model-value="write"
  />
  <BindableNumber
    v-else-if="bindable"
    :model-value="row.value"
    :spec="{ ...rangeOf(type?.type ?? 'double'), type: 'number' }"
    :label="row.words.title"
    :placeholder="row.mixed ? 'Mixed' : undefined"
    :error="error"
    @update:model-value="emit('set', row.name, $event ?? 0)"
  />
  <div v-else class="literal">
    <ValueField
      v-if="type"
      :model-value="row.value"
      :type="type"
      :trees="editing.treePaths"
      :label="row.words.title"
      :placeholder="row.mixed ? 'Mixed' : undefined"
      @update:model-value="emit('set', row.name, $event)"
    />
    <TextField
      v-else
      model-value=""
      :label="row.words.title"
      placeholder="Choose a declared key first"
      disabled
    />
    <p v-if="error" class="field-error">{{ error }}</p>
  </div>
  <IconButton
    v-if="row.alternative"
    :icon="SquareFunction"
    label="Use an expression"
    :aria-pressed="computes"
    @click="toggle"
  />
</template>

<style scoped>
.literal {
  flex: 1;
  min-width: 0;
}
</style>
