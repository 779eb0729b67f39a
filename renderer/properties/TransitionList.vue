<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed } from 'vue';
import { isObject } from '../../runtime/document/json/shape';
import type { Problem } from '../../runtime/document/problem';
import type { Transition, TreeNode } from '../../runtime/document/tree';
import { nodeLabel } from '../../runtime/nodes/guide';
import { moved } from '../../runtime/project/keys/declarations';
import type { ParamRow } from '../forms/params/form';
import { useTreeEditing } from '../forms/tree-editing';
import { errorAt } from '../forms/wording';
import IconButton from '../ui/IconButton.vue';
import PanelSection from '../ui/PanelSection.vue';
import TransitionCard from './TransitionCard.vue';

const props = defineProps<{ node: TreeNode; row: ParamRow; problems: readonly Problem[] }>();
const emit = defineEmits<{ set: [param: string, value: unknown] }>();

const editing = useTreeEditing();
const transitions = computed((): readonly Transition[] =>
  Array.isArray(props.row.value) ? props.row.value : [],
);
const states = computed(() =>
  (props.node.children ?? []).map((state, at) => ({
    value: state.id,
    label: nodeLabel(state, editing.guides),
    detail: `state ${at + 1}`,
  })),
);

/** A file written by hand may list anything. What is no object shows as an empty transition. */
function shown(entry: Transition): Transition {
  return isObject(entry) ? entry : ({} as Transition);
}

function set(list: readonly Transition[]) {
  emit('set', props.row.name, list.length > 0 ? list : undefined);
}

/** Starts from the first state that has no way out yet, and leads to the one after it. */
function add() {
  const ids = states.value.map(({ value }) => value);
  const at = ids.findIndex((id) => !transitions.value.some((each) => each?.from === id));
  const from = Math.max(at, 0);
  const to = ids[(from + 1) % ids.length]!;
  set([...transitions.value, { from: ids[from]!, to, after: 'success' }]);
}
</script>

<template>
  <PanelSection :title="row.words.title" :count="transitions.length">
    <template #actions>
      <IconButton :icon="Plus" label="Add transition" :disabled="!states.length" @click="add" />
    </template>
    <p v-if="states.length === 0" class="hint">Link nodes under this one: each is a state.</p>
    <p v-else-if="transitions.length === 0" class="hint">
      With no transition, the machine stays in its first state.
    </p>
    <TransitionCard
      v-for="(transition, at) in transitions"
      :key="`${at} of ${transitions.length}`"
      :transition="shown(transition)"
      :at="at"
      :count="transitions.length"
      :states="states"
      :error="errorAt(problems, 'params', row.name, at)"
      @change="set(transitions.with(at, $event))"
      @move="set(moved(transitions, at, $event))"
      @remove="set(transitions.toSpliced(at, 1))"
    />
  </PanelSection>
</template>
