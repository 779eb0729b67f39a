<script setup lang="ts">
import { computed, ref, useId } from 'vue';
import type { KeyDeclaration } from '../../../runtime/document/tree';
import type { Enum, KeyType, Typed } from '../../../runtime/expression/values';
import { nameFault } from '../../../runtime/project/keys/declarations';
import AppButton from '../../ui/AppButton.vue';
import AppDialog from '../../ui/AppDialog.vue';
import SelectField from '../../ui/SelectField.vue';
import { asDeclared, choiceOf, ITEM_TYPES, keyTypeOptions, typeChosen } from '../key-types';

const props = defineProps<{
  suggested: string;
  types: readonly KeyType[];
  /** For a list. Any when left out. */
  itemTypes?: readonly KeyType[];
  /** The type to start with. */
  like?: Typed;
  enums: readonly Enum[];
  taken: readonly KeyDeclaration[];
}>();
const emit = defineEmits<{ create: [key: KeyDeclaration]; close: [] }>();

const faultId = useId();
const name = ref(props.suggested);
const choices = computed(() => keyTypeOptions(props.enums, props.types));
const first = props.like && asDeclared(props.like);
const usual = props.types.includes('float') && props.types[0] === 'int' ? 'float' : undefined;
const type = ref(first ? choiceOf(first) : (usual ?? choices.value[0]?.value));
const items = ref(first?.of ?? props.itemTypes?.[0] ?? 'entity');
const touched = ref(props.suggested !== '');
const fault = computed(() => touched.value && nameFault(name.value.trim(), 'key', props.taken));

function submit() {
  touched.value = true;
  if (fault.value || type.value === undefined) return;
  emit('create', { name: name.value.trim(), ...typeChosen(type.value, items.value) });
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
      <SelectField v-model="type" :options="choices" label="Type" />
      <template v-if="type === 'list'">
        <span class="muted items">Its items are</span>
        <SelectField
          v-model="items"
          :options="keyTypeOptions(enums, itemTypes ?? ITEM_TYPES)"
          label="Items"
        />
      </template>
    </div>
    <p v-if="type === undefined" class="field-error">Declare an enum on the blackboard first.</p>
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
.items {
  place-self: center end;
}
</style>
