<script setup lang="ts">
import { Gamepad2 } from '@lucide/vue';
import { computed } from 'vue';
import AppButton from '../../ui/AppButton.vue';
import { useGames } from './store';

const games = useGames();

const look = computed(() => {
  const names = games.linked.map(({ name }) => name);
  if (games.fault) return { state: 'fault', words: games.fault };
  if (names.length > 0) return { state: 'linked', words: `Linked to ${names.join(' and ')}` };
  if (games.isOn) return { state: 'listening', words: `Listening for games on port ${games.port}` };
  return { words: 'Debug your own game' };
});
</script>

<template>
  <AppButton
    variant="quiet"
    :icon="Gamepad2"
    :title="look.words"
    aria-haspopup="dialog"
    @click="games.isDialogOpen = true"
  >
    Link
    <span v-if="look.state" class="dot" :class="look.state" />
  </AppButton>
</template>

<style scoped>
.dot {
  width: 8px;
  height: 8px;
  border: 1.5px solid var(--text-muted);
  border-radius: 50%;
}
.linked {
  border-color: var(--status-success);
  background: var(--status-success);
}
.fault {
  border-color: var(--error);
  border-radius: 1px;
  background: var(--error);
}
</style>
