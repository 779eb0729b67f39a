<script setup lang="ts">
import { computed } from 'vue';
import { findNode } from '../../runtime/project/edit/places';
import { remembered } from '../shell/remembered';
import PanelSection from '../ui/PanelSection.vue';
import { useFocus } from './focus';
import { parametersOf } from './parameters';
import { useDebugger } from './store';

/** The selected node's parameters, as they were at the moment on show. */
const debug = useDebugger();
const focus = useFocus();
const open = remembered('debugger.parametersOpen', true);

const node = computed(() => focus.node && findNode(debug.trees[focus.node.tree]!, focus.node.node));
const guide = computed(() => node.value && debug.guides.get(node.value.type));
const lines = computed(() => (node.value ? parametersOf(node.value, debug.guides) : []));
</script>

<template>
  <PanelSection v-if="node" v-model:open="open" class="parameters" title="Parameters" collapsible>
    <template #actions>
      <span class="type truncate" :title="guide?.help">{{ guide?.title ?? node.type }}</span>
    </template>
    <dl v-if="lines.length > 0">
      <template v-for="({ title, help, text, isDefault, key }, at) in lines" :key="at">
        <dt :title="help">{{ title }}</dt>
        <dd :class="{ default: isDefault }" :title="isDefault ? 'The default' : undefined">
          <button
            v-if="key"
            type="button"
            class="link mono"
            @click="focus.follow({ text: key, key })"
          >
            {{ key }}
          </button>
          <template v-else>{{ text }}</template>
        </dd>
      </template>
    </dl>
    <p v-else class="none">It has none.</p>
  </PanelSection>
</template>

<style scoped>
.parameters {
  border-bottom: 1px solid var(--border);
}
.type {
  max-width: 60%;
  padding-right: 4px;
}
.type,
.none,
dt {
  color: var(--text-muted);
  font-size: var(--text-small);
}
.none,
dl {
  margin: 0;
  padding: 0 12px 8px 24px;
}
dl {
  display: grid;
  grid-template-columns: minmax(72px, 36%) minmax(0, 1fr);
  align-items: baseline;
  gap: 6px 8px;
}
dd {
  margin: 0;
  font-size: var(--text-small);
  overflow-wrap: anywhere;
  user-select: text;
}
.default {
  color: var(--text-faint);
}
</style>
