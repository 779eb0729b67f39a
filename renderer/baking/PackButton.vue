<script setup lang="ts">
import { Package, PackageCheck, PackageX } from '@lucide/vue';
import { computed } from 'vue';
import AppButton from '../ui/AppButton.vue';
import { showPack } from './dialogs';
import { useBaking } from './store';

const baking = useBaking();

const look = computed(() => {
  const is = baking.standing?.is;
  const hasFile = baking.writtenAt !== undefined;
  if (is === undefined) return { icon: Package, words: 'Baking…' };
  if (is === 'current') return { icon: PackageCheck, words: 'Baked' };
  if (is === 'behind')
    return { icon: Package, words: hasFile ? 'Old pack' : 'Not baked', tone: 'warning' };
  const words = is === 'refused' && hasFile ? 'Last good pack' : 'Not baked';
  return { icon: PackageX, words, tone: 'error' };
});
</script>

<template>
  <AppButton
    v-if="baking.setting"
    variant="quiet"
    :class="look.tone ?? 'muted'"
    :icon="look.icon"
    :title="`The pack, ${baking.setting.out}`"
    :aria-busy="baking.isBusy"
    @click="showPack"
  >
    {{ look.words }}
  </AppButton>
</template>

<style scoped>
.warning {
  color: var(--warning);
}
.error {
  color: var(--error);
}
/* The delay keeps a quick bake from flickering. */
[aria-busy='true'] {
  opacity: 0.55;
  transition: opacity 0s 0.3s;
}
</style>
