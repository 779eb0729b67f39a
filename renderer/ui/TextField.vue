<script setup lang="ts">
import { computed, ref, useId, useTemplateRef, watch } from 'vue';
import { useDraft } from './drafts';
import { TypedEdit } from './typed-edit';

/**
 * Commits on Enter or on leaving, and reverts on Escape. Text that `validate` faults is explained
 * under the field and never committed. Other attributes go to the input.
 */
const props = defineProps<{
  modelValue: string;
  label: string;
  validate?: (text: string) => string | undefined;
  /** A fault in the committed value. */
  error?: string;
  multiline?: boolean;
  /** Free text of several lines, which reaches its document as it is typed. */
  prose?: boolean;
  unit?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [text: string] }>();
defineOptions({ inheritAttrs: false });

const input = useTemplateRef<HTMLInputElement | HTMLTextAreaElement>('input');
const errorId = useId();
const draft = ref<string>();
const fault = computed(() =>
  draft.value === undefined ? props.error : props.validate?.(draft.value),
);
const hasLines = computed(() => props.multiline || props.prose);
const typing = new TypedEdit();
let untyped = '';
watch(
  () => props.modelValue,
  () => props.prose || (draft.value = undefined),
);

function onInput() {
  const text = input.value!.value;
  if (draft.value === undefined) untyped = props.modelValue;
  draft.value = text;
  if (!props.prose) return;
  // An empty field may stand for mixed values, which only cancelling brings back.
  if (text === untyped) typing.end('cancel');
  else typing.run(() => emit('update:modelValue', text));
}

function commit() {
  if (draft.value === undefined || fault.value) return;
  const text = draft.value;
  draft.value = undefined;
  if (props.prose) typing.end('commit');
  else if (text !== props.modelValue) emit('update:modelValue', text);
}

// Prose is in its document already, so it needs no backup of its own.
useDraft({ text: () => draft.value, field: () => (props.prose ? null : input.value), commit });

function onKey(event: KeyboardEvent) {
  if (event.isComposing) return;
  const modified = event.ctrlKey || event.metaKey;
  if (event.key === 'Enter' && (!hasLines.value || modified)) commit();
  if (event.key === 'Escape' && draft.value !== undefined) {
    draft.value = undefined;
    typing.end('cancel');
    event.stopPropagation();
  }
}

defineExpose({
  focus() {
    input.value?.focus();
    input.value?.select();
  },
});
</script>

<template>
  <div class="text-field">
    <component
      :is="hasLines ? 'textarea' : 'input'"
      ref="input"
      class="control"
      :value="draft ?? modelValue"
      :aria-label="label"
      :aria-invalid="Boolean(fault)"
      :aria-describedby="fault ? errorId : undefined"
      :data-committed="draft === undefined ? '' : undefined"
      :style="unit && { paddingRight: `calc(${unit.length}ch + 12px)` }"
      @input="onInput"
      @blur="commit"
      @keydown="onKey"
      v-bind="$attrs"
    />
    <span v-if="unit" class="unit" aria-hidden="true">{{ unit }}</span>
    <p v-if="fault" :id="errorId" class="field-error" role="alert">{{ fault }}</p>
  </div>
</template>

<style scoped>
.text-field {
  position: relative;
  flex: 1;
  min-width: 0;
}
.control {
  display: block;
  text-overflow: ellipsis;
}
textarea.control {
  height: auto;
  max-height: 12lh;
  padding-block: 3px;
  field-sizing: content;
  resize: none;
}
.unit {
  position: absolute;
  top: 0;
  right: 7px;
  color: var(--text-faint);
  font-size: var(--text-small);
  line-height: var(--control-height);
  pointer-events: none;
}
</style>
