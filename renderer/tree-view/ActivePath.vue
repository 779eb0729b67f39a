<script setup lang="ts">
import { ChevronRight, Network } from '@lucide/vue';
import { computed, onBeforeUnmount, onMounted, ref, useTemplateRef, watch } from 'vue';
import type { AgentView, NodeRef, PathPart } from '../../runtime/debug/protocol';
import { fileStem } from '../../runtime/document/paths';
import { sameRef } from './outline/uses';

/** An agent's name, and the way from the top of its tree down to what it does, as links. */
const props = defineProps<{ agent: AgentView }>();
const emit = defineEmits<{ go: [node: NodeRef] }>();

/** The tasks that run beside the one at the path's end. */
const others = computed(() => {
  const { tasks, path } = props.agent;
  return tasks.filter((task) => !path.some((part) => sameRef(part.node, task.node)));
});
const runs = computed(() => others.value.length < props.agent.tasks.length);

/** The called tree, where the call's own name does not say it. */
function calledName({ title, call }: PathPart): string | undefined {
  const stem = call && fileStem(call.tree);
  return stem?.toLowerCase() === title.toLowerCase() ? undefined : stem;
}

// It keeps the lines that a longer path has needed, so that the tree under it does not jump.
const parts = useTemplateRef('parts');
const least = ref(0);
let width = 0;
const resizes = new ResizeObserver(([entry]) => {
  const box = entry!.contentRect;
  const isResized = box.width !== width;
  width = box.width;
  requestAnimationFrame(() => (least.value = Math.max(isResized ? 0 : least.value, box.height)));
});
onMounted(() => resizes.observe(parts.value!));
onBeforeUnmount(() => resizes.disconnect());
watch(
  () => props.agent.id,
  () => (least.value = 0),
);
</script>

<template>
  <nav class="active-path" aria-label="Active path" :style="{ minHeight: `${least}px` }">
    <ol ref="parts">
      <li class="who truncate">{{ agent.name }}</li>
      <li v-if="agent.path.length === 0" class="muted">has not started yet</li>
      <li v-for="(part, depth) in agent.path" :key="depth">
        <ChevronRight v-if="depth > 0" :size="12" aria-hidden="true" />
        <button
          role="link"
          :class="{ runs: runs && part === agent.path.at(-1) }"
          :aria-current="part === agent.path.at(-1) ? 'location' : undefined"
          :title="`${part.title}\n${part.call ? `Calls ${part.call.tree}` : `In ${part.node.tree}`}`"
          @click="emit('go', part.node)"
        >
          <Network v-if="part.call" :size="11" aria-hidden="true" />
          <span class="truncate">
            {{ part.title }}{{ part.call?.number ? ` #${part.call.number}` : '' }}
          </span>
          <span v-if="calledName(part)" class="called truncate">({{ calledName(part) }})</span>
        </button>
      </li>
      <li v-if="agent.path.length > 0 && agent.tasks.length === 0" class="ended">ran last</li>
      <li v-for="(task, index) in others" :key="`beside ${index}`">
        <span class="plus" aria-hidden="true">+</span>
        <button role="link" class="runs" title="Runs beside it" @click="emit('go', task.node)">
          <span class="truncate">{{ task.title }}</span>
        </button>
      </li>
    </ol>
  </nav>
</template>

<style scoped>
.active-path {
  display: grid;
  flex: 1;
  grid-template-columns: 100%;
  align-items: safe center;
  min-width: 0;
  max-height: 72px;
  overflow: hidden auto;
  font-size: var(--text-small);
  line-height: 18px;
}
ol {
  display: flex;
  flex-wrap: wrap;
}
li,
button {
  display: flex;
  align-items: center;
  min-width: 0;
  height: 18px;
}
.who {
  display: block;
  margin-right: 6px;
  font-weight: 650;
}
.lucide,
.plus,
.ended,
.called {
  color: var(--text-faint);
}
.plus,
.ended {
  padding: 0 3px;
}
button {
  gap: 3px;
  max-width: 230px;
  padding: 0 2px;
  border-radius: 4px;
  cursor: pointer;
}
button:hover {
  text-decoration: underline;
}
[aria-current] {
  font-weight: 650;
}
.runs {
  padding: 0 5px;
  background: var(--status-running-soft);
  font-weight: 650;
}
</style>
