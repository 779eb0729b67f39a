<script setup lang="ts">
import { MOST_SEEDS } from '../../runtime/arena/scenarios/runner';
import NumberField from '../ui/NumberField.vue';

defineProps<{ label: string }>();
const seeds = defineModel<number>({ required: true });

const RANGE = { integer: true, min: 1, max: MOST_SEEDS };
</script>

<template>
  <div class="seeds-field" title="On how many seeds to play, from the scenario’s own upwards">
    <NumberField
      v-model="seeds"
      :label="label"
      :unit="seeds === 1 ? 'seed' : 'seeds'"
      :range="RANGE"
      :step="10"
    />
  </div>
</template>

<style scoped>
.seeds-field {
  display: flex;
  flex: none;
  width: 100px;
}
</style>
