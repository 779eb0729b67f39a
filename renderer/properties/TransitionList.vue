<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed } from 'vue';
import type { Problem } from '../../runtime/document/problem';
import type { Transition, TreeNode } from '../../runtime/document/tree';
import { moved } from '../../runtime/project/keys/declarations';
import type { ParamRow } from '../forms/params/form';
import TransitionCard from '../forms/TransitionCard.vue';
import { newTransition, shownTransition, stateOptions } from '../forms/transitions';
import { useTreeEditing } from '../forms/tree-editing';
import { errorAt } from '../forms/wording';
import { useCommands } from '../shell/commands';
import { DIAGRAM_COMMAND } from '../tree-view/diagram-command';
import AppButton from '../ui/AppButton.vue';
import IconButton from '../ui/IconButton.vue';
import PanelSection from '../ui/PanelSection.vue';

const props = defineProps<{ node: TreeNode; row: ParamRow; problems: readonly Problem[] }>();
const emit = defineEmits<{ set: [param: string, value: unknown] }>();

const editing = useTreeEditing();
const commands = useCommands();
const transitions = computed((): readonly Transition[] =>
  Array.isArray(props.row.value) ? props.row.value : [],
);
const states = computed(() => stateOptions(props.node, editing.guides));

function set(list: readonly Transition[]) {
  emit('set', props.row.name, list.length > 0 ? list : undefined);
}

/** Starts from the first state that has no way out yet, and leads to the one after it. */
function add() {
  const ids = states.value.map(({ value }) => value);
  const at = ids.findIndex((id) => !transitions.value.some((each) => each?.from === id));
  const from = Math.max(at, 0);
  const to = ids[(from + 1) % ids.length]!;
  set([...transitions.value, newTransition(ids[from]!, to)]);
}
</script>

<template>
  <PanelSection :title="row.words.title" :count="transitions.length">
    <template #actions>
      <AppButton
        class="diagram"
        variant="quiet"
        :icon="DIAGRAM_COMMAND.icon"
        :aria-pressed="commands.find(DIAGRAM_COMMAND.id)?.checked?.()"
        @click="commands.run(DIAGRAM_COMMAND.id)"
      >
        Diagram
      </AppButton>
      <IconButton :icon="Plus" label="Add transition" :disabled="!states.length" @click="add" />
    </template>
    <p v-if="states.length === 0" class="hint">Link nodes under this one: each is a state.</p>
    <p v-else-if="transitions.length === 0" class="hint">
      With no transition, the machine stays in its first state.
    </p>
    <TransitionCard
      v-for="(transition, at) in transitions"
      :key="`${at} of ${transitions.length}`"
      :transition="shownTransition(transition)"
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

<style scoped>
.diagram {
  padding-inline: 6px;
  font-size: var(--text-small);
}
</style>
