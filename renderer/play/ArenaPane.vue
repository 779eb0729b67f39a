<script setup lang="ts">
import { Columns2, Rows2 } from '@lucide/vue';
import { computed } from 'vue';
import { fileKind, fileStem } from '../../runtime/document/paths';
import { usePins } from '../debug-client/pins';
import { clockText, lagText, stateText } from '../debug-client/reports';
import { useDocuments } from '../shell/documents';
import { useLayout } from '../shell/layout';
import IconButton from '../ui/IconButton.vue';
import ArenaStage from './ArenaStage.vue';
import { showProblem } from './endings';
import LastEdit from './LastEdit.vue';
import { editorRun } from './run-access';
import { usePlay } from './store';

const play = usePlay();
const documents = useDocuments();
const layout = useLayout();
const pins = usePins();
const latest = play.latest();
const access = editorRun();

const run = computed(() => play.showing?.run);
const refused = computed(() => latest.reload?.[0]);
const lag = computed(() => latest.status && lagText(latest.status));
const lastEdit = computed(() => {
  const { tuned = 0, swapped = 0 } = latest.reloaded ?? {};
  return !refused.value && tuned + swapped > 0 ? latest.reloaded : undefined;
});
const sceneEdited = computed(() => {
  const { origin = '', setup } = run.value ?? {};
  const own = fileKind(origin) === 'scene' && !play.showing?.savedAs;
  return own && documents.get('scene', origin) !== setup?.scene;
});
</script>

<template>
  <ArenaStage :run="access">
    <template #title>
      <h2 class="truncate">{{ play.showing?.savedAs ?? fileStem(run?.origin ?? '') }}</h2>
      <span class="state" :class="play.status" role="status">{{ stateText(latest.status) }}</span>
      <span v-if="latest.status" class="clock truncate" role="timer">
        {{ clockText(latest.status) }}
      </span>
    </template>
    <template #tools>
      <IconButton
        :icon="layout.paneBelow ? Columns2 : Rows2"
        :label="layout.paneBelow ? 'Put it beside the tree' : 'Put it under the tree'"
        @click="layout.paneBelow = !layout.paneBelow"
      />
    </template>
    <template #notices>
      <p v-if="refused" class="notice" role="alert">
        The last edit was not loaded, so the version before it runs on. {{ refused.message }}
        <button class="link" @click="showProblem(refused)">Show the problem</button>
      </p>
      <p v-else-if="sceneEdited" class="notice" role="status">
        The scene has been edited since this run began.
        <button class="link" @click="play.restart()">Start again with the edit</button>
      </p>
    </template>
    <div class="foot">
      <p v-if="lag" class="hint lag">{{ lag }}</p>
      <p v-else-if="!lastEdit && pins.names.length === 0" class="hint">
        Click an agent to watch it, drag to move it, right-click for more. The arrow keys steer the
        Player. Pin a key in the blackboard to see it over each agent.
      </p>
    </div>
    <LastEdit v-if="lastEdit" :counts="lastEdit" />
  </ArenaStage>
</template>

<style scoped>
h2 {
  font-weight: 600;
}
@container (width < 420px) {
  h2 {
    display: none;
  }
}
.state {
  flex: none;
  padding: 1px 7px;
  border-radius: 9px;
  background: var(--bg-pressed);
  font-size: var(--text-tiny);
  font-weight: 500;
}
.state.playing {
  background: var(--status-running-soft);
}
.clock {
  flex-shrink: 8;
  color: var(--text-muted);
  font-variant-numeric: tabular-nums;
}
.notice {
  flex: none;
  padding: 6px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--warning-soft);
  font-size: var(--text-small);
}
/* It lies over the floor, which would otherwise change its size as the words come and go. */
.foot {
  position: relative;
  z-index: 1;
}
.hint {
  position: absolute;
  inset: auto 0 0;
  padding: 6px 12px;
  background: var(--bg-canvas);
  color: var(--text-faint);
  font-size: var(--text-tiny);
  pointer-events: none;
}
.hint.lag {
  color: var(--warning);
}
</style>
