<script setup lang="ts">
import { ArrowDown, ArrowUp, Plus, Trash2 } from '@lucide/vue';
import { computed, nextTick, onMounted, shallowRef, useTemplateRef, watch } from 'vue';
import type { Transition, TreeNode } from '../../runtime/document/tree';
import { moved } from '../../runtime/project/keys/declarations';
import { scopeOf } from '../debug-client/tint';
import '../forms/form.css';
import { orderEntries } from '../forms/order-menu';
import { setParam } from '../forms/params/form';
import TransitionCard from '../forms/TransitionCard.vue';
import { newTransition, shownTransition, stateOptions } from '../forms/transitions';
import { provideTreeEditing } from '../forms/tree-editing';
import { errorAt, liesAt } from '../forms/wording';
import { usePlay } from '../play/store';
import { letterOf } from '../shell/commands/shortcuts';
import { useSelection } from '../shell/selection';
import AppButton from '../ui/AppButton.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu, type MenuEntry } from '../ui/menu';
import DiagramBar from './DiagramBar.vue';
import { activityIn, ANY_STATE, machineOf, machinesIn, titleOf } from './machine';
import { transitionsIn, type Choice } from './machine';
import StateDiagram from './StateDiagram.vue';
import { useDiagrams } from './store';

/** Stands in for a tree's canvas, to show and edit one of its state machines. */
const props = defineProps<{ path: string }>();

const editing = provideTreeEditing(props.path);
const [diagrams, selection, play] = [useDiagrams(), useSelection(), usePlay()];
const diagram = useTemplateRef('diagram');
const form = useTemplateRef('form');

// As it closes, there is no machine for a moment.
const node = computed<TreeNode>((last) => diagrams.machineAt(props.path) ?? last!);
const machines = computed(() => machinesIn(editing.tree, editing.guides));
const machine = computed(() => machineOf(node.value, editing.guides));
const transitions = computed(() => transitionsIn(node.value, editing.guides));
const states = computed(() => stateOptions(node.value, editing.guides));
const strays = computed(() => machine.value.ways.filter(({ isStray }) => isStray));

// A saved run's trees are its own, and may be nothing like the project's of the same name.
const agent = computed(() => (!play.showing?.savedAs && play.latest().agent) || undefined);
const activity = computed(() =>
  activityIn(machine.value, node.value.id, scopeOf(agent.value?.scopes ?? [], props.path)),
);

/** A state that is chosen is the tree's selection, so that Properties shows it. */
const other = shallowRef<Choice>();
const choice = computed({
  get(): Choice | undefined {
    const selected = selection.of(props.path).at(-1);
    if (states.value.some(({ value }) => value === selected)) return selected;
    const isGone = typeof other.value === 'number' && other.value >= transitions.value.length;
    return isGone ? undefined : other.value;
  },
  set(next) {
    const isState = typeof next === 'string' && next !== ANY_STATE;
    other.value = isState ? undefined : next;
    selection.select(props.path, isState ? [next] : []);
  },
});
watch(
  () => node.value.id,
  () => (other.value = undefined),
);
/** As a list, so that a field which commits as it goes away still knows its own transition. */
const edited = computed(() =>
  typeof choice.value === 'number' ? [{ id: node.value.id, at: choice.value }] : [],
);

function problemOf(item: Choice) {
  const all =
    typeof item === 'string'
      ? editing.problemsOf(item)
      : editing.problemsOf(node.value.id).filter((it) => liesAt(it, 'params', 'transitions', item));
  return all.find(({ severity }) => severity === 'error') ?? all[0];
}

function set(label: string, list: readonly Transition[]) {
  const value = list.length > 0 ? list : undefined;
  editing.edit(label, (tree) =>
    setParam(
      tree,
      [node.value.id],
      editing.guides,
      'transitions',
      value,
      editing.surroundings.keySetAt,
    ),
  );
}

function change({ id, at }: { id: string; at: number }, transition: Transition) {
  if (id !== node.value.id || at >= transitions.value.length) return;
  set('Change transition', transitions.value.with(at, transition));
}

async function focusForm(field: string) {
  await nextTick();
  form.value?.querySelector<HTMLElement>(field)?.focus();
}

function link(from: string, to: string) {
  const at = transitions.value.length;
  set('Add transition', [...transitions.value, newTransition(from, to)]);
  choice.value = at;
  void focusForm('[aria-label=Trigger]');
}

function move(at: number, by: number) {
  if (!transitions.value[at + by]) return;
  set('Move transition', moved(transitions.value, at, by));
  choice.value = at + by;
  void diagram.value?.focus();
}

function remove(at: number) {
  const { from, isStray } = machine.value.ways[at]!;
  set('Delete transition', transitions.value.toSpliced(at, 1));
  choice.value = isStray || from === ANY_STATE ? undefined : from;
  void diagram.value?.focus();
}

function open(item: Choice) {
  if (typeof item === 'number')
    void focusForm(
      '.line + .line > :last-child :is(input, .cm-content), .line + .line > select:last-child',
    );
  else if (item !== ANY_STATE) diagrams.hide(props.path, item);
}

const targetsFrom = (from: string): MenuEntry[] =>
  states.value.map(({ value, label }) => ({ label: `To ${label}`, run: () => link(from, value) }));

