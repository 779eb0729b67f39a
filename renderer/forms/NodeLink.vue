<script setup lang="ts">
import { computed } from 'vue';
import type { TreeNode } from '../../runtime/document/tree';
import { nodeLabel } from '../../runtime/nodes/guide';
import { summarise } from '../../runtime/nodes/wording';
import NodeIcon from '../ui/NodeIcon.vue';
import { useTreeEditing } from './tree-editing';

/** A node in one line, as a button. `detail` takes the place of its summary. */
const props = defineProps<{ node: TreeNode; detail?: string }>();

const editing = useTreeEditing();
const guide = computed(() => editing.guides.get(props.node.type));
const label = computed(() => nodeLabel(props.node, editing.guides));
const summary = computed(() => {
  const words = props.detail ?? (guide.value && summarise(guide.value, props.node.params));
  // "Cooldown 2 s" stands beside "Cooldown".
  return `${words} `.startsWith(`${label.value} `)
    ? words!.slice(label.value.length).trim()
    : words;
});
</script>

<template>
  <button type="button" class="line-button" :class="{ off: node.disabled }" :title="summary">
    <NodeIcon :icon="guide?.icon" :kind="guide?.node.kind" :size="14" />
    <span class="truncate name">{{ label }}</span>
    <span class="truncate detail">{{ summary }}</span>
  </button>
</template>

<style scoped>
.off .name {
  color: var(--text-faint);
  text-decoration: line-through;
}
</style>
