<script setup lang="ts">
import { onMounted, ref, useTemplateRef } from 'vue';
import { useDraft } from '../ui/drafts';

/** Typing on a card. Enter or leaving keeps the text, and Escape does not. */
const props = defineProps<{
  label: string;
  value: string;
  placeholder: string;
  multiline: boolean;
}>();
const emit = defineEmits<{
  typed: [text: string];
  /** The text is wanted in the document, as for a save, and the typing goes on. */
  keep: [text: string];
  done: [text: string | undefined];
}>();

const field = useTemplateRef('field');
const text = ref(props.value);
let done = false;

onMounted(() => {
  field.value!.focus({ preventScroll: true });
  field.value!.select();
});

const tidied = () => (props.multiline ? text.value : text.value.replace(/\s+/g, ' ')).trim();

function finish(keep: boolean) {
  if (done) return;
  done = true;
  emit('done', keep ? tidied() : undefined);
}

// A note reaches its document as it is typed, so only a name is a draft.
const kept = ref(props.value);
useDraft({
  text: () => (props.multiline || text.value === kept.value ? undefined : text.value),
  field: () => field.value,
  labels: ['Properties', 'Name'],
  commit() {
    if (done || props.multiline || text.value === kept.value) return;
    kept.value = text.value;
    emit('keep', tidied());
  },
});

function onEnter(event: KeyboardEvent) {
  if (event.isComposing || (event.shiftKey && props.multiline)) return;
  event.preventDefault();
  finish(true);
}
</script>

<template>
  <textarea
    ref="field"
    v-model="text"
    :aria-label="label"
    :placeholder="placeholder"
    @input="emit('typed', field!.value.trim())"
    @keydown.enter="onEnter"
    @keydown.esc.prevent="finish(false)"
    @blur="finish(true)"
  />
</template>

<style scoped>
textarea {
  position: absolute;
  padding: 8px 11px;
  border: 1px solid var(--accent);
  border-radius: 8px;
  outline: 1px solid var(--accent);
  outline-offset: 0;
  background: var(--bg-field);
  line-height: 18px;
  field-sizing: content;
  resize: none;
  transform-origin: 0 0;
}
</style>
