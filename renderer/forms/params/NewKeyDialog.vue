<script setup lang="ts">
import { computed, ref, useId } from 'vue';
import type { KeyDeclaration } from '../../../runtime/document/tree';
import type { KeyType } from '../../../runtime/expression/values';
import { nameFault } from '../../../runtime/project/keys/declarations';
import AppButton from '../../ui/AppButton.vue';
import AppDialog from '../../ui/AppDialog.vue';
import SelectField from '../../ui/SelectField.vue';
import { keyTypeOptions } from '../key-types';

const props = defineProps<{
  suggested: string;
  types: readonly KeyType[];
  taken: readonly KeyDeclaration[];
}>();
const emit = defineEmits<{ create: [key: KeyDeclaration]; close: [] }>();

const faultId = useId();
const name = ref(props.suggested);
const type = ref(
  props.types.includes('float') && props.types[0] === 'int' ? 'float' : props.types[0]!,
);
const touched = ref(props.suggested !== '');
const fault = computed(() => touched.value && nameFault(name.value.trim(), 'key', props.taken));

function submit() {
  touched.value = true;
  if (!fault.value) emit('create', { name: name.value.trim(), type: type.value });
}
</script>

<template>
  <AppDialog title="New key" :width="380" @close="emit('close')">
    <div class="fields">
      <span class="muted">Name</span>
      <span class="muted">Type</span>
      <input
        v-model="name"
        class="control"
        aria-label="Name"
        autofocus
        :aria-invalid="Boolean(fault)"
        :aria-describedby="fault ? faultId : undefined"
        @input="touched = true"
        @keydown.enter.prevent="$event.isComposing || submit()"
      />
      <SelectField v-model="type" :options="keyTypeOptions(types)" label="Type" />
    </div>
    <p v-if="fault" :id="faultId" class="field-error" role="alert">{{ fault }}</p>
    <template #actions>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton variant="primary" @click="submit">Create</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: 1fr 104px;
  gap: 4px 8px;
}
</style>
