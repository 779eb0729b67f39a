<script setup lang="ts">
import { computed } from 'vue';
import type { Bar, Reports, Timeline } from '../../runtime/debug/protocol';
import { timeText } from '../debug-client/reports';
import { useFocus } from './focus';
import { useDebugger } from './store';

const props = defineProps<{ timeline: Timeline; ticks: Reports['ticks']; at: number }>();
const focus = useFocus();

const OUTCOMES = {
  running: 'running',
  success: 'succeeded',
  failure: 'failed',
  aborted: 'aborted',
};

const unrecorded = computed(() =>
  useDebugger().desk.game
    ? 'The game was not telling of this agent then.'
    : 'Not replayed for this agent yet. Go there to see it.',
);
const steps = computed(() => props.timeline.to - props.timeline.from);
const share = (length: number) => `${(100 * length) / steps.value}%`;
const place = (at: number) => share(at - props.timeline.from);
const lanes = computed(() => Math.max(0, ...props.timeline.bars.map((bar) => bar.lane)) + 1);

const labels = computed(() =>
  props.ticks.map(([at, time]) => ({ at, text: timeText(time).replace(/\.00/, '') })),
);

function barText({ title, status, seconds }: Bar): string {
  return `${title}, ${OUTCOMES[status]}, ${seconds.toFixed(2)} s`;
}

/** The window as it was at the press: a drag must not chase one that moves. */
let scale: { from: number; steps: number } | undefined;

function scrub(event: PointerEvent) {
  if (!scale) return;
  const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
  const along = Math.max(0, Math.min(1, (event.clientX - left) / width));
  focus.seek({ at: Math.round(scale.from + along * scale.steps) });
}

function press(event: PointerEvent) {
  if (event.button !== 0) return;
  scale = { from: props.timeline.from, steps: steps.value };
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  scrub(event);
}
</script>

<template>
  <div
    class="track"
    @pointerdown="press"
    @pointermove="scrub"
    @lostpointercapture="scale = undefined"
  >
    <span
      v-for="(tick, index) in labels"
      :key="index"
      class="tick"
      aria-hidden="true"
      :style="{ left: place(tick.at) }"
    >
      {{ tick.text }}
    </span>
    <span
      v-if="timeline.recorded[0] > timeline.from"
      class="unrecorded"
      :title="unrecorded"
      :style="{ width: place(timeline.recorded[0]) }"
    />
    <ol class="bars" aria-label="Tasks" :style="{ '--lanes': lanes }">
      <li
        v-for="(bar, index) in timeline.bars"
        :key="index"
        class="bar"
        :class="bar.status"
        :title="barText(bar)"
        :aria-label="barText(bar)"
        :style="{ left: place(bar.from), width: share(bar.to - bar.from), '--lane': bar.lane }"
      >
        {{ (bar.to - bar.from) / steps > 0.03 ? bar.title : '' }}
      </li>
    </ol>
    <div class="marks">
      <span
        v-for="(mark, index) in timeline.marks"
        :key="index"
        class="mark"
        role="img"
        :class="mark.kind"
        :title="mark.text"
        :aria-label="mark.text"
        :style="{ left: place(mark.moment.at) }"
        @pointerdown.stop="focus.seek(mark.moment)"
      />
    </div>
    <span
      v-if="at >= timeline.from && at <= timeline.to"
      class="cursor"
      :style="{ left: place(Math.min(at, timeline.to)) }"
    />
  </div>
</template>

<style scoped>
.track {
  position: relative;
  height: 78px;
  padding-top: 19px;
  border-radius: var(--radius);
  background: var(--bg-canvas);
  contain: strict;
  cursor: ew-resize;
}
.tick,
.unrecorded,
.cursor {
  position: absolute;
  inset-block: 0;
}
.tick {
  padding: 1px 0 0 4px;
  border-left: 1px solid var(--border);
  color: var(--text-faint);
  font-size: var(--text-tiny);
  white-space: nowrap;
}
.unrecorded {
  background: repeating-linear-gradient(135deg, var(--bg-hover) 0 4px, transparent 0 8px);
}
.cursor {
  width: 2px;
  margin-left: -2px;
  background: var(--accent);
  pointer-events: none;
}
.bars,
.marks {
  position: relative;
}
.bars {
  height: 38px;
  --height: min(26px, calc(38px / var(--lanes)));
  --top: calc((38px - var(--height) * var(--lanes)) / 2);
}
.bar {
  position: absolute;
  top: calc(var(--top) + var(--lane) * var(--height));
  min-width: 2px;
  height: calc(var(--height) - 2px);
  overflow: hidden;
  border-right: 2px solid var(--edge);
  border-radius: 3px 0 0 3px;
  background: linear-gradient(var(--wash), var(--wash)) var(--bg-raised);
  font-size: min(var(--text-tiny), calc(var(--height) - 3px));
  line-height: calc(var(--height) - 2px);
  text-indent: 5px;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.running {
  --edge: var(--status-running);
  --wash: var(--status-running-soft);
}
.success {
  --edge: var(--status-success);
  --wash: var(--status-success-soft);
}
.aborted {
  --edge: var(--status-aborted);
  --wash: var(--status-aborted-soft);
}
.failure {
  --edge: var(--status-failure);
  --wash: var(--status-failure-soft);
}
.mark {
  position: absolute;
  display: grid;
  width: 12px;
  height: 20px;
  margin-left: -7px;
  place-items: center;
  cursor: pointer;
}
.mark::before {
  content: '';
  width: 7px;
  height: 7px;
}
.mark:hover::before {
  scale: 1.4;
}
.write {
  width: 6px;
  margin-left: -4px;
}
.write::before {
  width: 2px;
  height: 9px;
  background: var(--link-line);
}
.event {
  z-index: 1;
}
.event::before {
  border-radius: 50%;
  outline: 2px solid var(--bg-canvas);
  background: var(--accent);
}
.abort {
  z-index: 2;
}
.abort::before {
  outline: 2px solid var(--bg-canvas);
  background: var(--status-aborted);
  rotate: 45deg;
}
</style>
