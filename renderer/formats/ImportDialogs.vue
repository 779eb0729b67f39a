<script setup lang="ts">
import AppButton from '../ui/AppButton.vue';
import AppDialog from '../ui/AppDialog.vue';
import ClashDialog from './ClashDialog.vue';
import { useImports } from './imports';

const imports = useImports();
</script>

<template>
  <ClashDialog v-if="imports.clash" :clash="imports.clash" />
  <AppDialog v-else-if="imports.progress" title="Importing" @close="imports.cancel()">
    <p class="muted" role="status">{{ imports.progress.doing }}…</p>
    <progress :value="imports.progress.share" aria-label="Progress of the import" />
    <template #actions>
      <AppButton @click="imports.cancel()">Cancel</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
progress {
  width: 100%;
  margin-top: 10px;
  accent-color: var(--accent);
}
</style>
