<script setup lang="ts">
import { computed, nextTick, onBeforeUnmount, ref, shallowRef, useTemplateRef } from 'vue';
import type { Curve } from '../../../runtime/document/scores';
import { outputOf } from '../../../runtime/nodes/scores';
import { TypedEdit } from '../../ui/typed-edit';
import { figure, frameOf, withAdded, withMoved, type Frame, type Point } from './curve';

/** The pointer is on the line when it is this many pixels from it, and drags after moving as many. */
const NEAR = 7;
const SLACK = 3;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** A curve whose points are dragged, or moved with keys. A drag or a run of keys is one undo step. */
const props = defineProps<{
  curve: Curve;
  /** The live input, and those of the other items of a list. */
  input?: number;
  others?: readonly number[];
  readonly?: boolean;
}>();
const emit = defineEmits<{
  change: [curve: Curve];
  /** The selected point's numbers are to be typed. */
  type: [];
}>();
const selected = defineModel<number | undefined>('selected');

const area = useTemplateRef('area');
const gesture = new TypedEdit();
/** The frame holds still under a drag, or an end point would run away from the pointer. */
const drag = shallowRef<{ index: number; frame: Frame; start: PointerEvent; moved: boolean }>();
const probe = ref<{ x: number; isOnLine: boolean }>();

const frame = computed(() => drag.value?.frame ?? frameOf(props.curve));
const within = (share: number) => Math.max(0, Math.min(1, share));
const across = (x: number) => (x - frame.value.from) / (frame.value.to - frame.value.from);
const up = (y: number) => within(y / frame.value.top);
const placed = ([x, y]: Point) => ({
  left: `${within(across(x)) * 100}%`,
  bottom: `${up(y) * 100}%`,
});
const onLine = (x: number): Point => [x, outputOf(props.curve, x)];

/** It runs level into the margins, as the curve does beyond its ends. */
const line = computed(() => {
  const { curve } = props;
  const points = curve.map(([x, y]) => `${across(x) * 100},${100 - up(y) * 100}`);
  const [first, last] = [curve[0]!, curve.at(-1)!].map(([, y]) => 100 - up(y) * 100);
  return [`-900,${first}`, ...points, `1000,${last}`].join(' ');
});
const live = computed(() => (Number.isNaN(props.input ?? NaN) ? undefined : onLine(props.input!)));
const told = computed((): Point | undefined => {
  if (drag.value?.moved) return props.curve[drag.value.index];
  return probe.value && onLine(probe.value.x);
});

function pointAt({ clientX, clientY }: MouseEvent): Point {
  const { left, bottom, width, height } = area.value!.getBoundingClientRect();
  const { from, to, top } = frame.value;
  return [
    from + ((clientX - left) / width) * (to - from),
    within((bottom - clientY) / height) * top,
  ];
}

const change = (curve: Curve) => gesture.run(() => emit('change', curve));

async function focusPoint(index: number) {
  await nextTick();
  area.value?.querySelectorAll<HTMLElement>('.point')[index]?.focus();
}

function onHover(event: PointerEvent) {
  const [x, y] = pointAt(event);
  const pixels = Math.abs(up(y) - up(onLine(x)[1])) * area.value!.clientHeight;
  const isOnPoint = (event.target as Element).matches('.point');
  const isInside = within(across(x)) === across(x);
  probe.value = isOnPoint || !isInside ? undefined : { x, isOnLine: pixels <= NEAR };
}

function beginDrag(event: PointerEvent, index: number) {
  if (event.button !== 0 || props.readonly) return;
  // The browser would otherwise take the focus from a point that the press has just made.
  event.preventDefault();
  drag.value = { index, frame: frame.value, start: event, moved: false };
  probe.value = undefined;
  area.value!.setPointerCapture(event.pointerId);
  void focusPoint(index);
}

function onPress(event: PointerEvent) {
  onHover(event);
  if (!probe.value?.isOnLine || event.button !== 0 || props.readonly) return;
  const added = withAdded(props.curve, frame.value, probe.value.x);
  if (!added) return;
  gesture.end('commit');
  change(added.curve);
  beginDrag(event, added.index);
}

function onMove(event: PointerEvent) {
  if (!drag.value) return onHover(event);
  const { index, start, moved } = drag.value;
  const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
  // An undo in the middle of a drag may have taken the point away.
  if ((!moved && distance < SLACK) || !props.curve[index]) return;
  if (!moved) drag.value = { ...drag.value, moved: true };
  const [x, y] = pointAt(event);
  change(
    withMoved(props.curve, index, [event.shiftKey ? props.curve[index][0] : x, y], frame.value),
  );
}

function end(how: 'commit' | 'cancel') {
  drag.value = undefined;
  gesture.end(how);
}

function add(x: number, y?: number) {
  const added = props.readonly ? undefined : withAdded(props.curve, frame.value, x, y);
  if (!added) return;
  end('commit');
  emit('change', added.curve);
  void focusPoint(added.index);
}

function onDoubleClick(event: MouseEvent) {
  const [x, y] = pointAt(event);
  const pixels = ([other]: Point) => Math.abs(across(other) - across(x)) * area.value!.clientWidth;
  if (props.curve.every((point) => pixels(point) > NEAR)) add(x, y);
}

function remove(index: number) {
  if (props.curve.length <= 2 || props.readonly) return;
  end('commit');
  emit('change', props.curve.toSpliced(index, 1));
  void focusPoint(Math.max(0, index - 1));
}

