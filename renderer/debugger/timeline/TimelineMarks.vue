<script setup lang="ts">
import { Zap } from '@lucide/vue';
import type { Mark, Steps } from '../../../runtime/debug/protocol';
import { useFocus } from '../focus';
import { markText, placeIn } from './drawing';

defineProps<{ marks: readonly Mark[]; window: Steps; agent?: number }>();
const focus = useFocus();
</script>

<template>
  <div class="marks">
    <span
      v-for="(mark, index) in marks"
      :key="index"
      class="mark"
      :class="mark.kind"
      :title="markText(mark)"
      :style="{ left: placeIn(window, mark.moment.at) }"
      @pointerdown.left.stop="focus.visit(mark, agent)"
    >
      <Zap v-if="mark.kind === 'abort'" :size="12" aria-hidden="true" />
    </span>
  </div>
</template>

<style scoped>
.marks {
  position: absolute;
  inset: 0;
  pointer-events: none;
}
.mark {
  position: absolute;
  display: grid;
  width: 12px;
  margin-left: -7px;
  inset-block: 0;
  place-items: center;
  cursor: pointer;
  pointer-events: auto;
}
.mark:hover {
  scale: 1.3;
}
.write {
  width: 6px;
  margin-left: -4px;
}
.write::before {
  content: '';
  width: 2px;
  height: 8px;
  background: var(--link-line);
}
.event {
  z-index: 3;
}
.event::before {
  content: '';
  width: 7px;
  height: 7px;
  border-radius: 50%;
  outline: 2px solid var(--bg-canvas);
  background: var(--accent);
}
.abort {
  z-index: 4;
  color: var(--status-aborted);
}
.abort .lucide {
  border-radius: 50%;
  background: var(--bg-canvas);
  fill: currentcolor;
}
</style>
