<script setup lang="ts">
import { computed } from 'vue';
import type { MeasureReport } from '../../runtime/arena/scenarios/report';
import { spreadWords } from '../../runtime/arena/scenarios/report-words';

const props = defineProps<{ measure: MeasureReport; side?: number }>();
const words = computed(() => spreadWords(props.measure, props.measure.sides[props.side ?? 0]!));
</script>

<template>
  <span class="measure-result" :title="words[1]">
    <strong>{{ words[0] }}</strong> <span class="muted">{{ words[1] }}</span>
  </span>
</template>

<style scoped>
strong {
  margin-right: 4px;
  font-weight: 600;
  font-variant-numeric: tabular-nums;
}
.muted {
  font-size: var(--text-small);
}
</style>
