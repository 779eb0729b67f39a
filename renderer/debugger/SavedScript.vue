<script setup lang="ts">
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { onBeforeUnmount, onMounted, useTemplateRef } from 'vue';
import { luaSetup } from '../forms/lua-setup';
import AppButton from '../ui/AppButton.vue';
import AppDialog from '../ui/AppDialog.vue';
import { useDebugger } from './store';

const props = defineProps<{ path: string; line?: number }>();
const emit = defineEmits<{ close: [] }>();

const debug = useDebugger();
const parent = useTemplateRef('parent');
const text = debug.latest().scripts?.[props.path] ?? '';
const view = new EditorView({
  doc: text,
  extensions: [
    luaSetup(text),
    EditorView.lineWrapping,
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ 'aria-label': `Script ${props.path}` }),
  ],
});

onMounted(() => {
  parent.value!.append(view.dom);
  const { doc } = view.state;
  const { from } = doc.line(Math.max(1, Math.min(props.line ?? 1, doc.lines)));
  view.dispatch({
    selection: { anchor: from },
    effects: EditorView.scrollIntoView(from, { y: 'center' }),
  });
});
onBeforeUnmount(() => view.destroy());
</script>

<template>
  <AppDialog :title="path" :width="760" @close="emit('close')">
    <p class="muted">As it ran in {{ debug.desk.savedAs }}.</p>
    <div ref="parent" class="script" />
    <template #actions>
      <AppButton variant="primary" autofocus @click="emit('close')">Close</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.script {
  height: 42vh;
  margin-top: 10px;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
</style>
