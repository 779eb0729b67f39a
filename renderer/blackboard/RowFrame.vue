<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';
import { useTemplateRef, watch } from 'vue';
import type { Problem } from '../../runtime/document/problem';
import IconButton from '../ui/IconButton.vue';

/** A declaration in one line, with its problems under it, which opens to show the `details` slot. */
const props = defineProps<{
  label: string;
  /** The label of the button that opens the row. */
  opener: string;
  open: boolean;
  notes: readonly Problem[];
}>();
defineEmits<{ toggle: []; hover: [isOver: boolean]; menu: [event: Event] }>();

const row = useTemplateRef('row');
watch(
  () => props.open,
  (is) => is && row.value?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);

defineExpose({
  /** For a row that is about to go, and would take the focus with it. */
  handOverFocus: () =>
    row.value?.closest('.panel-section')?.querySelector('button')?.focus({ preventScroll: true }),
});
</script>

<template>
  <div ref="row" class="entry" :class="{ open }" role="group" :aria-label="label">
    <div
      class="line summary"
      @pointerenter="$emit('hover', true)"
      @pointerleave="$emit('hover', false)"
      @contextmenu="$emit('menu', $event)"
    >
      <IconButton
        class="disclosure"
        :icon="ChevronRight"
        :label="opener"
        :aria-expanded="open"
        @click="$emit('toggle')"
      />
      <slot />
    </div>
    <p v-for="(note, i) in notes" :key="i" class="field-error note" :class="note.severity">
      {{ note.message }} {{ note.remedy }}
    </p>
    <div v-if="open" class="details"><slot name="details" /></div>
  </div>
</template>

<style scoped>
.entry {
  margin: 0 4px;
  scroll-margin-top: var(--header-height);
  border-radius: var(--radius-large);
}
.entry.open {
  background: var(--bg-hover);
}
.entry .summary {
  --type-width: clamp(70px, 22cqw, 120px);
  --start-width: 30cqw;
  container-type: inline-size;
  gap: 0;
  padding: 1px 4px 1px 0;
}
.long-names .entry .summary {
  --start-width: 20cqw;
}
/* A fault runs the width of the row, whichever narrow box it belongs to. */
.summary :deep(.field-error) {
  width: calc(100cqw - 24px);
  margin-bottom: 2px;
}
.open .disclosure :deep(svg) {
  rotate: 90deg;
}
/* A list of boxes would be loud, so a control shows its box only when it is about to be used. */
.summary :deep(.control:not(:hover, :focus-within, [aria-invalid='true'])) {
  border-color: transparent;
  background: none;
}
.summary :deep(.control) {
  padding-inline: 5px;
}
.summary:not(:hover, :focus-within) :deep(select::picker-icon) {
  visibility: hidden;
}
.summary :deep(.fixed-name) {
  flex: 1;
  padding-left: 6px;
  line-height: var(--control-height);
}
.note {
  margin: 0 8px 4px 28px;
}
.note.warning {
  color: var(--warning);
}
.details {
  padding-bottom: 4px;
}
.details :deep(.field-row) {
  padding-inline: 8px;
}
.summary :deep(.aside) {
  flex: 0 0 calc(var(--type-width) + var(--start-width));
  padding-left: 6px;
  color: var(--text-muted);
  font-size: var(--text-small);
  line-height: var(--control-height);
}
.summary :deep(.aside:empty) {
  display: none;
}
.summary > :deep(.type) {
  flex: 0 0 var(--type-width);
  gap: 0;
  color: var(--text-muted);
}
.summary > :deep(.start) {
  display: flex;
  flex: 0 0 var(--start-width);
  min-width: 0;
}
.summary > :deep(.start .field-error) {
  margin-left: calc(24px - 100cqw + var(--start-width));
  text-align: right;
}
.summary:not(:hover, :focus-within) :deep(.trigger) {
  opacity: 0;
}
.details :deep(.delete) {
  margin: 2px 4px 0;
  padding-inline: 5px;
  color: var(--text-muted);
  font-size: var(--text-small);
}
</style>
