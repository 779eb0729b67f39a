<script setup lang="ts">
import { Bug, ChevronDown } from '@lucide/vue';
import type { Series } from '../../runtime/arena/scenarios/runner';
import type { SeedFailure } from '../../runtime/arena/scenarios/tally';
import AppButton from '../ui/AppButton.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import { openSeed } from './open-in-debugger';

/** Opens the first failing seed in the debugger, and offers the others. */
const props = defineProps<{ series: Series; failures: readonly SeedFailure[] }>();

const MOST_OFFERED = 20;

function offer(event: Event) {
  const entries = props.failures.slice(0, MOST_OFFERED).map((it) => ({
    label: `Seed ${it.seed}: ${it.failure.found}`,
    run: () => openSeed(props.series, it),
  }));
  showMenu(event, entries);
}
</script>

<template>
  <span v-if="failures[0]" class="seed-button">
    <AppButton variant="quiet" :icon="Bug" @click="openSeed(series, failures[0])">
      {{ series.runs.length > 1 ? `Debug seed ${failures[0].seed}` : 'Open in the debugger' }}
    </AppButton>
    <IconButton
      v-if="failures.length > 1"
      :icon="ChevronDown"
      label="Other failing seeds"
      aria-haspopup="menu"
      @click="offer"
    />
  </span>
</template>

<style scoped>
.seed-button {
  display: inline-flex;
  flex: none;
  align-items: center;
}
</style>
