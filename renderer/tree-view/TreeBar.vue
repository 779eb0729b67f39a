<script setup lang="ts">
import { ListTree, LocateFixed, Workflow } from '@lucide/vue';
import type { AgentView, NodeRef } from '../../runtime/debug/protocol';
import { useCommands } from '../shell/commands';
import IconButton from '../ui/IconButton.vue';
import ActivePath from './ActivePath.vue';
import { DIAGRAM_COMMAND } from './diagram-command';
import type { ViewKind } from './view-choice';

/** Over a tree: the watched agent's active path, or else the default slot, and the choice of view. */
defineProps<{ agent: AgentView | undefined; canFollow: boolean }>();
const emit = defineEmits<{ go: [node: NodeRef] }>();
const view = defineModel<ViewKind>('view', { required: true });
const following = defineModel<boolean>('following', { required: true });

const commands = useCommands();

const VIEWS = [
  { kind: 'canvas', title: 'Canvas', icon: Workflow },
  { kind: 'outline', title: 'Outline', icon: ListTree },
] as const;
</script>

<template>
  <div class="tree-bar">
    <ActivePath v-if="agent" :agent="agent" @go="emit('go', $event)" />
    <p v-else class="about muted truncate"><slot /></p>
    <div
      class="tools"
      @mousedown="($event.target as Element).closest('button') && $event.preventDefault()"
    >
      <slot name="tools" />
      <IconButton
        v-if="canFollow"
        :icon="LocateFixed"
        label="Follow the running task"
        :aria-pressed="following"
        @click="following = !following"
      />
      <div class="view-switch" :class="{ brief: agent }" role="group" aria-label="View of the tree">
        <button
          v-for="{ kind, title, icon } in VIEWS"
          :key="kind"
          type="button"
          :aria-label="title"
          :title="`${title} (O)`"
          :aria-pressed="view === kind"
          @click="view = kind"
        >
          <component :is="icon" :size="14" aria-hidden="true" />
          <template v-if="!agent">{{ title }}</template>
        </button>
        <button
          v-if="commands.isEnabled(DIAGRAM_COMMAND.id)"
          type="button"
          :aria-label="DIAGRAM_COMMAND.title"
          :title="`${DIAGRAM_COMMAND.title} (${DIAGRAM_COMMAND.shortcut})`"
          @click="commands.run(DIAGRAM_COMMAND.id)"
        >
          <component :is="DIAGRAM_COMMAND.icon" :size="14" aria-hidden="true" />
          <template v-if="!agent">Diagram</template>
        </button>
      </div>
    </div>
  </div>
</template>

<style scoped>
.tree-bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  min-height: var(--header-height);
  padding: 3px 6px 3px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--bg-panel);
  font-size: var(--text-small);
}
.about {
  flex: 1;
}
.tools,
.view-switch,
.view-switch button {
  display: flex;
  flex: none;
  align-items: center;
}
.tools {
  gap: 2px;
}
.view-switch {
  margin-left: 4px;
  padding: 1px;
  border-radius: 6px;
  background: var(--bg-hover);
}
.view-switch button {
  gap: 5px;
  height: 24px;
  padding: 0 8px;
  border-radius: var(--radius);
  color: var(--text-muted);
}
.brief button {
  padding: 0 5px;
}
.view-switch button:hover {
  color: var(--text);
}
.view-switch [aria-pressed='true'] {
  background: var(--bg-raised);
  box-shadow: 0 0 0 1px var(--border-strong);
  color: var(--text);
}
</style>
