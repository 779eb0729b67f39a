<script setup lang="ts">
import { computed } from 'vue';
import { defaultScene } from '../../runtime/arena/default-scene';
import { presetsOfScene } from '../../runtime/arena/presets';
import { contextOf } from '../../runtime/arena/programs';
import { fileStem } from '../../runtime/document/paths';
import PresetsField from '../forms/PresetsField.vue';
import { useDocuments } from '../shell/documents';
import { sourcesOf, usePlayable } from './playable';
import { usePlaySettings } from './settings';
import { usePlay } from './store';

const [play, playable, settings] = [usePlay(), usePlayable(), usePlaySettings()];

const origin = computed(() => play.showing?.run.origin ?? playable.path);
const known = computed(() => {
  if (!origin.value) return [];
  const scene = useDocuments().get('scene', origin.value) ?? defaultScene(origin.value);
  return presetsOfScene(scene, contextOf(sourcesOf(scene)));
});
</script>

<template>
  <PresetsField
    :model-value="settings.presets"
    :known="known"
    :owner="origin ? fileStem(origin) : 'What is on show'"
    @update:model-value="settings.presets = $event"
  />
</template>
