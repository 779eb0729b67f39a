<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { defaultOf, typeOfLiteral } from '../../../runtime/document/signature';
import { axesOf, vectorType } from '../../../runtime/expression/values';
import { useProject } from '../../shell/project';
import CheckBox from '../../ui/CheckBox.vue';
import FieldRow from '../../ui/FieldRow.vue';
import IconButton from '../../ui/IconButton.vue';
import SelectField from '../../ui/SelectField.vue';
import TextField from '../../ui/TextField.vue';
import ExpressionField from '../expression/ExpressionField.vue';
import { useTreeEditing } from '../tree-editing';
import ValueField from '../ValueField.vue';
import BindableNumber from './BindableNumber.vue';
import EventPicker from './EventPicker.vue';
import FilePicker from './FilePicker.vue';
import { givesValue, hintFor, vocabularyFor, type ParamRow } from './form';
import KeyList from './KeyList.vue';
import KeyPicker from './KeyPicker.vue';
import KeyValue from './KeyValue.vue';
import QuotaField from './QuotaField.vue';

/** The control that fits a parameter's type. Transitions and key mappings have sections instead. */
const props = defineProps<{ row: ParamRow; childCount: number; error?: string }>();
const emit = defineEmits<{ set: [param: string, value: unknown] }>();

const editing = useTreeEditing();
const project = useProject();
const spec = computed(() => props.row.spec);
const text = computed(() => {
  const { value } = props.row;
  return value === undefined || typeof value === 'string' ? value : JSON.stringify(value);
});
const set = (value: unknown) => emit('set', props.row.name, value);
const common = computed(() => ({
  label: props.row.words.title,
  placeholder: props.row.mixed ? 'Mixed' : spec.value.optional ? 'None' : undefined,
  'onUpdate:modelValue': set,
}));

const picked = computed(() => ['key', 'event', 'tree', 'script'].includes(spec.value.type));
const clearable = computed(() => picked.value && spec.value.optional && text.value !== undefined);
/** The other controls show a fault themselves, so that it gives way to what is being typed. */
const plain = computed(() =>
  ['bool', 'choice', 'vector', 'quota', 'literal'].includes(spec.value.type),
);

const wide = computed(() => {
  const { keyType } = props.row;
  if (spec.value.type === 'literal') return spec.value.declared.type === 'list';
  if (spec.value.type === 'vector') return spec.value.size === 3;
  return (
    spec.value.type === 'expression' ||
    (spec.value.type === 'value' && (axesOf(keyType?.type) === 3 || !!keyType?.item))
  );
});

/** Emptied text is a value only where leaving it out would bring a default back. */
const setText = (typed: string) => set(typed || (defaultOf(spec.value) ? '' : undefined));
</script>

<template>
  <FieldRow :label="row.words.title" :help="row.words.help" :stacked="wide">
    <BindableNumber
      v-if="spec.type === 'number'"
      v-bind="common"
      :model-value="row.value"
      :spec="spec"
      :unit="row.words.unit"
      :error="error"
    />
    <CheckBox
      v-else-if="spec.type === 'bool'"
      :model-value="row.value === true"
      :label="row.words.title"
      :title="row.words.help"
      :mixed="row.mixed"
      bare
      @update:model-value="set"
    />
    <SelectField
      v-else-if="spec.type === 'choice'"
      v-bind="common"
      :model-value="text"
      :options="
        spec.options.map((value) => ({ value, label: row.words.options?.[value] ?? value }))
      "
    />
    <ValueField
      v-else-if="spec.type === 'vector'"
      v-bind="common"
      :model-value="row.value"
      :type="vectorType(spec.size)"
      :optional="spec.optional"
      @clear="set(undefined)"
    />
    <ValueField
      v-else-if="spec.type === 'literal'"
      v-bind="common"
      :model-value="row.value"
      :type="typeOfLiteral(spec, editing.enums)"
      :trees="project.filesOf('tree')"
      :optional="spec.optional"
      @clear="set(undefined)"
    />
    <QuotaField
      v-else-if="spec.type === 'quota'"
      v-bind="common"
      :model-value="row.value"
      :child-count="childCount"
    />
    <KeyPicker
      v-else-if="spec.type === 'key'"
      v-bind="common"
      :model-value="text"
      :accepts="spec.accepts"
      :items="spec.items"
      :like="row.keyType"
      :error="error"
    />
    <KeyList
      v-else-if="spec.type === 'keys'"
      :model-value="row.value"
      :label="row.words.title"
      :mixed="row.mixed"
      :error="error"
      @update:model-value="set"
    />
    <EventPicker
      v-else-if="spec.type === 'event'"
      v-bind="common"
      :model-value="text"
      :error="error"
    />
    <FilePicker
      v-else-if="spec.type === 'tree' || spec.type === 'script'"
      v-bind="common"
      :model-value="text"
      :from="editing.path"
      :role="spec.type === 'script' ? spec.role : undefined"
      :error="error"
    />
    <KeyValue
      v-else-if="spec.type === 'value'"
      :row="row"
      :error="error"
      @set="(param, value) => emit('set', param, value)"
    />
    <ExpressionField
      v-else-if="spec.type === 'expression'"
      :model-value="text ?? ''"
      :label="row.words.title"
      :vocabulary="vocabularyFor(row, editing.vocabulary)"
      :wanted="givesValue(spec) ? row.keyType : 'bool'"
      :optional="spec.optional"
      :placeholder="row.mixed ? 'Mixed' : hintFor(row)"
      :error="error"
      @update:model-value="setText"
    />
    <TextField
      v-else
      :model-value="text ?? ''"
      :label="row.words.title"
      :placeholder="common.placeholder"
      :error="error"
      @update:model-value="setText"
    />
    <IconButton
      v-if="clearable"
      :icon="X"
      :label="`Clear ${row.words.title}`"
      @click="set(undefined)"
    />
  </FieldRow>
  <p v-if="plain && error" class="field-error below">{{ error }}</p>
</template>

<style scoped>
.below {
  margin: 0 12px 3px;
}
</style>
