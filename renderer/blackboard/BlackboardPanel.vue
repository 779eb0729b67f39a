<script setup lang="ts">
import { Pencil, Table2 } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import { editorRun } from '../play/run-access';
import { usePlay } from '../play/store';
import { useTabs } from '../shell/tabs';
import { showTuning } from '../tuning/store';
import IconButton from '../ui/IconButton.vue';
import LiveBlackboard from './live/LiveBlackboard.vue';
import TreeBlackboard from './TreeBlackboard.vue';

const tabs = useTabs();
const play = usePlay();
const run = editorRun();
const path = computed(() => tabs.activeTree?.path);
const isPlaying = computed(() => play.status !== 'stopped');

/** During play the watched agent's values are on show, unless the user asks for the declarations. */
const declaring = ref(false);
watch(isPlaying, () => (declaring.value = false));
watch(
  () => tabs.shown,
  (shown) => {
    if (shown?.place?.member && shown.place.node === undefined) declaring.value = true;
  },
);
</script>

<template>
  <TreeBlackboard v-if="path && (declaring || !isPlaying)" :key="path" :path="path">
    <template v-if="isPlaying" #actions>
      <button type="button" class="link back" @click="declaring = false">Live values</button>
    </template>
  </TreeBlackboard>
  <LiveBlackboard v-else-if="isPlaying" :run="run">
    <template v-if="path" #actions>
      <IconButton :icon="Table2" label="Tuning table" @click="showTuning" />
      <IconButton :icon="Pencil" label="Edit the declarations" @click="declaring = true" />
    </template>
  </LiveBlackboard>
</template>

<style scoped>
.back {
  flex: none;
  height: 24px;
  padding-inline: 4px;
  font-size: var(--text-small);
}
</style>
