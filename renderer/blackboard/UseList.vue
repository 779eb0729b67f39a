<script setup lang="ts">
import { Bell, Clock } from '@lucide/vue';
import { computed, ref } from 'vue';
import { fileName } from '../../runtime/document/paths';
import type { NameKind } from '../../runtime/project/keys/mentions';
import type { Use } from '../../runtime/project/keys/uses';
import NodeLink from '../forms/NodeLink.vue';
import { useTreeEditing } from '../forms/tree-editing';
import { useEntries } from './entries';

const props = defineProps<{ of: NameKind; name: string }>();

const PAGE = 20;

const editing = useTreeEditing();
const entries = useEntries();
const shown = ref(PAGE);

function oncePerUser(uses: readonly Use[]): Use[] {
  const id = ({ by }: Use) => (by.kind === 'node' ? by.node : `${by.kind} ${by.name}`);
  return [...new Map(uses.map((use) => [id(use), use])).values()];
}

const groups = computed(() => {
  const uses = editing.uses[props.of].get(props.name) ?? [];
  const but = (access: Use['access']) => oncePerUser(uses.filter((use) => use.access !== access));
  const all =
    props.of === 'key'
      ? [
          { title: 'Written by', uses: but('read') },
          { title: 'Read by', uses: but('write') },
        ]
      : [{ title: 'Used by', uses: oncePerUser(uses) }];
  return all.filter((group) => group.uses.length > 0);
});
</script>

<template>
  <p v-if="groups.length === 0 && !editing.isSet" class="caption">Nothing in this tree uses it.</p>
  <template v-for="{ title, uses } in groups" :key="title">
    <p class="caption" aria-hidden="true">{{ title }}</p>
    <ul :aria-label="title">
      <li v-for="({ by, inFile }, at) in uses.slice(0, shown)" :key="at">
        <NodeLink
          v-if="by.kind === 'node'"
          :node="by.node"
          :detail="inFile && `in ${fileName(inFile)}`"
          @click="editing.select(by.node.id)"
        />
        <button
          v-else
          type="button"
          class="line-button"
          @click="entries.opened.value = { of: by.kind, name: by.name }"
        >
          <component :is="by.kind === 'event' ? Bell : Clock" :size="14" aria-hidden="true" />
          <span class="truncate name">{{ by.name }}</span>
          <span class="detail">{{ by.kind }}</span>
        </button>
      </li>
      <li v-if="uses.length > shown">
        <button type="button" class="line-button link" @click="shown *= 4">
          Show more of the {{ uses.length }}
        </button>
      </li>
    </ul>
  </template>
</template>

<style scoped>
.caption {
  padding: 6px 8px 2px;
  color: var(--text-muted);
}
ul {
  padding: 0 3px;
}
</style>