function onKey(event: KeyboardEvent, index: number) {
  if (props.readonly || event.ctrlKey || event.metaKey || event.altKey) return;
  const { curve } = props;
  const [x, y] = curve[index]!;
  const arrow = ARROWS[event.key];
  if (arrow) {
    const { stepX, stepY } = frame.value;
    const far = event.shiftKey ? 10 : 1;
    const goal = [x + arrow[0] * stepX * far, y + arrow[1] * stepY * far] as const;
    change(withMoved(curve, index, goal, frame.value));
  } else if (event.key === 'Delete' || event.key === 'Backspace') remove(index);
  else if (event.key === 'Enter') emit('type');
  else if (event.key === '+' || event.key === 'Insert')
    add((x + ((curve[index + 1] ?? curve[index - 1])?.[0] ?? x + 2)) / 2);
  else if (event.key === 'Escape') end('cancel');
  else return;
  event.preventDefault();
  event.stopPropagation();
}

onBeforeUnmount(() => end('commit'));
defineExpose({ remove, focusPoint });
</script>

<template>
  <div
    class="plot"
    :class="{ grabbing: drag, adding: probe?.isOnLine && !readonly, readonly }"
    role="group"
    aria-label="Curve"
    @pointerdown="onPress"
    @pointermove="onMove"
    @pointerleave="probe = undefined"
    @lostpointercapture="end('commit')"
    @dblclick="onDoubleClick"
  >
    <span class="top" aria-hidden="true">{{ figure(frame.top) }}</span>
    <div ref="area" class="area">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="grid" d="M-900 0H1000M-900 50H1000M-900 100H1000M0 0V100M50 0V100M100 0V100" />
        <polygon class="wash" :points="`-900,100 ${line} 1000,100`" />
        <polyline class="line" :points="line" />
      </svg>
      <span v-for="(x, at) in others" :key="at" class="dot other" :style="placed(onLine(x))" />
      <template v-if="live">
        <span class="needle" :style="{ left: placed(live).left }" />
        <span class="dot live" :style="placed(live)" />
      </template>
      <span
        v-if="probe"
        class="dot probe"
        :class="{ ready: probe.isOnLine && !readonly }"
        :style="placed(onLine(probe.x))"
      />
      <span
        v-for="(point, index) in curve"
        :key="index"
        class="dot point"
        :class="{ selected: index === selected }"
        :style="placed(point)"
        role="slider"
        tabindex="0"
        :aria-label="`Point ${index + 1}`"
        aria-orientation="vertical"
        aria-valuemin="0"
        :aria-valuemax="frame.top"
        :aria-valuenow="point[1]"
        :aria-valuetext="`${point[0]} gives ${point[1]}`"
        :aria-readonly="readonly"
        aria-description="Arrow keys move it, Enter goes to its numbers, plus adds a point beside it, and Delete removes it."
        @pointerdown.stop="beginDrag($event, index)"
        @keydown="onKey($event, index)"
        @focus="selected = index"
        @blur="drag || end('commit')"
      />
    </div>
    <span v-if="told" class="told" :class="{ low: up(told[1]) > 0.6 }" aria-hidden="true">
      {{ figure(told[0]) }} → {{ figure(told[1]) }}
    </span>
  </div>
</template>

<style scoped>
.plot {
  position: relative;
  height: 104px;
  padding: 12px 22px;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--bg-field);
  font-size: var(--text-tiny);
  font-variant-numeric: tabular-nums;
  touch-action: none;
}
.adding {
  cursor: copy;
}
.area {
  position: relative;
  height: 100%;
}
.grabbing .area,
.grabbing .point {
  cursor: grabbing;
}
svg {
  display: block;
  width: 100%;
  height: 100%;
  overflow: visible;
  fill: none;

  > * {
    vector-effect: non-scaling-stroke;
  }
}
.grid {
  stroke: var(--border);
  shape-rendering: crispEdges;
}
.wash {
  fill: var(--accent-soft);
}
.line {
  stroke: var(--accent);
  stroke-width: 1.75;
  stroke-linejoin: round;
}
.top {
  position: absolute;
  z-index: 1;
  top: 13px;
  left: 5px;
  color: var(--text-faint);
  pointer-events: none;
}
.told {
  position: absolute;
  top: 3px;
  left: 50%;
  padding: 0 6px;
  border-radius: var(--radius);
  background: var(--bg-raised);
  box-shadow: var(--shadow-card);
  translate: -50%;
  white-space: nowrap;
  pointer-events: none;

  &.low {
    top: auto;
    bottom: 3px;
  }
}
.needle {
  position: absolute;
  inset-block: -12px;
  width: 1px;
  background: var(--status-running-fill);
  translate: -50%;
}
/* A point is drawn small inside a target that is easy to hit. */
.dot {
  position: absolute;
  display: grid;
  place-items: center;
  width: 24px;
  height: 24px;
  border-radius: 50%;
  translate: -50% 50%;
  pointer-events: none;

  &::before {
    content: '';
    width: var(--size, 9px);
    height: var(--size, 9px);
    border-radius: 50%;
  }
}
.live,
.needle {
  transition:
    left 0.1s linear,
    bottom 0.1s linear;
}
.live::before {
  background: var(--status-running-fill);
  box-shadow: 0 0 0 4px var(--status-running-soft);
}
.other::before,
.probe::before {
  --size: 6px;
  background: var(--text-muted);
}
.probe.ready::before {
  --size: 9px;
  background: var(--accent);
  opacity: 0.6;
}
.point {
  outline: none;
  cursor: grab;
  pointer-events: auto;

  &::before {
    --size: 10px;
    border: 2px solid var(--accent);
    background: var(--bg-field);
  }
  &:hover {
    background: var(--accent-soft);
  }
  &.selected::before {
    background: var(--accent);
  }
  &:focus-visible::before {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
}
.readonly .point {
  cursor: default;
}
</style>
