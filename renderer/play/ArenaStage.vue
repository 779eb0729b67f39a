<script setup lang="ts">
import { Layers, LocateFixed, Maximize } from '@lucide/vue';
import { computed, onBeforeUnmount, onMounted, ref, useTemplateRef } from 'vue';
import { usePins } from '../debug-client/pins';
import type { RunAccess } from '../debug-client/run-access';
import { remembered } from '../shell/remembered';
import EmptyState from '../ui/EmptyState.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import ArenaView, { type ArenaOverlays } from './ArenaView.vue';
import PinLegend from './PinLegend.vue';

/** The arena of a run with its tools and its legend, for either window. */
const props = defineProps<{ run: RunAccess }>();

const TITLES = {
  tasks: 'Current task',
  sight: 'Sight cone',
  paths: 'Path',
  targets: 'Target',
  candidates: 'Candidates and scores',
  closeUp: 'Close-up, where there is room',
};

const { latest } = props.run;
const pins = usePins();
const view = useTemplateRef('view');
const following = ref(false);
const chosen = remembered<Partial<ArenaOverlays>>('play.overlays', {});
const overlays = computed(() => ({
  tasks: true,
  sight: true,
  paths: true,
  targets: true,
  candidates: true,
  closeUp: true,
  ...chosen.value,
}));

// The view asks for captions once it has a picture, and may have done so by now.
onMounted(() => view.value ?? props.run.look([]));
onBeforeUnmount(() => props.run.look(undefined));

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
    <slot name="title" />
    <div class="tools">
      <IconButton :icon="Layers" label="Overlays" aria-haspopup="menu" @click="chooseOverlays" />
      <IconButton
        :icon="LocateFixed"
        label="Follow the watched agent"
        :aria-pressed="following"
        @click="following = !following"
      />
      <IconButton :icon="Maximize" label="Show the whole arena" @click="fit" />
      <slot name="tools" />
    </div>
  </div>
  <slot name="notices" />
  <div class="floor">
    <ArenaView
      v-if="latest.scene && latest.picture"
      ref="view"
      v-model:following="following"
      :run="run"
      :scene="latest.scene"
      :picture="latest.picture"
      :overlays="overlays"
    />
    <EmptyState v-else>Setting up the arena…</EmptyState>
    <slot />
    <PinLegend v-if="pins.names.length > 0 && latest.picture" :pinned="latest.picture.pinned" />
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
.tools {
  display: flex;
  gap: 2px;
  margin-left: auto;
}
.floor {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  background: var(--bg-canvas);
}
</style>
