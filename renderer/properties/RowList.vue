<script setup lang="ts">
import { Ellipsis, Plus } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { Params, TreeNode } from '../../runtime/document/tree';
import { newNode } from '../../runtime/project/edit/ids';
import { deleteNodes, reorder } from '../../runtime/project/edit/links';
import type { RowSlot } from '../../runtime/project/edit/places';
import { attach } from '../../runtime/project/edit/rows';
import { setDetails } from '../../runtime/project/edit/update';
import NodePicker from '../forms/node-menu/NodePicker.vue';
import NodeLink from '../forms/NodeLink.vue';
import { orderEntries } from '../forms/order-menu';
import { useTreeEditing } from '../forms/tree-editing';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import PanelSection from '../ui/PanelSection.vue';

/** A card's decorators or its services. */
const props = defineProps<{ host: TreeNode; list: RowSlot }>();

const WORDS = {
  decorators: { title: 'Decorators', noun: 'decorator', kinds: ['condition', 'decorator'] },
  services: { title: 'Services', noun: 'service', kinds: ['service'] },
} as const;

const editing = useTreeEditing();
const { title, noun, kinds } = WORDS[props.list];
const rows = computed(() => props.host[props.list] ?? []);
const pickerAt = ref<{ x: number; y: number }>();

function openPicker(event: Event) {
  const { right, bottom } = (event.currentTarget as Element).getBoundingClientRect();
  pickerAt.value = { x: right, y: bottom + 4 };
}

function add({ type, params }: { type: string; params?: Params }) {
  pickerAt.value = undefined;
  const row = newNode(editing.tree, type, params);
  editing.edit(`Add ${noun}`, (tree) => attach(tree, editing.signatures, props.host.id, row));
  editing.select(row.id);
}

function openMenu(event: Event, { id, disabled }: TreeNode, at: number) {
  const toggle = disabled ? 'Enable' : 'Disable';
  showMenu(event, [
    ...orderEntries(at, rows.value.length, (by) =>
      editing.edit(`Move ${noun}`, (tree) => reorder(tree, id, at + by)),
    ),
    {
      label: toggle,
      run: () => editing.edit(toggle, (tree) => setDetails(tree, [id], { disabled: !disabled })),
    },
    {
      label: `Delete ${noun}`,
      run: () => editing.edit(`Delete ${noun}`, (t) => deleteNodes(t, editing.signatures, [id])),
    },
  ]);
}
</script>

<template>
  <PanelSection :title="title" :count="rows.length" :class="{ bare: rows.length === 0 }">
    <template #actions>
      <IconButton :icon="Plus" :label="`Add ${noun}`" @click="openPicker" />
    </template>
    <ul v-if="rows.length > 0">
      <li v-for="(row, at) in rows" :key="row.id" @contextmenu="openMenu($event, row, at)">
        <NodeLink :node="row" @click="editing.select(row.id)" />
        <IconButton
          :icon="Ellipsis"
          :label="`More for ${noun} ${at + 1}`"
          aria-haspopup="menu"
          @click="openMenu($event, row, at)"
        />
      </li>
    </ul>
    <NodePicker
      v-if="pickerAt"
      :kinds="kinds"
      :at="pickerAt"
      :label="`Add ${noun}`"
      @pick="add"
      @close="pickerAt = undefined"
    />
  </PanelSection>
</template>

<style scoped>
li {
  display: flex;
  align-items: center;
  padding: 0 8px 0 6px;
}
</style>
