<script setup lang="ts">
import { EditorView } from '@codemirror/view';
import { computed, onBeforeUnmount, onMounted, ref, useId, useTemplateRef, watch } from 'vue';
import type { TypeOrName } from '../../../runtime/expression/values';
import { useDraft } from '../../ui/drafts';
import { checkExpression, type Vocabulary } from './assist';
import { expressionState, type ExpressionHost } from './editor';

/** Like a `TextField`, it commits on Enter or on leaving, and never commits a fault. */
const props = defineProps<{
  modelValue: string;
  label: string;
  vocabulary: Vocabulary;
  /** The type that the expression must give. */
  wanted?: TypeOrName;
  optional?: boolean;
  placeholder?: string;
  /** A fault in the committed value. */
  error?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [text: string] }>();

const box = useTemplateRef('box');
const noteId = useId();
const draft = ref<string>();
let view: EditorView | undefined;

const findingsIn = (text: string) =>
  text.trim() === '' ? [] : checkExpression(text, props.vocabulary, props.wanted);

const note = computed(() => {
  const emptied = draft.value?.trim() === '' && props.modelValue !== '' && !props.optional;
  if (emptied) return { severity: 'error', message: 'Write an expression.' };
  const error = draft.value === undefined && props.error;
  if (error) return { severity: 'error', message: error };
  return findingsIn(draft.value ?? props.modelValue)[0];
});
const invalid = computed(() => note.value?.severity === 'error');

const host: ExpressionHost = {
  vocabulary: () => props.vocabulary,
  findings: findingsIn,
  attributes: () => ({
    'aria-label': props.label,
    'aria-multiline': 'false',
    'aria-invalid': String(invalid.value),
    ...(note.value && { 'aria-describedby': noteId }),
    ...(draft.value === undefined && { 'data-committed': '' }),
  }),
  changed: (text) => (draft.value = text === props.modelValue ? undefined : text),
  typing: () => draft.value !== undefined,
  commit() {
    if (draft.value === undefined || invalid.value) return;
    const text = draft.value.trim();
    draft.value = undefined;
    if (text !== props.modelValue) emit('update:modelValue', text);
  },
  revert() {
    if (draft.value === undefined) return false;
    showCommitted();
    return true;
  },
};

function showCommitted() {
  draft.value = undefined;
  if (view?.state.doc.toString() === props.modelValue) return;
  view?.setState(expressionState(props.modelValue, props.placeholder ?? '', host));
  view?.dispatch({ selection: { anchor: view.state.doc.length } });
}

watch(() => props.modelValue, showCommitted);
// The editor reads its attributes and marks from the host only when it updates.
watch([note, draft], () => view?.dispatch({}));

onMounted(() => {
  const state = expressionState(props.modelValue, props.placeholder ?? '', host);
  view = new EditorView({ state, parent: box.value! });
});
useDraft({ text: () => draft.value, field: () => view?.contentDOM, commit: host.commit });
onBeforeUnmount(() => view?.destroy());

defineExpose({ focus: () => view?.focus() });
</script>

<template>
  <div class="expression-field">
    <div ref="box" class="control" :class="{ invalid }" @focusout="host.commit" />
    <p v-if="note" :id="noteId" class="field-error" :class="note.severity" role="alert">
      {{ note.message }}
    </p>
  </div>
</template>

<style scoped>
.expression-field {
  flex: 1;
  min-width: 0;
}
.control {
  height: auto;
  min-height: var(--control-height);
  padding: 0;
  cursor: text;
}
.control.invalid {
  border-color: var(--error);
  outline-color: var(--error);
}
.warning {
  color: var(--warning);
}
</style>
