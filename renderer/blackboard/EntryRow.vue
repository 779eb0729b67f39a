<script setup lang="ts">
import { ChevronRight, Trash2 } from '@lucide/vue';
import { computed, useTemplateRef, watch } from 'vue';
import { declarationsOf, nameFault } from '../../runtime/project/keys/declarations';
import type { NameKind } from '../../runtime/project/keys/mentions';
import { orderEntries } from '../forms/order-menu';
import { useTreeEditing } from '../forms/tree-editing';
import { liesAt } from '../forms/wording';
import { preview } from '../refactoring/preview';
import AppButton from '../ui/AppButton.vue';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import TextField from '../ui/TextField.vue';
import { useUsages } from '../project-index/usages';
import { isEntry, useEntries } from './entries';
import UseList from './UseList.vue';

/**
 * A key, event or timestamp in one line, which opens to show the `details` slot and its uses. `at`
 * is its place among the declarations; an undeclared one has none.
 */
const props = defineProps<{ of: NameKind; name: string; at?: number; comment?: string }>();

const editing = useTreeEditing();
const entries = useEntries();
const row = useTemplateRef('row');
const nameField = useTemplateRef('nameField');
const entry = computed(() => ({ of: props.of, name: props.name }));
const open = computed(() => isEntry(entries.opened.value, entry.value));
const notes = computed(() =>
  props.at === undefined
    ? []
    : editing.problemsOf().filter((problem) => liesAt(problem, `${props.of}s`, props.at!)),
);

watch(entries.naming, (wanted) => isEntry(wanted, entry.value) && nameField.value?.focus());
watch(open, (is) => is && row.value?.scrollIntoView({ block: 'nearest' }), { flush: 'post' });

function validate(typed: string) {
  const others = declarationsOf(editing.tree, props.of).filter((_, at) => at !== props.at);
  return nameFault(typed.trim(), props.of, others);
}

function toggle() {
  entries.opened.value = open.value ? undefined : entry.value;
}

function remove() {
  // This row's buttons are about to go, and the focus with them.
  row.value?.closest('.panel-section')?.querySelector('button')?.focus({ preventScroll: true });
  entries.remove(entry.value);
}

const acrossProject = computed(() => {
  const { of, name } = props;
  const tree = editing.path;
  return [
    { label: 'Find usages', run: () => useUsages().find({ of, name, tree }) },
    {
      label: 'Rename everywhere…',
      run: () => preview({ kind: 'rename', of, from: name, to: name, tree }),
    },
  ];
});

function openMenu(event: Event) {
  if (props.at === undefined) return showMenu(event, acrossProject.value);
  const count = declarationsOf(editing.tree, props.of).length;
  showMenu(event, [
    { label: open.value ? 'Hide details' : 'Show details and uses', run: toggle },
    ...acrossProject.value,
    ...orderEntries(props.at, count, (by) => entries.move(entry.value, by)),
    { label: `Delete ${props.of}`, run: remove },
  ]);
}
</script>

<template>
  <div ref="row" class="entry" :class="{ open }" role="group" :aria-label="`${of} ${name}`">
    <div
      class="line summary"
      @pointerenter="entries.hovered.value = entry"
      @pointerleave="entries.hovered.value = undefined"
      @contextmenu="openMenu"
    >
      <IconButton
        class="disclosure"
        :icon="ChevronRight"
        label="Details and uses"
        :aria-expanded="open"
        @click="toggle"
      />
      <TextField
        v-if="at !== undefined"
        ref="nameField"
        :model-value="name"
        label="Name"
        :title="comment ? `${name}: ${comment}` : name"
        :validate="validate"
        @update:model-value="entries.rename(entry, $event.trim())"
      />
      <span v-else class="undeclared truncate" :title="name">{{ name }}</span>
      <slot />
    </div>
    <p v-for="(note, i) in notes" :key="i" class="field-error note" :class="note.severity">
      {{ note.message }} {{ note.remedy }}
    </p>
    <div v-if="open" class="details">
      <slot name="details" />
      <FieldRow v-if="at !== undefined" label="Comment">
        <TextField
          :model-value="comment ?? ''"
          label="Comment"
          placeholder="What it is for"
          prose
          @update:model-value="entries.amend(of, name, { comment: $event.trim() || undefined })"
        />
      </FieldRow>
      <UseList :of="of" :name="name" />
      <p v-if="acrossProject.length > 0" class="across">
        <button
          v-for="{ label, run } in acrossProject"
          :key="label"
          type="button"
          class="link"
          @click="run"
        >
          {{ label }}
        </button>
      </p>
      <AppButton
        v-if="at !== undefined"
        class="delete"
        variant="quiet"
        :icon="Trash2"
        @click="remove"
      >
        Delete {{ of }}
      </AppButton>
    </div>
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
  container-type: inline-size;
  gap: 0;
  padding: 1px 4px 1px 0;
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
.undeclared {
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
.across {
  display: flex;
  gap: 4px;
  padding: 2px 4px 0;
  font-size: var(--text-small);
  line-height: 24px;
}
.across .link {
  padding-inline: 5px;
  border-radius: var(--radius);
}
.delete {
  margin: 2px 4px 0;
  padding-inline: 5px;
  color: var(--text-muted);
  font-size: var(--text-small);
}
</style>
