<script setup lang="ts">
import { computed } from 'vue';
import type { NodeKind } from '../../../runtime/document/signature';
import { useCatalogue } from '../../shell/catalogue';
import { typeChoices, type TypeChoice } from './choices';
import SearchMenu from './SearchMenu.vue';

/** The searchable menu of node types, at a point of the window. `close` follows `pick` too. */
const props = defineProps<{
  kinds?: readonly NodeKind[];
  at: { x: number; y: number };
  label: string;
}>();
defineEmits<{ pick: [choice: TypeChoice]; close: [] }>();

const catalogue = useCatalogue();
const choices = computed(() => typeChoices(catalogue.offered, props.kinds));
</script>

<template>
  <SearchMenu
    :label="label"
    :choices="choices"
    :at="at"
    @pick="$emit('pick', $event)"
    @close="$emit('close')"
  />
</template>
