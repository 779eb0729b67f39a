<script setup lang="ts">
import type { ParamSpec } from '../../runtime/document/signature';
import type { ParamGuide } from '../../runtime/nodes/guide';
import QuotaField from '../forms/params/QuotaField.vue';
import CheckBox from '../ui/CheckBox.vue';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';

/** A value that a team's type gives a parameter of what it plays as. */
defineProps<{ spec: ParamSpec; words: ParamGuide }>();
const value = defineModel<unknown>();
</script>

<template>
  <NumberField
    v-if="spec.type === 'number'"
    :model-value="typeof value === 'number' ? value : undefined"
    :label="words.title"
    :unit="words.unit"
    :range="spec"
    optional
    @update:model-value="value = $event"
    @clear="value = undefined"
  />
  <CheckBox
    v-else-if="spec.type === 'bool'"
    :model-value="value === true"
    :label="words.title"
    bare
    @update:model-value="value = $event"
  />
  <SelectField
    v-else-if="spec.type === 'choice'"
    :model-value="String(value)"
    :options="spec.options.map((it) => ({ value: it, label: words.options?.[it] ?? it }))"
    :label="words.title"
    @update:model-value="value = $event"
  />
  <QuotaField
    v-else-if="spec.type === 'quota'"
    v-model="value"
    :label="words.title"
    :child-count="Infinity"
  />
  <TextField
    v-else
    :model-value="String(value ?? '')"
    :label="words.title"
    @update:model-value="value = $event"
  />
</template>
