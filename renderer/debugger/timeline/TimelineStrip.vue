<script setup lang="ts">
import { ListPlus } from '@lucide/vue';
import { computed, ref } from 'vue';
import { stepName, type Steps } from '../../../runtime/debug/protocol';
import { usePins } from '../../debug-client/pins';
import { clockText, timeText } from '../../debug-client/reports';
import CommandButton from '../../shell/commands/CommandButton.vue';
import { remembered } from '../../shell/remembered';
import IconButton from '../../ui/IconButton.vue';
import { showMenu } from '../../ui/menu';
import ResizeHandle from '../../ui/ResizeHandle.vue';
import SelectField from '../../ui/SelectField.vue';
import { useFocus } from '../focus';
import { useDebugger } from '../store';
import { useAddedAgents } from './added';
import { placeIn } from './drawing';
import { scrubbing } from './scrub';
import TimelineLanes from './TimelineLanes.vue';

const SPANS = [
  { value: 2, label: '2 s' },
  { value: 10, label: '10 s' },
  { value: 30, label: '30 s' },
  { value: 120, label: '2 min' },
  { value: 600, label: '10 min' },
];

/** The menu lists this many agents. The list of agents has them all. */
const MOST_LISTED = 15;

const focus = useFocus();
const added = useAddedAgents();
const pins = usePins();
const latest = useDebugger().latest();
/** While the thumb is held it is the user's, however far behind the replay is. */
const dragged = ref<number>();
let isHeld = false;
const at = computed(() => dragged.value ?? latest.status?.seeking ?? latest.status?.at ?? 0);

/** A game may have run for long before its feed began. */
const start = computed(() => latest.status?.start ?? 0);
/** A run that fits the track is on the track's scale, so that thumb and playhead move as one. */
const length = computed(() =>
  Math.max(start.value + 1, latest.status?.end ?? 0, latest.timeline?.to ?? 0),
);
const stops = computed(() => {
  const { from = 0, to = 0 } = latest.timeline ?? {};
  const end = latest.status?.end ?? 0;
  const share = (step: number) =>
    `${(100 * Math.max(0, Math.min(step, end) - start.value)) / (length.value - start.value)}%`;
  return { '--from': share(from), '--to': share(to), '--end': share(end) };
});

function slide({ target }: Event) {
  const slider = target as HTMLInputElement;
  const step = (slider.valueAsNumber = Math.min(slider.valueAsNumber, latest.status?.end ?? 0));
  if (isHeld) dragged.value = step;
  focus.seek({ at: step });
}

function hold(held: boolean) {
  isHeld = held;
  dragged.value = undefined;
}

/** The same object for as long as it holds still, so that no lane is redrawn for it. */
const window = computed<Steps>((before) => {
  const { from = 0, to = 1 } = latest.timeline ?? {};
  return before?.from === from && before.to === to ? before : { from, to };
});
const onRuler = scrubbing(
  () => window.value,
  (step) => focus.seek({ at: step }),
);

/** The timeline is as tall as its lanes up to this, and then scrolls. */
const mostHeight = remembered('debugger.timelineHeight', 340);
const hasMoreLanes = computed(() => added.ids.length > 0 || pins.names.length > 0);

function showAgents(event: Event) {
  const watched = latest.status?.watched;
  const others = (latest.roster ?? []).filter(({ id }) => id !== watched);
  const entries = others.slice(0, MOST_LISTED).map(({ id, name }) => {
    return { label: name, checked: added.has(id), run: () => added.toggle(id) };
  });
  const rest = { label: 'Add the others from the list of agents', disabled: true };
  showMenu(event, [
    added.squadEntry(watched),
    added.clearEntry(),
    ...(entries.length > 0 ? (['separator', ...entries] as const) : []),
    ...(others.length > MOST_LISTED ? [rest] : []),
  ]);
}
</script>

