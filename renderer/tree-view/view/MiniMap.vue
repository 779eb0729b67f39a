<script setup lang="ts">
import { computed, onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue';
import type { Box, Vector } from '../../../runtime/project/layout/cards';
import type { Scene } from '../../../runtime/project/layout/scene';
import { cleared, density } from '../../ui/canvas';
import { isDark } from '../../ui/theme';
import { centreOf } from '../geometry/camera';
import type { Overlays } from '../overlays';
import { MINIMAP } from './corner';
import { paintTree, type Projection, type Tints } from './paint';

const props = defineProps<{ scene: Scene; view: Box; tints: Tints; status?: Overlays['status'] }>();
const emit = defineEmits<{ go: [centre: Vector] }>();

const { width: WIDTH, height: HEIGHT } = MINIMAP;
const PADDING = 8;
const SMALLEST_FRAME = 6;
const LAG_MS = 100;

const canvas = useTemplateRef('canvas');

/** A large tree is far wider than it is tall, so its height is stretched to be seen at all. */
const projection = computed((): Projection => {
  const { bounds } = props.scene;
  const across = (WIDTH - 2 * PADDING) / (bounds.right - bounds.left);
  const scaleY = Math.min(0.12, (HEIGHT - 2 * PADDING) / (bounds.bottom - bounds.top));
  const scaleX = Math.min(across, scaleY);
  const { x, y } = centreOf(bounds);
  const [halfX, halfY] = [WIDTH / 2 / scaleX, HEIGHT / 2 / scaleY];
  const box = { left: x - halfX, right: x + halfX, top: y - halfY, bottom: y + halfY };
  return { box, scaleX, scaleY };
});

// It can wait, and an edit's own frame should not.
let waiting: ReturnType<typeof setTimeout> | undefined;
function paint() {
  waiting = undefined;
  paintTree(cleared(canvas.value!, WIDTH, HEIGHT), props.scene, projection.value, props.tints, {
    status: props.status,
  });
}
watch(
  [() => props.scene, () => props.tints, isDark, density],
  () => (waiting ??= setTimeout(paint, LAG_MS)),
);
onMounted(paint);
onBeforeUnmount(() => clearTimeout(waiting));

const frame = computed(() => {
  const { box, scaleX, scaleY } = projection.value;
  const span = (from: number, to: number, length: number) => {
    const start = Math.max(0, Math.min(from, length - SMALLEST_FRAME));
    return [start, Math.max(SMALLEST_FRAME, Math.min(to, length) - start)].map(Math.round);
  };
  const { left, right, top, bottom } = props.view;
  const [x, width] = span((left - box.left) * scaleX, (right - box.left) * scaleX, WIDTH);
  const [y, height] = span((top - box.top) * scaleY, (bottom - box.top) * scaleY, HEIGHT);
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
});

function go(event: PointerEvent) {
  if (event.type === 'pointerdown') canvas.value!.setPointerCapture(event.pointerId);
  if (!canvas.value!.hasPointerCapture(event.pointerId)) return;
  const { box, scaleX, scaleY } = projection.value;
  const [x, y] = [Math.min(WIDTH, event.offsetX), Math.min(HEIGHT, event.offsetY)];
  emit('go', { x: box.left + Math.max(0, x) / scaleX, y: box.top + Math.max(0, y) / scaleY });
}
</script>

<template>
  <div class="minimap" :style="{ width: `${WIDTH}px`, height: `${HEIGHT}px` }">
    <canvas
      ref="canvas"
      role="img"
      aria-label="Minimap"
      @pointerdown.left="go"
      @pointermove="go"
      @mousedown.prevent
    />
    <div class="frame" :style="frame" />
  </div>
</template>

<style scoped>
.minimap {
  position: relative;
  overflow: hidden;
  border-bottom: 1px solid var(--border);
  contain: strict;
}
canvas {
  display: block;
  width: 100%;
  height: 100%;
  cursor: pointer;
}
.frame {
  position: absolute;
  border: 1px solid var(--link-line);
  border-radius: 4px;
  box-shadow: 0 0 0 200px color-mix(in srgb, var(--bg-canvas) 55%, transparent);
  pointer-events: none;
}
</style>
