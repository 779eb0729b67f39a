<script setup lang="ts">
import { computed, ref } from 'vue';
import { stepName } from '../../runtime/debug/protocol';
import { clockText, timeText } from '../debug-client/reports';
import CommandButton from '../shell/commands/CommandButton.vue';
import SelectField from '../ui/SelectField.vue';
import { useFocus } from './focus';
import { useDebugger } from './store';
import TimelineTrack from './TimelineTrack.vue';

const SPANS = [
  { value: 2, label: '2 s' },
  { value: 10, label: '10 s' },
  { value: 30, label: '30 s' },
  { value: 120, label: '2 min' },
  { value: 600, label: '10 min' },
];

const focus = useFocus();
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

function scrub({ target }: Event) {
  const slider = target as HTMLInputElement;
  const step = (slider.valueAsNumber = Math.min(slider.valueAsNumber, latest.status?.end ?? 0));
  if (isHeld) dragged.value = step;
  focus.seek({ at: step });
}

function hold(held: boolean) {
  isHeld = held;
  dragged.value = undefined;
}
</script>

<template>
  <section v-if="latest.status" class="timeline" aria-label="Timeline">
    <input
      type="range"
      aria-label="Moment of the run"
      :min="start"
      :max="length"
      :value="at"
      :aria-valuetext="at === latest.status.at ? clockText(latest.status) : stepName(at)"
      :style="stops"
      @input="scrub"
      @pointerdown="hold(true)"
      @pointerup="hold(false)"
      @pointercancel="hold(false)"
    />
    <div class="end">
      <span title="The length of the run">{{ timeText(latest.status.endTime) }}</span>
      <CommandButton id="debug.toEnd" />
    </div>
    <TimelineTrack
      v-if="latest.timeline"
      :timeline="latest.timeline"
      :ticks="latest.ticks ?? []"
      :at="at"
    />
    <div class="span">
      <SelectField v-model="focus.span" :options="SPANS" label="Time on show" />
    </div>
  </section>
</template>

<style scoped>
.timeline {
  display: grid;
  flex: none;
  grid-template: 26px 78px / minmax(0, 1fr) 84px;
  gap: 2px 10px;
  padding: 4px 8px 8px 12px;
  border-top: 1px solid var(--border);
}
/* Wider by its thumb, so that the thumb's centre travels the width of the track below. */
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
.end {
  display: flex;
  align-items: center;
  justify-content: space-between;
  color: var(--text-muted);
  font-size: var(--text-small);
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
.span {
  grid-area: 2 / 2;
}
</style>