<template>
  <template v-if="latest.status">
    <ResizeHandle
      v-if="hasMoreLanes"
      v-model="mostHeight"
      label="Height of the timeline"
      panel="below"
      :min="128"
      :max="900"
    />
    <section
      class="timeline"
      :class="{ more: hasMoreLanes }"
      aria-label="Timeline"
      :style="{ maxHeight: hasMoreLanes ? `${mostHeight}px` : undefined }"
    >
      <div class="row">
        <div class="end">
          <span title="The length of the run">{{ timeText(latest.status.endTime) }}</span>
          <CommandButton id="debug.toEnd" />
        </div>
        <input
          type="range"
          aria-label="Moment of the run"
          :min="start"
          :max="length"
          :value="at"
          :aria-valuetext="at === latest.status.at ? clockText(latest.status) : stepName(at)"
          :style="stops"
          @input="slide"
          @pointerdown="hold(true)"
          @pointerup="hold(false)"
          @pointercancel="hold(false)"
        />
      </div>
      <div class="body">
        <div class="layer ground" aria-hidden="true">
          <span
            v-for="([step, time], index) in latest.ticks"
            :key="index"
            class="tick"
            :style="{ left: placeIn(window, step) }"
            v-text="timeText(time).replace('.00', '')"
          />
        </div>
        <div class="row ruler">
          <div class="tools">
            <SelectField v-model="focus.span" :options="SPANS" label="Time on show" />
            <IconButton :icon="ListPlus" label="Add agents to the timeline" @click="showAgents" />
          </div>
          <div class="scale" v-on="onRuler" />
        </div>
        <TimelineLanes v-if="latest.timeline" :timeline="latest.timeline" :window="window" />
        <div class="layer over">
          <span
            v-if="at >= window.from && at <= window.to"
            class="cursor"
            :style="{ left: placeIn(window, at) }"
          />
        </div>
      </div>
    </section>
  </template>
</template>

<style scoped>
.timeline {
  display: flex;
  flex: none;
  flex-direction: column;
  min-height: 128px;
  padding: 2px 0 6px;
  border-top: 1px solid var(--border);
  --heading-width: 128px;
  --scrollbar-width: 10px;
}
/* Where the window is short, the timeline gives way before the tabs do. */
.more {
  flex: 0 100 auto;
  border-top: 0;
}
.row {
  display: grid;
  flex: none;
  grid-template: 26px / var(--heading-width) minmax(0, 1fr);
  padding-right: var(--scrollbar-width);
}
.body {
  position: relative;
  display: flex;
  flex: 1 1 auto;
  flex-direction: column;
  min-height: 0;
}
.ruler {
  position: relative;
  grid-template-rows: 22px;
}
.scale {
  cursor: ew-resize;
}
.layer {
  position: absolute;
  inset: 0 var(--scrollbar-width) 0 var(--heading-width);
  contain: strict;
  pointer-events: none;
}
.ground {
  border-radius: var(--radius);
  background: var(--bg-canvas);
}
.tick,
.cursor {
  position: absolute;
  inset-block: 0;
}
.tick {
  padding: 3px 0 0 4px;
  border-left: 1px solid var(--border);
  color: var(--text-faint);
  font-size: var(--text-tiny);
  white-space: nowrap;
}
.cursor {
  width: 2px;
  margin-left: -2px;
  background: var(--accent);
}
/* Wider by its thumb, so that the thumb's centre travels the width of the lanes below. */
input {
  width: calc(100% + 12px);
  margin: 0 -6px;
  background: none;
  appearance: none;
}
/* The part of the run that the track shows is lit. */
input::-webkit-slider-runnable-track {
  height: 4px;
  background: linear-gradient(
      90deg,
      var(--border-strong) var(--from),
      var(--accent-fill) 0 var(--to),
      var(--border-strong) 0 var(--end),
      var(--border) 0
    )
    center / calc(100% - 12px) no-repeat;
}
input::-webkit-slider-thumb {
  width: 12px;
  height: 12px;
  margin-top: -4px;
  border-radius: 50%;
  background: var(--accent);
  appearance: none;
}
.end,
.tools {
  display: flex;
  gap: 4px;
  align-items: center;
  justify-content: space-between;
  padding: 0 8px 0 12px;
  font-size: var(--text-small);
  --control-height: 22px;
}
.end {
  color: var(--text-muted);
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
</style>
