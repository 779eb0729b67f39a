<script setup lang="ts">
import { TIME } from '../../runtime/arena/scenarios/check-scenario';
import type { Span } from '../../runtime/arena/scenarios/scenario';
import NumberField from '../ui/NumberField.vue';

/** The time that a row is about. The slot has the word that leads it in. */
defineProps<{ span: Span; onlyEnd?: boolean }>();
const emit = defineEmits<{ change: [changes: Span] }>();
</script>

<template>
  <div class="when">
    <slot />
    <template v-if="!onlyEnd">
      <div class="time">
        <NumberField
          :model-value="span.from ?? 0"
          label="From"
          unit="s"
          :range="TIME"
          :step="0.5"
          @update:model-value="emit('change', { from: $event, to: Math.max($event, span.to) })"
        />
      </div>
      <span class="word">to</span>
    </template>
    <div class="time">
      <NumberField
        :model-value="span.to"
        label="To"
        unit="s"
        :range="TIME"
        :step="0.5"
        @update:model-value="emit('change', { to: $event, from: Math.min($event, span.from ?? 0) })"
      />
    </div>
  </div>
</template>
