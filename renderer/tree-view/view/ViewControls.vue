<script setup lang="ts">
import { Map as MapIcon, Maximize, Minus, Plus } from '@lucide/vue';
import { computed } from 'vue';
import IconButton from '../../ui/IconButton.vue';
import { ZOOM_STEP } from '../geometry/camera';

/** The corner of the view: any minimap, in the slot, over the zoom buttons. */
const props = defineProps<{ zoom: number }>();
const emit = defineEmits<{ zoom: [to: number]; fit: [] }>();
const minimap = defineModel<boolean>('minimap');

const percent = computed(() => `${(props.zoom * 100).toFixed(props.zoom < 0.01 ? 1 : 0)}%`);
</script>

<template>
  <div class="view-controls">
    <slot v-if="minimap" />
    <div
      class="buttons"
      :class="{ alone: !$slots.default }"
      role="group"
      aria-label="Zoom"
      @mousedown.prevent
    >
      <IconButton :icon="Minus" label="Zoom out" @click="emit('zoom', zoom / ZOOM_STEP)" />
      <button type="button" class="percent" title="Zoom to 100%" @click="emit('zoom', 1)">
        {{ percent }}
      </button>
      <IconButton :icon="Plus" label="Zoom in" @click="emit('zoom', zoom * ZOOM_STEP)" />
      <IconButton :icon="Maximize" label="Zoom to content" @click="emit('fit')" />
      <IconButton
        v-if="$slots.default"
        :icon="MapIcon"
        label="Show minimap"
        :aria-pressed="minimap"
        @click="minimap = !minimap"
      />
    </div>
  </div>
</template>

<style scoped>
.view-controls {
  position: absolute;
  right: 10px;
  bottom: 10px;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--bg-panel);
  box-shadow: var(--shadow-card);
}
.buttons {
  display: flex;
  justify-content: space-between;
  width: 168px;
  height: 30px;
  padding: 3px 4px;
  contain: strict;
}
.buttons.alone {
  width: 136px;
}
.percent {
  width: 46px;
  border-radius: var(--radius);
  color: var(--text-muted);
  font-size: var(--text-small);
  font-variant-numeric: tabular-nums;
}
.percent:hover {
  background: var(--bg-hover);
}
</style>
