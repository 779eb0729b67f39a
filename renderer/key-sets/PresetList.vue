<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed } from 'vue';
import { useTreeEditing } from '../forms/tree-editing';
import { liesAt, listed } from '../forms/wording';
import { askForPreset } from '../tuning/presets';
import { showTuning } from '../tuning/store';
import { columnsOf } from '../tuning/table';
import IconButton from '../ui/IconButton.vue';
import PanelSection from '../ui/PanelSection.vue';

/** The presets that a key set sees. They are edited in the tuning table. */
const editing = useTreeEditing();
const presets = computed(() =>
  columnsOf(editing.seen).map(({ name, layers }) => {
    const keys = new Set(layers.flatMap(({ values }) => Object.keys(values)));
    return { name, summary: keys.size > 0 ? listed([...keys]) : 'changes nothing yet' };
  }),
);

const notes = computed(() => editing.problemsOf().filter((it) => liesAt(it, 'presets')));

async function add() {
  if (await askForPreset(editing.path)) showTuning();
}
</script>

<template>
  <PanelSection title="Presets" :count="presets.length">
    <template #actions>
      <IconButton :icon="Plus" label="Add preset" @click="add" />
    </template>
    <p v-if="presets.length === 0" class="hint">
      A preset gives some keys other starting values, for a kind of enemy or a difficulty.
    </p>
    <ul v-else>
      <li v-for="{ name, summary } in presets" :key="name">
        <button
          type="button"
          class="line-button"
          title="Show in the tuning table"
          @click="showTuning"
        >
          <span class="name truncate">{{ name }}</span>
          <span class="detail truncate">{{ summary }}</span>
        </button>
      </li>
    </ul>
    <p v-for="(note, at) in notes" :key="at" class="field-error note">
      {{ note.message }} {{ note.remedy }}
    </p>
  </PanelSection>
</template>

<style scoped>
ul {
  padding: 0 6px;
}
.note {
  padding: 0 12px;
}
.form .line-button .name {
  min-width: 30%;
}
</style>
