<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Steps, Timeline } from '../../../runtime/debug/protocol';
import { DARK, LIGHT } from '../../arena-view/drawing/palette';
import { usePins } from '../../debug-client/pins';
import { isDark } from '../../ui/theme';
import { useDebugger } from '../store';
import { useAddedAgents } from './added';
import { pinColours } from './colours';
import TimelineAgent from './TimelineAgent.vue';
import TimelinePlot from './TimelinePlot.vue';

const props = defineProps<{ timeline: Timeline; window: Steps }>();

const latest = useDebugger().latest();
const added = useAddedAgents();
const pins = usePins();
const pointedAt = ref<number>();

const others = computed(() => (latest.timelines ?? []).filter((it) => added.has(it.agent!.id)));
/** Each added agent keeps its place, whichever is watched. A watched agent that is not one of them comes first. */
const rows = computed(() => {
  const placeOf = ({ agent }: Timeline) => added.ids.indexOf(agent?.id ?? -1);
  return [props.timeline, ...others.value].sort((a, b) => placeOf(a) - placeOf(b));
});

// By way of text, so that a new frame of the arena does not redraw the plots.
const coloursText = computed(() => {
  if (pins.names.length === 0) return '{}';
  const [inArena, keys] = [latest.picture?.pinned ?? [], latest.agent?.keys ?? []];
  return JSON.stringify(pinColours(pins.names, inArena, keys, isDark.value ? DARK : LIGHT));
});
const colours = computed(() => JSON.parse(coloursText.value) as ReturnType<typeof pinColours>);
</script>

<template>
  <div class="lanes">
    <TimelineAgent
      v-for="row in rows"
      :key="row.agent?.id ?? -1"
      :timeline="row"
      :window="window"
      :watched="row === timeline"
      @pointerenter="pointedAt = row.agent?.id"
      @pointerleave="pointedAt = undefined"
      @focusin="pointedAt = row.agent?.id"
      @focusout="pointedAt = undefined"
    />
    <TimelinePlot
      v-for="name in pins.names"
      :key="`key ${name}`"
      :name="name"
      :timeline="timeline"
      :others="others"
      :window="window"
      :colours="colours[name]"
      :lit="pointedAt"
    />
  </div>
</template>

<style scoped>
.lanes {
  position: relative;
  min-height: 0;
  overflow: hidden scroll;
}
</style>
