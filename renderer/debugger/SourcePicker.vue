<script setup lang="ts">
import { computed } from 'vue';
import SelectField from '../ui/SelectField.vue';
import { useDebugger } from './store';

/** Chooses among the arena, the linked games and the recordings. */
const ARENA = -1;

const debug = useDebugger();
const options = computed(() => [
  { value: ARENA, label: 'Arena' },
  ...debug.desk.games.map(({ id, name, state }) => ({
    value: id,
    label: state === 'ended' ? `${name} (ended)` : name,
    detail: state === 'ended' ? undefined : state,
  })),
]);
</script>

<template>
  <div v-if="options.length > 1" class="source">
    <SelectField
      :model-value="debug.desk.game?.id ?? ARENA"
      :options="options"
      label="Debug"
      @update:model-value="debug.editor()?.showGame($event === ARENA ? undefined : $event)"
    />
  </div>
</template>

<style scoped>
.source {
  flex: 0 1 184px;
  min-width: 96px;
  margin-right: 6px;
}
</style>
