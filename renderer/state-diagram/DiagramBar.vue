<script setup lang="ts">
import { ChevronLeft } from '@lucide/vue';
import { computed } from 'vue';
import type { TreeNode } from '../../runtime/document/tree';
import { nodeLabel, type Guides } from '../../runtime/nodes/guide';
import { counted } from '../../runtime/nodes/wording';
import { timeText } from '../debug-client/reports';
import AppButton from '../ui/AppButton.vue';
import SelectField from '../ui/SelectField.vue';
import { titleOf, type Activity, type Machine } from './machine';

/** Over a diagram: the way back, which of the tree's machines it is, and where the agent is in it. */
const props = defineProps<{
  machines: readonly TreeNode[];
  guides: Guides;
  machine: Machine;
  activity: Activity;
  agent: string | undefined;
}>();
const id = defineModel<string>({ required: true });
defineEmits<{ close: [] }>();

const options = computed(() =>
  props.machines.map((node) => ({ value: node.id, label: nodeLabel(node, props.guides) })),
);
const about = computed(() => {
  const { machine, activity, agent } = props;
  const { current, taken } = activity;
  if (agent === undefined) {
    return `${counted(machine.states.length, 'state')}, ${counted(machine.ways.length, 'transition')}`;
  }
  if (current === undefined) return `${agent} is not in this machine`;
  const since = taken?.way.to === current ? `, since ${timeText(taken.time)}` : '';
  return `${agent} is in ${titleOf(machine, current)}${since}`;
});
</script>

<template>
  <div class="diagram-bar">
    <AppButton
      class="back"
      variant="quiet"
      :icon="ChevronLeft"
      aria-label="Back to the tree"
      title="Back to the tree (Escape)"
      @click="$emit('close')"
    >
      Tree
    </AppButton>
    <div v-if="options.length > 1" class="choice">
      <SelectField v-model="id" :options="options" label="State machine" />
    </div>
    <h2 v-else class="truncate">{{ options[0]?.label }}</h2>
    <p class="about muted truncate" role="status" :title="about">{{ about }}</p>
    <slot />
  </div>
</template>

<style scoped>
.diagram-bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  height: var(--header-height);
  padding: 0 6px 0 4px;
  border-bottom: 1px solid var(--border);
  background: var(--bg-panel);
  font-size: var(--text-small);
}
.diagram-bar .back {
  gap: 2px;
  padding: 0 8px 0 4px;
  color: var(--text-muted);
}
h2 {
  font-weight: 600;
}
.choice {
  flex: 0 1 160px;
  min-width: 80px;
}
.about {
  flex: 1;
}
</style>
