<script setup lang="ts">
import { FileInput } from '@lucide/vue';
import { onBeforeUnmount, ref } from 'vue';
import { offerDropped } from '../shell/host';
import { usualFolder } from '../shell/usual-folders';
import { useImports } from './imports';

/** Covers the window while files are dragged over it, so that no editor takes them for text. */
const isShown = ref(false);

function onEnter({ dataTransfer }: DragEvent) {
  if (dataTransfer?.types.includes('Files')) isShown.value = true;
}

async function onDrop({ dataTransfer }: DragEvent) {
  isShown.value = false;
  await offerDropped([...(dataTransfer?.files ?? [])]);
  await useImports().run(usualFolder('tree'));
}

addEventListener('dragenter', onEnter, true);
onBeforeUnmount(() => removeEventListener('dragenter', onEnter, true));
</script>

<template>
  <div
    v-if="isShown"
    class="drop-zone"
    @dragenter.prevent
    @dragover.prevent
    @dragleave="isShown = false"
    @pointermove="isShown = false"
    @drop.prevent="onDrop"
  >
    <div class="sign">
      <FileInput :size="28" aria-hidden="true" />
      <p class="title">Drop to import</p>
      <p class="muted">.behaviourtree, Vixen, CRYENGINE or BehaviorTree.CPP</p>
    </div>
  </div>
</template>

<style scoped>
.drop-zone {
  position: fixed;
  z-index: 100;
  inset: 0;
  display: grid;
  place-items: center;
  background: var(--scrim);
}
.sign {
  display: grid;
  justify-items: center;
  gap: 6px;
  padding: 32px 48px;
  border: 2px dashed var(--accent);
  border-radius: var(--radius-large);
  background: var(--bg-raised);
  pointer-events: none;
}
.sign svg {
  color: var(--accent);
}
.title {
  font-size: 15px;
  font-weight: 600;
}
</style>
