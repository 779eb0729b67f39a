<script setup lang="ts">
import { Code, Dot, KeyRound, StickyNote, Bell, Clock } from '@lucide/vue';
import { computed, type Component } from 'vue';
import type { Hit } from '../../runtime/project/index/hits';
import { useCatalogue } from '../shell/catalogue';
import NodeIcon from '../ui/NodeIcon.vue';

const props = defineProps<{ hit: Hit }>();

const PICTURES: Readonly<Record<string, Component>> = {
  keys: KeyRound,
  events: Bell,
  timestamps: Clock,
};

const catalogue = useCatalogue();
const guide = computed(() => catalogue.guides.get(props.hit.type ?? ''));
const picture = computed(() => {
  const { type, line, member } = props.hit;
  if (type !== undefined) return type === 'Note' && !guide.value ? StickyNote : undefined;
  return line ? Code : (PICTURES[member?.[0] ?? ''] ?? Dot);
});
</script>

<template>
  <component :is="picture" v-if="picture" class="muted" :size="14" aria-hidden="true" />
  <NodeIcon v-else :icon="guide?.icon" :kind="guide?.node.kind" :size="14" />
  <span class="label truncate" :title="hit.label">{{ hit.label }}</span>
  <span class="text truncate" :class="{ mono: hit.line }" :title="hit.parts.join('')">
    <template v-for="(part, at) in hit.parts" :key="at">
      <template v-if="at % 2 === 0">{{ part }}</template>
      <mark v-else-if="hit.becomes === undefined">{{ part }}</mark>
      <template v-else>
        <del>{{ part }}</del>
        <ins v-if="hit.becomes">{{ hit.becomes }}</ins>
      </template>
    </template>
  </span>
  <span v-if="hit.tag" class="tag muted truncate" :title="hit.tag">{{ hit.tag }}</span>
</template>

<style scoped>
.label {
  flex: 0 0 136px;
}
.text {
  flex: 0 1 auto;
  color: var(--text-muted);
}
mark,
del,
ins {
  padding: 1px;
  border-radius: 3px;
  background: var(--accent-soft);
  color: var(--text);
}
del {
  background: var(--status-failure-soft);
}
ins {
  margin-left: 2px;
  background: var(--status-success-soft);
  text-decoration: none;
}
.tag {
  flex: none;
  max-width: 40%;
  margin-left: 4px;
  padding: 0 6px;
  border: 1px solid var(--border);
  border-radius: 8px;
  font-size: var(--text-tiny);
  line-height: 16px;
}
</style>
