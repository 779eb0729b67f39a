<script setup lang="ts">
import { PinOff } from '@lucide/vue';
import { computed } from 'vue';
import { shortNumber, valueText } from '../../../runtime/debug/explain/words';
import type { Segment, Steps, Timeline } from '../../../runtime/debug/protocol';
import { usePins } from '../../debug-client/pins';
import IconButton from '../../ui/IconButton.vue';
import { useDebugger } from '../store';
import type { KeyColours } from './colours';
import { boxIn, hasRoom, pathOf, rangeOf } from './drawing';
import TimelineLane from './TimelineLane.vue';

/** A pinned key of the watched agent. A number has the other agents' lines behind it, and that of `lit` stands out. */
const props = defineProps<{
  name: string;
  timeline: Timeline;
  others: readonly Timeline[];
  window: Steps;
  colours?: KeyColours;
  lit?: number;
}>();

const pins = usePins();
const latest = useDebugger().latest();
const plotIn = ({ plots }: Timeline) => plots.find(({ name }) => name === props.name);
const plot = computed(() => plotIn(props.timeline));
const key = computed(() => latest.agent?.keys.find(({ name }) => name === props.name));
const title = computed(() => key.value?.ownName ?? props.name);

const value = computed(() => {
  if (!key.value) return '';
  const { value } = key.value;
  const nameOf = (entity: number) => new Map(latest.agent?.entities).get(entity) ?? `#${entity}`;
  return typeof value === 'string' && value !== '' ? value : valueText(value, key.value, nameOf);
});

const lines = computed(() =>
  [...props.others, props.timeline].flatMap((timeline) => {
    const own = plotIn(timeline);
    return own?.look === 'line' ? { id: timeline.agent?.id, points: own.points } : [];
  }),
);
const range = computed(() => rangeOf(lines.value.map(({ points }) => points)));
const paths = computed(() =>
  lines.value.map(({ id, points }) => ({
    id,
    path: pathOf(props.window, points, range.value ?? [0, 0]),
  })),
);

function stops() {
  const own = plot.value;
  if (!own) return [];
  const steps = own.look === 'line' ? own.points.map(([at]) => at) : own.segments.flatMap(edgesOf);
  return steps.map((at) => ({ moment: { at } }));
}
const edgesOf = ({ from, to }: Steps) => [from, to];
const textAt = () => value.value;

function colourOf({ text, isMany }: Segment): string | undefined {
  const options = props.colours?.options ?? {};
  return !isMany && Object.hasOwn(options, text) ? options[text] : undefined;
}
</script>

<template>
  <TimelineLane
    class="plot"
    :class="{ line: lines.length > 0 }"
    :label="`Plot of ${title}`"
    :window="window"
    :stops="stops"
    :text-at="textAt"
  >
    <template #heading>
      <span class="about" :title="value ? `${title}: ${value}` : title">
        <code class="truncate">{{ title }}</code>
        <span class="value truncate">{{ value }}</span>
      </span>
      <IconButton :icon="PinOff" :label="`Stop plotting ${title}`" @click="pins.toggle(name)" />
    </template>
    <template v-if="range">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path
          v-for="{ id, path } in paths"
          :key="id"
          :d="path"
          :class="{ own: id === timeline.agent?.id, lit: id === lit }"
          :style="{ '--colour': colours?.line }"
        />
      </svg>
      <span class="range">
        <span>{{ shortNumber(range[1]) }}</span>
        <span v-if="range[0] < range[1]">{{ shortNumber(range[0]) }}</span>
      </span>
    </template>
    <template v-else-if="plot?.look === 'segments' && plot.segments.length > 0">
      <span
        v-for="(segment, index) in plot.segments"
        :key="index"
        class="segment"
        :class="{ many: segment.isMany }"
        :title="segment.text"
        :style="{ ...boxIn(window, segment), '--colour': colourOf(segment) }"
        v-text="hasRoom(window, segment) ? segment.text : ''"
      />
    </template>
    <span v-else-if="plot" class="none">Unset all this while</span>
    <span v-else-if="latest.agent && !key" class="none">
      {{ latest.agent.name }} has no such key
    </span>
  </TimelineLane>
</template>

<style scoped>
.plot {
  box-sizing: content-box;
  border-top: 1px solid var(--border);
}
.line {
  --lane-height: 36px;
}
.about {
  display: flex;
  flex: 1;
  gap: 0 6px;
  min-width: 0;
  align-items: baseline;
  line-height: 1.25;
}
.line .about {
  flex-direction: column;
  align-items: stretch;
}
code {
  flex: 0 0 auto;
  max-width: 100%;
  font-size: var(--text-tiny);
}
.value {
  color: var(--text);
  font-variant-numeric: tabular-nums;
}
/* Until it is wanted, the button leaves its room to the value. */
.plot:not(:hover, :focus-within) .icon-button {
  margin-left: -24px;
}
svg {
  position: absolute;
  top: 5px;
  width: 100%;
  height: calc(100% - 10px);
  overflow: visible;
}
path {
  fill: none;
  stroke: var(--border-strong);
  vector-effect: non-scaling-stroke;
}
.lit {
  stroke: var(--text);
  stroke-width: 1.5;
}
.own {
  stroke: var(--colour, var(--accent));
  stroke-width: 1.5;
}
.range {
  position: absolute;
  display: flex;
  flex-direction: column;
  align-items: start;
  justify-content: space-between;
  inset: 1px auto 1px 0;
  color: var(--text-faint);
  font-size: 10px;
  line-height: 12px;
}
.range span {
  padding: 0 3px;
  border-radius: 3px;
  background: var(--bg-canvas);
}
.segment,
.none {
  position: absolute;
  inset-block: 2px;
  font-size: var(--text-tiny);
  line-height: 20px;
  text-indent: 5px;
  white-space: nowrap;
}
.segment {
  min-width: 2px;
  overflow: hidden;
  border-left: 2px solid var(--colour, var(--link-line));
  background: color-mix(in srgb, var(--colour, var(--border-strong)) 30%, var(--bg-raised));
  text-overflow: ellipsis;
}
.many {
  background: repeating-linear-gradient(90deg, var(--link-line) 0 2px, transparent 0 4px) bottom /
    100% 3px no-repeat var(--bg-raised);
  line-height: 18px;
}
.none {
  color: var(--text-faint);
}
</style>
