<script setup lang="ts">
import { computed, onMounted, shallowRef, useTemplateRef } from 'vue';
import { scopeOf } from '../debug-client/tint';
import DiagramBar from '../state-diagram/DiagramBar.vue';
import { activityIn, ANY_STATE, machineOf, type Choice } from '../state-diagram/machine';
import StateDiagram from '../state-diagram/StateDiagram.vue';
import { useFocus } from './focus';
import { useLiveStates, type ShownMachine } from './live-states';
import { useDebugger } from './store';

/** One of the watched agent's state machines, to read. Choosing a state asks Why about it. */
const props = defineProps<{ shown: ShownMachine }>();

const [debug, focus, states] = [useDebugger(), useFocus(), useLiveStates()];
const latest = debug.latest();
const diagram = useTemplateRef('diagram');

const machine = computed(() => machineOf(props.shown.node, debug.guides));
const scope = computed(() => {
  const { tree, calls } = props.shown.use;
  const scopes = latest.agent?.scopes ?? [];
  return scopeOf(
    scopes.filter((it) => !calls || it.calls.join('\n') === calls.join('\n')),
    tree,
  );
});
const activity = computed(() => activityIn(machine.value, props.shown.node.id, scope.value));

const other = shallowRef<Choice>();
const choice = computed({
  get: () => (focus.node?.tree === props.shown.use.tree ? focus.node.node : other.value),
  set(next) {
    const isState = typeof next === 'string' && next !== ANY_STATE;
    other.value = isState ? undefined : next;
    focus.select(isState ? { ...props.shown.use, node: next } : undefined);
  },
});

function onEscape(event: KeyboardEvent) {
  event.preventDefault();
  states.hide();
}

onMounted(() => diagram.value?.focus());
</script>

<template>
  <section class="live-states" aria-label="State diagram">
    <DiagramBar
      :model-value="shown.node.id"
      :machines="shown.machines"
      :guides="debug.guides"
      :machine="machine"
      :activity="activity"
      :agent="latest.agent?.name"
      @update:model-value="states.choose"
      @close="states.hide"
    />
    <StateDiagram
      ref="diagram"
      v-model:choice="choice"
      :machine="machine"
      :activity="activity"
      @open="typeof $event === 'string' && states.hide()"
      @keydown.esc="onEscape"
    />
  </section>
</template>

<style scoped>
.live-states {
  display: flex;
  flex-direction: column;
}
</style>
