<script setup lang="ts">
import { StickyNote } from '@lucide/vue';
import type { Note } from '../../runtime/document/tree';
import { setNoteText } from '../../runtime/project/edit/notes';
import { useTreeEditing } from '../forms/tree-editing';
import FieldRow from '../ui/FieldRow.vue';
import TextField from '../ui/TextField.vue';

const props = defineProps<{ note: Note }>();

const editing = useTreeEditing();

function setText(text: string) {
  editing.edit('Change comment', (tree) => setNoteText(tree, props.note.id, text));
}
</script>

<template>
  <div class="panel-section">
    <header>
      <h2><StickyNote :size="15" aria-hidden="true" />Comment</h2>
      <p>It stands on the canvas and never runs.</p>
    </header>
    <FieldRow label="Text" stacked>
      <TextField :model-value="note.text" label="Text" prose @update:model-value="setText" />
    </FieldRow>
  </div>
</template>
