<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import type { Bar, Steps, Timeline } from '../../../runtime/debug/protocol';
import IconButton from '../../ui/IconButton.vue';
import { showMenu } from '../../ui/menu';
import { useDebugger } from '../store';
import { useAddedAgents } from './added';
import { barLabel, boxIn, barsAt } from './drawing';
import TimelineBars from './TimelineBars.vue';
import TimelineLane from './TimelineLane.vue';
import TimelineMarks from './TimelineMarks.vue';

/** The watched agent has lanes for its state, tasks and marks. Any other has them in one. */
const props = defineProps<{ timeline: Timeline; window: Steps; watched: boolean }>();

const debug = useDebugger();
const added = useAddedAgents();
const id = computed(() => props.timeline.agent?.id);
const name = computed(() => props.timeline.agent?.name ?? 'No agent');
const isParallel = computed(() => props.timeline.bars.some(({ lane }) => lane > 0));
const untold = computed(() =>
  debug.desk.game
    ? 'The game was not telling of this agent then.'
    : 'Not replayed for this agent yet. Go there to see it.',
);

const startsOf = (bars: readonly Bar[]) => bars.map(({ from }) => ({ moment: { at: from } }));
const textOf = (bars: readonly Bar[], at: number) => barsAt(bars, at).map(barLabel).join(' + ');
const stateStops = () => [
  ...(props.watched ? [] : props.timeline.marks),
  ...startsOf(props.timeline.states),
];
const stateAt = (at: number) => textOf(props.timeline.states, at);
const taskStops = () => startsOf(props.timeline.bars);
const tasksAt = (at: number) => textOf(props.timeline.bars, at);
const markStops = () => props.timeline.marks;
const marksAt = (at: number) =>
  props.timeline.marks.flatMap(({ moment, text }) => (moment.at === at ? text : [])).join('; ');
</script>

<template>
  <div
    class="agent"
    :class="{ watched, parallel: isParallel }"
    role="group"
    :aria-label="name"
    @contextmenu="id !== undefined && showMenu($event, added.menuFor(id))"
  >
    <TimelineLane
      class="states"
      :label="`State of ${name}`"
      :window="window"
      :agent="id"
      :stops="stateStops"
      :text-at="stateAt"
    >
      <template #heading>
        <span v-if="watched || id === undefined" class="name truncate" :title="name">
          {{ name }}
        </span>
        <button
          v-else
          type="button"
          class="name truncate"
          :title="`Watch ${name}`"
          @click="debug.send({ type: 'watch', agent: id })"
        >
          {{ name }}
        </button>
        <IconButton
          v-if="id !== undefined && added.has(id)"
          :icon="X"
          :label="`Remove ${name} from the timeline`"
          @click="added.toggle(id)"
        />
      </template>
      <span
        v-for="(gap, index) in timeline.gaps"
        :key="index"
        class="gap"
        :title="untold"
        :style="boxIn(window, gap)"
      />
      <TimelineBars class="names" :bars="timeline.states" :window="window" />
      <template v-if="!watched">
        <TimelineBars class="under" :bars="timeline.bars" :window="window" strip />
        <TimelineMarks class="under" :marks="timeline.marks" :window="window" :agent="id" />
      </template>
    </TimelineLane>
    <template v-if="watched">
      <TimelineLane
        class="tasks"
        label="Tasks"
        :window="window"
        :stops="taskStops"
        :text-at="tasksAt"
      >
        <template #heading><span class="part">Tasks</span></template>
        <span
          v-for="(gap, index) in timeline.gaps"
          :key="index"
          class="gap"
          :title="untold"
          :style="boxIn(window, gap)"
        />
        <TimelineBars :bars="timeline.bars" :window="window" />
      </TimelineLane>
      <TimelineLane
        class="events"
        label="Aborts, events and writes"
        :window="window"
        :stops="markStops"
        :text-at="marksAt"
      >
        <template #heading><span class="part">Events</span></template>
        <TimelineMarks :marks="timeline.marks" :window="window" />
      </TimelineLane>
    </template>
  </div>
</template>

<style scoped>
.agent + .agent {
  border-top: 1px solid var(--border);
}
.agent:not(.watched) {
  --lane-height: 28px;
}
.parallel .tasks {
  --lane-height: 34px;
}
.name {
  flex: 1;
  text-align: left;
}
button.name:hover {
  color: var(--text);
  text-decoration: underline;
}
.watched .name {
  color: var(--text);
  font-weight: 600;
}
.part {
  padding-left: 8px;
  color: var(--text-faint);
  font-size: var(--text-tiny);
}
.gap {
  position: absolute;
  inset-block: 0;
  background: repeating-linear-gradient(135deg, var(--bg-pressed) 0 3px, transparent 0 7.78px);
}
.agent:not(.watched) .names {
  bottom: 8px;
}
.states .under.bars {
  top: 20px;
}
.states .under.marks {
  top: 15px;
}
</style>
