<script setup lang="ts">
import { X } from '@lucide/vue';
import { ref } from 'vue';
import { useCatalogue } from '../shell/catalogue';
import TreeView from '../tree-view/TreeView.vue';
import IconButton from '../ui/IconButton.vue';
import { useChanges } from './store';

const changes = useChanges();
const catalogue = useCatalogue();
/** The pane is narrow, and a map would cover the node that it was opened for. */
const minimap = ref(false);
</script>

<template>
  <div class="heading">
    <h2>Last commit</h2>
    <IconButton :icon="X" label="Hide the committed tree" @click="changes.sideBySide = false" />
  </div>
  <div class="tree">
    <TreeView
      v-if="changes.committedTree"
      :key="changes.path"
      v-model:selection="changes.selection"
      v-model:minimap="minimap"
      label="Committed tree"
      :tree="changes.committedTree"
      :guides="catalogue.guides"
      :overlays="changes.overlays"
    />
  </div>
</template>

<style scoped>
.heading {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: space-between;
  height: var(--header-height);
  padding: 0 6px 0 12px;
  border-bottom: 1px solid var(--border);
}
h2 {
  font-size: var(--text-small);
  font-weight: 600;
}
.tree {
  position: relative;
  flex: 1;
  min-height: 0;
}
</style>
