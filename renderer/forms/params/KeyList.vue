<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import IconButton from '../../ui/IconButton.vue';
import KeyPicker from './KeyPicker.vue';

const props = defineProps<{
  modelValue: unknown;
  label: string;
  mixed?: boolean;
  error?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [names: readonly string[] | undefined] }>();

const names = computed(() => (Array.isArray(props.modelValue) ? props.modelValue.map(String) : []));

function remove(at: number) {
  emit('update:modelValue', names.value.length > 1 ? names.value.toSpliced(at, 1) : undefined);
}
</script>

<template>
  <div class="key-list">
    <ul v-if="names.length > 0" :aria-label="label">
      <li v-for="(name, at) in names" :key="at">
        <span class="truncate">{{ name }}</span>
        <IconButton :icon="X" :label="`Remove ${name}`" @click="remove(at)" />
      </li>
    </ul>
    <KeyPicker
      :model-value="undefined"
      :label="`Add to ${label}`"
      :except="names"
      :placeholder="mixed ? 'Mixed' : 'Add a key'"
      :error="error"
      @update:model-value="emit('update:modelValue', [...names, $event])"
    />
  </div>
</template>

<style scoped>
.key-list {
  flex: 1;
  min-width: 0;
}
ul {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  margin: 1px 0 4px;
}
li {
  display: flex;
  align-items: center;
  max-width: 100%;
  padding-left: 8px;
  border-radius: var(--radius);
  background: var(--bg-hover);
}
</style>
