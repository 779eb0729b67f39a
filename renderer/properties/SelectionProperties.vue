<script setup lang="ts">
import { computed, nextTick, useTemplateRef, watch } from 'vue';
import { useSelection } from '../shell/selection';
import { onReveal } from '../shell/tabs';
import '../forms/form.css';
import { provideTreeEditing } from '../forms/tree-editing';
import NodeProperties from './NodeProperties.vue';
import NoteProperties from './NoteProperties.vue';
import RootProperties from './RootProperties.vue';
import { identityOf, subjectOf } from './subject';

const props = defineProps<{ path: string }>();

const editing = provideTreeEditing(props.path);
const selection = useSelection();
const form = useTemplateRef('form');
const subject = computed(() => subjectOf(editing.tree, selection.of(props.path)));
const identity = computed(() => subject.value && identityOf(subject.value));

// A button that selects something else goes away with the old form, and would drop the focus.
watch(identity, async () => {
  const hadFocus = document.activeElement !== document.body;
  await nextTick();
  form.value?.parentElement?.scrollTo(0, 0);
  if (hadFocus && document.activeElement === document.body) form.value?.focus();
});

onReveal(props.path, async ({ member }) => {
  if (member?.[0] !== 'params') return;
  await nextTick();
  form.value
    ?.querySelector('[aria-invalid=true], .field-error')
    ?.scrollIntoView({ block: 'nearest' });
});
</script>

<template>
  <div ref="form" class="form properties" tabindex="-1">
    <NodeProperties v-if="subject?.kind === 'nodes'" :key="identity" :nodes="subject.nodes" />
    <NoteProperties v-else-if="subject?.kind === 'note'" :key="identity" :note="subject.note" />
    <RootProperties v-else-if="subject" />
  </div>
</template>

<style scoped>
.properties {
  outline: none;
}
</style>
