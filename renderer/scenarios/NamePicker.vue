<script setup lang="ts">
import ComboField from '../ui/ComboField.vue';
import type { Option } from '../ui/option';

/** One of the names that are known, or another: a script may create keys, and an input entities. */
defineProps<{ options: readonly Option[]; label: string }>();
const name = defineModel<string>({ required: true });
</script>

<template>
  <ComboField
    :model-value="name || undefined"
    :options="options"
    :label="label"
    :placeholder="label"
    open-ended
    :create-label="(typed) => (typed ? `Use “${typed}”` : 'Type to use another name')"
    @update:model-value="name = $event"
    @create="name = $event || name"
  />
</template>
