<script setup lang="ts">
import { Flag } from '@lucide/vue';
import { computed } from 'vue';
import type { TreeDocument } from '../../runtime/document/tree';
import { patched } from '../../runtime/project/edit/rewrite';
import ProblemList from '../forms/ProblemList.vue';
import { useTreeEditing } from '../forms/tree-editing';
import { liesAt } from '../forms/wording';
import FieldRow from '../ui/FieldRow.vue';
import type { Option } from '../ui/option';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';

const ENDINGS: Option<'restart' | 'stop'>[] = [
  { value: 'restart', label: 'Start again' },
  { value: 'stop', label: 'Stop' },
];
const ON_THE_BLACKBOARD = ['keys', 'events', 'timestamps'];

const editing = useTreeEditing();
const problems = computed(() =>
  editing.problemsOf().filter((each) => !ON_THE_BLACKBOARD.some((list) => liesAt(each, list))),
);

function set(label: string, patch: Partial<TreeDocument>) {
  editing.edit(label, (tree) => patched(tree, patch));
}
</script>

<template>
  <div class="panel-section">
    <header>
      <h2><Flag :size="15" aria-hidden="true" />Root</h2>
      <p>The tree starts here. These settings are for the whole tree.</p>
    </header>
    <FieldRow label="When finished" help="What happens after the top node succeeds or fails.">
      <SelectField
        :model-value="editing.tree.whenFinished ?? 'restart'"
        :options="ENDINGS"
        label="When finished"
        @update:model-value="
          set('Change When finished', { whenFinished: $event === 'stop' ? $event : undefined })
        "
      />
    </FieldRow>
    <FieldRow label="Comment">
      <TextField
        :model-value="editing.tree.comment ?? ''"
        label="Comment"
        placeholder="What this tree is for"
        prose
        @update:model-value="set('Change comment', { comment: $event.trim() || undefined })"
      />
    </FieldRow>
  </div>
  <ProblemList :problems="problems" />
</template>
