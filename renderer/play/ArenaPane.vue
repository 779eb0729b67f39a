<script setup lang="ts">
import { Columns2, Layers, LocateFixed, Maximize, Rows2 } from '@lucide/vue';
import { computed, ref, useTemplateRef } from 'vue';
import { fileKind, fileStem } from '../../runtime/document/paths';
import { clockText, lagText, stateText } from '../debug-client/reports';
import { useDocuments } from '../shell/documents';
import { useLayout } from '../shell/layout';
import { remembered } from '../shell/remembered';
import EmptyState from '../ui/EmptyState.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import ArenaView, { type ArenaOverlays } from './ArenaView.vue';
import { showProblem } from './endings';
import LastEdit from './LastEdit.vue';
import { usePlay } from './store';
import WatchedAgent from './WatchedAgent.vue';

const TITLES = {
  tasks: 'Current task',
  sight: 'Sight cone',
  paths: 'Path',
  targets: 'Target',
  candidates: 'Candidates and scores',
};

const play = usePlay();
const documents = useDocuments();
const layout = useLayout();
const latest = play.latest();
const view = useTemplateRef('view');
const following = ref(false);
const chosen = remembered<Partial<ArenaOverlays>>('play.overlays', {});
const overlays = computed(() => ({
  tasks: true,
  sight: true,
  paths: true,
  targets: true,
  candidates: true,
  ...chosen.value,
}));

const run = computed(() => play.showing?.run);
const refused = computed(() => latest.reload?.[0]);
const lastEdit = computed(() => {
  const { tuned = 0, swapped = 0 } = latest.reloaded ?? {};
  return !refused.value && tuned + swapped > 0 ? latest.reloaded : undefined;
});
const sceneEdited = computed(() => {
  const { origin = '', setup } = run.value ?? {};
  const own = fileKind(origin) === 'scene' && !play.showing?.savedAs;
  return own && documents.get('scene', origin) !== setup?.scene;
});

function chooseOverlays(event: Event) {
  const items = (Object.keys(TITLES) as (keyof ArenaOverlays)[]).map((name) => ({
    label: TITLES[name],
    checked: overlays.value[name],
    run: () => (chosen.value = { ...overlays.value, [name]: !overlays.value[name] }),
  }));
  showMenu(event, items);
}

function fit() {
  following.value = false;
  view.value?.fit();
}
</script>

<template>
  <div class="heading">
    <h2 class="truncate">{{ play.showing?.savedAs ?? fileStem(run?.origin ?? '') }}</h2>
    <span class="state" :class="play.status" role="status">{{ stateText(latest.status) }}</span>
    <span v-if="latest.status" class="clock truncate" role="timer">
      {{ clockText(latest.status) }}
    </span>
    <div class="tools">
      <IconButton :icon="Layers" label="Overlays" aria-haspopup="menu" @click="chooseOverlays" />
      <IconButton
        :icon="LocateFixed"
        label="Follow the watched agent"
        :aria-pressed="following"
        @click="following = !following"
      />
      <IconButton :icon="Maximize" label="Show the whole arena" @click="fit" />
      <IconButton
        :icon="layout.paneBelow ? Columns2 : Rows2"
        :label="layout.paneBelow ? 'Put it beside the tree' : 'Put it under the tree'"
        @click="layout.paneBelow = !layout.paneBelow"
      />
    </div>
  </div>
  <p v-if="refused" class="notice" role="alert">
    The last edit was not loaded, so the version before it runs on. {{ refused.message }}
    <button class="link" @click="showProblem(refused)">Show the problem</button>
  </p>
  <p v-else-if="sceneEdited" class="notice" role="status">
    The scene has been edited since this run began.
    <button class="link" @click="play.restart()">Start again with the edit</button>
  </p>
  <div class="body" :class="{ wide: layout.paneBelow }">
    <ArenaView
      v-if="run && latest.picture"
      ref="view"
      v-model:following="following"
      :scene="run.setup.scene"
      :picture="latest.picture"
      :overlays="overlays"
    />
    <EmptyState v-else>Setting up the arena…</EmptyState>
    <div class="details">
      <WatchedAgent v-if="latest.agent" :agent="latest.agent" />
      <p v-if="latest.status && lagText(latest.status)" class="hint lag">
        {{ lagText(latest.status) }}
      </p>
      <p v-else-if="!lastEdit" class="hint">
        Click an agent to watch it, drag to move it, right-click for more. The arrow keys steer the
        Player.
      </p>
      <LastEdit v-if="lastEdit" :counts="lastEdit" />
    </div>
  </div>
</template>

<style scoped>
.heading {
  container-type: inline-size;
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  height: var(--header-height);
  padding: 0 6px 0 12px;
  border-bottom: 1px solid var(--border);
  font-size: var(--text-small);
}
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
.hint.lag {
  color: var(--warning);
}
.tools {
  display: flex;
  gap: 2px;
  margin-left: auto;
}
.notice,
.hint {
  flex: none;
  padding: 6px 12px;
  font-size: var(--text-small);
}
.notice {
  border-bottom: 1px solid var(--border);
  background: var(--warning-soft);
}
.hint {
  color: var(--text-faint);
  font-size: var(--text-tiny);
}
.body,
.details {
  display: flex;
  flex-direction: column;
  min-height: 0;
}
.body {
  flex: 1;
}
.details {
  flex: 0 0 min(190px, 34%);
  justify-content: space-between;
  border-top: 1px solid var(--border);
}
.wide {
  flex-direction: row;
}
.wide .details {
  flex-basis: min(240px, 34%);
  min-width: 0;
  border-top: 0;
  border-left: 1px solid var(--border);
}
</style>
