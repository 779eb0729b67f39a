<script setup lang="ts">
import { ListFilter, Plus } from '@lucide/vue';
import FileLink from '../forms/FileLink.vue';
import AppButton from '../ui/AppButton.vue';
import IconButton from '../ui/IconButton.vue';
import { askForPreset } from './presets';
import { useTuning } from './store';

const tuning = useTuning();
</script>

<template>
  <FileLink v-if="tuning.subject" :path="tuning.subject" />
  <AppButton
    variant="quiet"
    :icon="Plus"
    :disabled="!tuning.subject"
    @click="askForPreset(tuning.subject!)"
    >Add preset</AppButton
  >
  <IconButton
    :icon="ListFilter"
    label="Only keys that a preset changes"
    :aria-pressed="tuning.onlyChanged"
    @click="tuning.onlyChanged = !tuning.onlyChanged"
  />
</template>
