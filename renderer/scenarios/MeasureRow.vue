<script setup lang="ts">
import type { Measure } from '../../runtime/arena/scenarios/scenario';
import type { SceneDocument } from '../../runtime/arena/scene';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import ClaimFields from './ClaimFields.vue';
import { retypedMeasure } from './claims';
import SpanFields from './SpanFields.vue';

defineProps<{ measure: Measure; scene: SceneDocument | undefined }>();
const emit = defineEmits<{ change: [changes: object] }>();

const TYPES = [
  { value: 'timeUntil', label: 'the time until' },
  { value: 'count', label: 'how many times' },
  { value: 'share', label: 'the share of time' },
  { value: 'final', label: 'the final value for' },
] as const;
</script>

<template>
  <div class="line">
    <div class="name">
      <TextField
        :model-value="measure.name"
        label="Name"
        @update:model-value="emit('change', { name: $event.trim() })"
      />
    </div>
    <slot />
  </div>
  <SelectField
    class="verb wide"
    :model-value="measure.type"
    :options="TYPES"
    label="What is measured"
    @update:model-value="emit('change', retypedMeasure(measure, $event, scene))"
  />
  <ClaimFields
    :claim="measure"
    :scene="scene"
    :only-key="measure.type === 'final'"
    @change="emit('change', $event)"
  />
  <SpanFields :span="measure" :only-end="measure.type === 'final'" @change="emit('change', $event)">
    <span class="word">{{ measure.type === 'final' ? 'at' : 'from' }}</span>
  </SpanFields>
</template>
