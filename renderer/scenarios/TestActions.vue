<script setup lang="ts">
import { Play, Square } from '@lucide/vue';
import { computed } from 'vue';
import { useCommands } from '../shell/commands';
import CommandButton from '../shell/commands/CommandButton.vue';
import AppButton from '../ui/AppButton.vue';
import SeedsField from './SeedsField.vue';
import { useTests } from './store';

const [tests, commands] = [useTests(), useCommands()];
const summary = computed(() => {
  const { passed, failed, isRunning } = tests;
  const parts = [
    `${passed.length} passed`,
    ...(failed.length > 0 ? [`${failed.length} failed`] : []),
  ];
  return isRunning ? 'Running…' : passed.length + failed.length > 0 ? parts.join(', ') : '';
});
</script>

<template>
  <span class="summary muted" role="status" aria-label="Test results">{{ summary }}</span>
  <CommandButton id="tests.record" />
  <CommandButton id="tests.coverage" />
  <CommandButton id="tests.runFailed" />
  <SeedsField v-model="tests.seeds" class="seeds" label="Seeds for each scenario" />
  <AppButton v-if="tests.isRunning" class="main" :icon="Square" @click="commands.run('tests.stop')"
    >Cancel</AppButton
  >
  <AppButton
    v-else
    class="main"
    :icon="Play"
    :disabled="tests.paths.length === 0"
    @click="commands.run('tests.runAll')"
    >Run all</AppButton
  >
</template>

<style scoped>
.summary {
  margin-right: 6px;
  font-size: var(--text-small);
  white-space: nowrap;
}
.seeds {
  --control-height: 22px;
  margin-left: 4px;
  font-size: var(--text-small);
}
.main {
  height: 22px;
  margin: 0 4px;
  font-size: var(--text-small);
}
</style>