function chooseEnds(at: Parameters<typeof showMenu>[0], from = choice.value) {
  if (typeof from === 'string') return showMenu(at, targetsFrom(from));
  const origins = [...states.value.map(({ value }) => value), ANY_STATE];
  showMenu(
    at,
    origins.map((id) => ({ label: `From ${titleOf(machine.value, id)}`, items: targetsFrom(id) })),
  );
}

function openMenu(item: Choice, event: MouseEvent) {
  choice.value = item;
  if (typeof item === 'string') {
    const inTree = {
      label: 'Show in the tree',
      disabled: item === ANY_STATE,
      run: () => open(item),
    };
    return showMenu(event, [{ label: 'Add transition', items: targetsFrom(item) }, inTree]);
  }
  showMenu(event, [
    ...orderEntries(item, transitions.value.length, (by) => move(item, by), [
      'Try earlier',
      'Try later',
    ]),
    { label: 'Delete transition', run: () => remove(item) },
  ]);
}

function onDiagramKey(event: KeyboardEvent) {
  const [item, { key, altKey }] = [choice.value, event];
  if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  if (key === 'Escape') diagrams.hide(props.path);
  else if (key === '+' || letterOf(event) === 'T') {
    const { left, bottom } = (event.target as Element).getBoundingClientRect();
    chooseEnds({ x: left, y: bottom + 4 });
  } else if (typeof item !== 'number') return;
  else if (key === 'Delete' || key === 'Backspace') remove(item);
  else if (altKey && (key === 'ArrowUp' || key === 'ArrowDown'))
    move(item, key === 'ArrowUp' ? -1 : 1);
  else return;
  event.preventDefault();
}

/** A field uses Escape to take its typing back, and a list to close. After those, it leaves the form. */
function onFormEscape(event: KeyboardEvent) {
  if (!event.defaultPrevented && !form.value?.querySelector('select:open'))
    void diagram.value?.focus();
}

onMounted(() => diagram.value?.focus());
</script>

<template>
  <section class="state-editor" aria-label="State diagram">
    <DiagramBar
      :model-value="node.id"
      :machines="machines"
      :guides="editing.guides"
      :machine="machine"
      :activity="activity"
      :agent="agent?.name"
      @update:model-value="diagrams.chosen.set(path, $event)"
      @close="diagrams.hide(path)"
    >
      <AppButton
        variant="quiet"
        :icon="Plus"
        :disabled="states.length === 0"
        aria-haspopup="menu"
        aria-label="New transition"
        title="New transition (T)"
        @click="chooseEnds"
      >
        Transition
      </AppButton>
    </DiagramBar>
    <p v-if="strays.length > 0" class="strays" role="alert">
      Not drawn, for want of a state:
      <button v-for="{ index } in strays" :key="index" class="link" @click="choice = index">
        transition {{ index + 1 }}
      </button>
    </p>
    <StateDiagram
      ref="diagram"
      v-model:choice="choice"
      :machine="machine"
      :activity="activity"
      :problem-of="problemOf"
      editable
      @link="link"
      @open="open"
      @menu="openMenu"
      @keydown="onDiagramKey"
    />
    <div ref="form" class="form foot" @keydown.esc="onFormEscape">
      <div v-for="it in edited" :key="`${it.id} ${it.at} of ${transitions.length}`" class="edited">
        <TransitionCard
          :transition="shownTransition(transitions[it.at]!)"
          :at="it.at"
          :count="transitions.length"
          :states="states"
          :error="errorAt(editing.problemsOf(node.id), 'params', 'transitions', it.at)"
          bare
          @change="change(it, $event)"
        />
        <div class="order">
          <span class="muted">{{ it.at + 1 }} of {{ transitions.length }}</span>
          <IconButton
            :icon="ArrowUp"
            label="Try earlier"
            shortcut="Alt+Up"
            :disabled="it.at === 0"
            @click="move(it.at, -1)"
          />
          <IconButton
            :icon="ArrowDown"
            label="Try later"
            shortcut="Alt+Down"
            :disabled="it.at === transitions.length - 1"
            @click="move(it.at, 1)"
          />
          <IconButton
            :icon="Trash2"
            label="Delete transition"
            shortcut="Delete"
            @click="remove(it.at)"
          />
        </div>
      </div>
      <p v-if="edited.length === 0" class="hint">
        Drag from one state to another to add a transition, and click its label to edit it. Of
        several that fit, the one with the lowest number is taken.
      </p>
    </div>
  </section>
</template>

<style scoped>
.state-editor {
  display: flex;
  flex-direction: column;
}
.strays {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 10px;
  padding: 3px 12px;
  background: var(--warning-soft);
  font-size: var(--text-small);
  line-height: 24px;
}
/* It keeps its height with nothing chosen, so that a click does not move the diagram. */
.foot {
  display: grid;
  grid-template-columns: minmax(0, 620px);
  place-content: center;
  min-height: 73px;
  border-top: 1px solid var(--border);
  background: var(--bg-panel);
}
.foot .hint {
  text-align: center;
  text-wrap: balance;
}
.edited {
  display: flex;
  align-items: flex-start;
  padding: 8px 8px 8px 12px;
}
.foot .edited > .card {
  flex: 1;
  margin: 0 8px 0 0;
  padding: 0;
  background: none;
}
.order {
  display: grid;
  grid-template-columns: repeat(3, auto);
  gap: 5px 0;
  font-size: var(--text-small);
  line-height: var(--control-height);
  text-align: center;
}
.order span {
  grid-column: 1 / -1;
}
</style>
