<script setup lang="ts">
import { computed, ref } from 'vue';
import { useProject } from '../shell/project';
import AppButton from '../ui/AppButton.vue';
import AppDialog from '../ui/AppDialog.vue';
import SelectField from '../ui/SelectField.vue';
import type { Clash } from './imports';

const { clash } = defineProps<{ clash: Clash }>();

const title =
  clash.paths.length > 1
    ? `The project has ${clash.paths.length} of these files`
    : 'The project has this file';
const folder = ref(clash.folder);
// The usual folder for trees need not be there yet.
const folders = computed(() =>
  [...new Set(['', clash.folder, ...useProject().folders])]
    .sort()
    .map((value) => ({ value, label: value || 'The top of the project' })),
);
</script>

<template>
  <AppDialog :title="title" @close="clash.answer('cancel')">
    <p class="muted">
      Replace loses what you changed here. Keep both adds a second copy, under a new name if needed.
    </p>
    <ul>
      <li v-for="path in clash.paths" :key="path">{{ path }}</li>
    </ul>
    <div class="folder">
      <span class="muted">Folder for a second copy</span>
      <SelectField v-model="folder" label="Folder for a second copy" :options="folders" />
    </div>
    <template #actions>
      <AppButton @click="clash.answer('cancel')">Cancel</AppButton>
      <AppButton @click="clash.answer('replace')">Replace</AppButton>
      <AppButton variant="primary" autofocus @click="clash.answer({ keepBothIn: folder })">
        Keep both
      </AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
ul {
  max-height: 30vh;
  margin-top: 10px;
  padding: 6px 10px;
  overflow-y: auto;
  border-radius: var(--radius);
  background: var(--bg-hover);
  line-height: 22px;
}
.folder {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: center;
  gap: 10px;
  margin-top: 12px;
}
</style>
