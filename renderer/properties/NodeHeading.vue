<script setup lang="ts">
import { ChevronLeft, CircleHelp, Layers } from '@lucide/vue';
import { computed } from 'vue';
import { BUILT_IN } from '../../runtime/catalogue';
import type { TreeNode } from '../../runtime/document/tree';
import { nodeLabel } from '../../runtime/nodes/guide';
import { findNode, placeOf } from '../../runtime/project/edit/places';
import { useTreeEditing } from '../forms/tree-editing';
import { listed } from '../forms/wording';
import { topicOfNode } from '../shell/help-topics';
import { request } from '../shell/host';
import IconButton from '../ui/IconButton.vue';
import NodeIcon from '../ui/NodeIcon.vue';

const props = defineProps<{ nodes: readonly TreeNode[] }>();

const editing = useTreeEditing();
const types = computed(() => [...new Set(props.nodes.map(({ type }) => type))]);
const titles = computed(() => types.value.map((type) => editing.guides.get(type)?.title ?? type));
const guide = computed(() => editing.guides.get(types.value[0]!));
/** The manual knows nothing of a team's own types. */
const inManual = computed(
  () => guide.value && guide.value === BUILT_IN.guides.get(types.value[0]!),
);
const host = computed(() => {
  const place = props.nodes.length === 1 ? placeOf(editing.tree, props.nodes[0]!.id) : undefined;
  return place && place.slot !== 'children' ? findNode(editing.tree, place.parent!) : undefined;
});
</script>

<template>
  <header v-if="nodes.length > 1">
    <h2><Layers :size="15" aria-hidden="true" />{{ nodes.length }} nodes</h2>
    <p>{{ listed(titles) }}. A change here applies to all of them.</p>
  </header>
  <header v-else>
    <div class="top">
      <h2>
        <NodeIcon :icon="guide?.icon" :kind="guide?.node.kind" />
        <span class="truncate">{{ titles[0] }}</span>
      </h2>
      <IconButton
        v-if="inManual"
        class="reference"
        :icon="CircleHelp"
        :label="`${titles[0]} in the manual`"
        @click="request('manual.open', topicOfNode(titles[0]!))"
      />
      <button
        v-if="host"
        type="button"
        class="link host"
        :aria-label="`Back to ${nodeLabel(host, editing.guides)}`"
        @click="editing.select(host.id)"
      >
        <ChevronLeft :size="13" aria-hidden="true" />
        <span class="truncate">{{ nodeLabel(host, editing.guides) }}</span>
      </button>
      <span v-else class="kind">{{ guide?.node.kind }}</span>
    </div>
    <p>{{ guide?.help ?? 'No such type is defined. Its parameters are kept as they are.' }}</p>
  </header>
</template>

<style scoped>
.top {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
}
.reference {
  margin: 0 auto 0 -5px;
}
.kind {
  color: var(--text-faint);
  font-size: var(--text-small);
  text-transform: capitalize;
}
.host {
  display: flex;
  flex: none;
  align-items: center;
  max-width: 45%;
  height: 24px;
  font-size: var(--text-small);
}
</style>
