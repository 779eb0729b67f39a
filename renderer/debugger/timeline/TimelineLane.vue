<script setup lang="ts">
import type { Mark, Moment, Steps } from '../../../runtime/debug/protocol';
import { clockText } from '../../debug-client/reports';
import { useFocus } from '../focus';
import { useDebugger } from '../store';
import { nextStop } from './drawing';
import { scrubbing } from './scrub';

/** A row of the timeline: a heading, and a track to drag on or to walk with the arrow keys. */
const props = defineProps<{
  label: string;
  window: Steps;
  /** Going anywhere on the track watches this agent. */
  agent?: number;
  stops: () => readonly (Pick<Mark, 'node'> & { readonly moment: Moment })[];
  /** What the track has at a step. */
  textAt: (at: number) => string;
}>();
defineSlots<{ heading(): unknown; default(): unknown }>();

const focus = useFocus();
const latest = useDebugger().latest();
const listeners = scrubbing(
  () => props.window,
  (at) => focus.seek({ at }, props.agent),
);

function walk(direction: 1 | -1) {
  const { status } = latest;
  if (!status) return;
  const now = status.seeking === undefined ? status : { at: status.seeking };
  // One step past the window's edge turns the page.
  const edge = { moment: { at: direction > 0 ? props.window.to + 1 : props.window.from - 1 } };
  focus.visit(nextStop(props.stops(), now, direction) ?? edge, props.agent);
}

function changeLane({ currentTarget }: Event, direction: 1 | -1) {
  const track = currentTarget as HTMLElement;
  const tracks = [...track.closest('.lanes')!.querySelectorAll<HTMLElement>('.track')];
  tracks[tracks.indexOf(track) + direction]?.focus();
}
</script>

<template>
  <div class="lane">
    <div class="heading"><slot name="heading" /></div>
    <div
      v-if="latest.status"
      class="track"
      role="slider"
      tabindex="0"
      :aria-label="label"
      :aria-valuemin="window.from"
      :aria-valuemax="window.to"
      :aria-valuenow="latest.status.at"
      :aria-valuetext="`${textAt(latest.status.at) || 'Nothing'}, ${clockText(latest.status)}`"
      v-on="listeners"
      @keydown.left.exact.prevent="walk(-1)"
      @keydown.right.exact.prevent="walk(1)"
      @keydown.up.exact.prevent="changeLane($event, -1)"
      @keydown.down.exact.prevent="changeLane($event, 1)"
    >
      <slot />
    </div>
  </div>
</template>

<style scoped>
.lane {
  display: grid;
  grid-template: minmax(0, 1fr) / var(--heading-width) minmax(0, 1fr);
  height: var(--lane-height, var(--row-height));
}
.heading {
  display: flex;
  gap: 4px;
  align-items: center;
  padding: 0 4px 0 12px;
  color: var(--text-muted);
  font-size: var(--text-small);
}
.heading :deep(.icon-button) {
  width: 20px;
  height: 20px;
  opacity: 0;
}
.heading :deep(.icon-button .lucide) {
  width: 13px;
}
.lane:is(:hover, :focus-within) :deep(.icon-button) {
  opacity: 1;
}
.track {
  position: relative;
  contain: strict;
  cursor: ew-resize;
}
/* Drawn over the bars, which would hide an outline. */
.track:focus-visible::after {
  content: '';
  position: absolute;
  z-index: 9;
  inset: 0;
  border: 2px solid var(--accent);
  pointer-events: none;
}
</style>
