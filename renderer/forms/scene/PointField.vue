<script setup lang="ts">
import { COORDINATE } from '../../../runtime/arena/components';
import type { Point } from '../../../runtime/document/tree';
import type { NumberRange } from '../../../runtime/project/keys/value-text';
import NumberField from '../../ui/NumberField.vue';

const { axes = ['x', 'y'], range = COORDINATE } = defineProps<{
  label: string;
  axes?: readonly [string, string];
  range?: NumberRange;
}>();
const point = defineModel<Point>({ required: true });
</script>

<template>
  <div class="point-field" role="group" :aria-label="label">
    <NumberField
      v-for="(axis, at) in axes"
      :key="axis"
      :model-value="point[at]"
      :label="`${label} ${axis}`"
      :unit="axis"
      :range="range"
      @update:model-value="point = at === 0 ? [$event, point[1]] : [point[0], $event]"
    />
  </div>
</template>

<style scoped>
.point-field {
  display: flex;
  flex: 1;
  align-items: flex-start;
  gap: 4px;
  min-width: 0;
}
</style>
