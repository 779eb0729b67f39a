<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import type { TreeNode } from '../../runtime/document/tree';
import { valueWords } from '../../runtime/project/diff/words';
import { setParams } from '../../runtime/project/edit/update';
import { useTreeEditing } from '../forms/tree-editing';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import PanelSection from '../ui/PanelSection.vue';

/** What the file says of a node and its type does not know: shown as written, and removable. */
const props = defineProps<{ node: TreeNode }>();

const editing = useTreeEditing();
const strays = computed(() => {
  const known = editing.signatures.get(props.node.type)?.params ?? {};
  return Object.entries(props.node.params ?? {})
    .filter(([name]) => !Object.hasOwn(known, name))
    .map(([name, value]) => ({ name, text: valueWords(value).slice(0, 200) }));
});

function remove(name: string) {
  editing.edit(`Remove ${name}`, (tree) => setParams(tree, [props.node.id], { [name]: undefined }));
}
</script>

<template>
  <PanelSection v-if="strays.length > 0" title="Unknown parameters" :count="strays.length">
    <FieldRow v-for="{ name, text } in strays" :key="name" :label="name">
      <code class="truncate" :title="text">{{ text }}</code>
      <IconButton :icon="X" :label="`Remove ${name}`" @click="remove(name)" />
    </FieldRow>
  </PanelSection>
</template>

<style scoped>
code {
  flex: 1;
  line-height: var(--control-height);
}
</style>
