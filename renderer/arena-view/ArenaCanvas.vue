<script setup lang="ts">
import { computed, onBeforeUnmount, onMounted, ref, shallowRef, useTemplateRef } from 'vue';
import { watchPostEffect } from 'vue';
import type { Point } from '../../runtime/document/tree';
import { isMenuClick } from '../shell/host';
import { motionOf } from '../shell/scrolling/scrolling';
import { cleared } from '../ui/canvas';
import { isDark } from '../ui/theme';
import { centredOn, fillCamera, fitCamera, panned, zoomed, type Camera } from './drawing/camera';
import { DARK, LIGHT, type Palette } from './drawing/palette';

/** What a press took hold of. `end` is told whether the pointer went anywhere. */
export interface Drag {
  move(pixel: Point, event: PointerEvent): void;
  end?(moved: boolean): void;
}

/**
 * A surface that pans and zooms over a floor of `size` metres. `paint` runs again whenever anything
 * reactive that it read changes. A press that `grab` does not take pans, or else is a `pick`.
 */
const props = defineProps<{
  label: string;
  size: Point;
  paint: (context: CanvasRenderingContext2D, camera: Camera, palette: Palette) => void;
  grab?: (pixel: Point, camera: Camera, event: PointerEvent) => Drag | undefined;
  /** A point to keep in view. */
  follow?: Point;
  /** Pixels to a metre, until the user zooms. */
  scale?: number;
}>();
const emit = defineEmits<{
  pick: [pixel: Point, camera: Camera];
  menu: [pixel: Point, camera: Camera, event: MouseEvent];
  pan: [];
}>();

const CLICK_SLACK = 3;
const KEY_ZOOMS: Partial<Record<string, number>> = { '+': 1.25, '=': 1.25, '-': 0.8 };

const canvas = useTemplateRef('canvas');
const box = ref({ width: 0, height: 0 });
/** Until the user moves the view, it fits the floor at every size, or is filled by it while following. */
const chosen = shallowRef<Camera>();
/** The view holds still under something that is being dragged. */
const heldFollow = shallowRef<Point>();
const camera = computed((): Camera => {
  const { width, height } = box.value;
  const [size, follow] = [props.size, heldFollow.value ?? props.follow];
  const first = (follow ? fillCamera : fitCamera)(size, width, height);
  const { centre, scale } = chosen.value ?? { ...first, scale: props.scale ?? first.scale };
  const still = { centre, scale, width, height };
  return follow ? centredOn(still, follow, size) : still;
});

const observer = new ResizeObserver(([entry]) => {
  const { width, height } = entry!.contentRect;
  box.value = { width, height };
});
onMounted(() => observer.observe(canvas.value!));
onBeforeUnmount(() => observer.disconnect());

watchPostEffect(() => {
  const { width, height } = box.value;
  if (!canvas.value || width === 0 || height === 0) return;
  const context = cleared(canvas.value, width, height);
  props.paint(context, camera.value, isDark.value ? DARK : LIGHT);
});

function pixelOf({ clientX, clientY }: MouseEvent): Point {
  const { left, top } = canvas.value!.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

let press: { from: Point; drag: Drag; moved: boolean } | undefined;

function panFrom(from: Point, isPick: boolean): Drag {
  const start = camera.value;
  return {
    move([x, y]) {
      chosen.value = panned(start, x - from[0], y - from[1]);
      emit('pan');
    },
    end: (moved) => isPick && !moved && emit('pick', from, start),
  };
}

function onPress(event: PointerEvent) {
  if (event.button > 1 || isMenuClick(event)) return;
  const from = pixelOf(event);
  const primary = event.button === 0;
  const grabbed = primary && props.grab?.(from, camera.value, event);
  if (grabbed) heldFollow.value = props.follow;
  press = { from, drag: grabbed || panFrom(from, primary), moved: false };
  canvas.value!.setPointerCapture(event.pointerId);
}

function onMove(event: PointerEvent) {
  if (!press) return;
  const pixel = pixelOf(event);
  press.moved ||= Math.hypot(pixel[0] - press.from[0], pixel[1] - press.from[1]) > CLICK_SLACK;
  if (press.moved) press.drag.move(pixel, event);
}

function onRelease() {
  const ended = press;
  press = heldFollow.value = undefined;
  ended?.drag.end?.(ended.moved);
}

function zoom(factor: number, pixel: Point = [box.value.width / 2, box.value.height / 2]) {
  chosen.value = zoomed(camera.value, factor, pixel);
}

function onWheel(event: WheelEvent) {
  const motion = motionOf(event);
  if ('zoom' in motion) return zoom(motion.zoom, pixelOf(event));
  chosen.value = panned(camera.value, ...motion.pan);
  emit('pan');
}

function fit() {
  chosen.value = undefined;
}

function onKey(event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const factor = KEY_ZOOMS[event.key];
  if (factor) zoom(factor);
}

defineExpose({ camera, fit, zoom, pixelOf, focus: () => canvas.value?.focus() });
</script>

<template>
  <canvas
    ref="canvas"
    class="arena-canvas"
    role="application"
    tabindex="0"
    :aria-label="label"
    @pointerdown="onPress"
    @pointermove="onMove"
    @pointerup="onRelease"
    @pointercancel="onRelease"
    @wheel.prevent="onWheel"
    @keydown="onKey"
    @contextmenu.prevent="emit('menu', pixelOf($event), camera, $event)"
  />
</template>

<style scoped>
.arena-canvas {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  background: var(--bg-canvas);
  touch-action: none;
}

.arena-canvas:focus-visible {
  outline-width: 1px;
  outline-offset: -1px;
}
</style>
