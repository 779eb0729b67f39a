<script setup lang="ts">
import { CircleAlert, CircleCheck, Lightbulb, TriangleAlert } from '@lucide/vue';
import { useTemplateRef, watch } from 'vue';
import { formatProblem, type Problem } from '../../runtime/document/problem';
import { applyFix, fixesOf, fixMenu } from '../project-index/fixing';
import { whereOf } from '../project-index/where';
import { matchesShortcut } from '../shell/commands/shortcuts';
import { isMac } from '../shell/host';
import { useProblems } from '../shell/problems';
import EmptyState from '../ui/EmptyState.vue';
import { showMenu } from '../ui/menu';
import VirtualList from '../ui/VirtualList.vue';
import { useProblemList } from './store';

const problems = useProblems();
const list = useProblemList();
const rows = useTemplateRef('rows');

watch(
  () => list.current,
  (index) => rows.value?.scrollTo(index),
);

function move(by: number) {
  list.current = Math.max(0, Math.min(list.current + by, list.shown.length - 1));
}

/** The only fix is made at once, and several are offered. */
function onFix(event: MouseEvent, problem: Problem) {
  const fixes = fixesOf(problem);
  return fixes.length === 1 ? applyFix(fixes[0]!) : showMenu(event, fixMenu(fixes));
}

function fixLabel(problem: Problem): string | undefined {
  const [first, second] = fixesOf(problem);
  return second ? 'Fix…' : first?.title;
}

function onFixKey(event: KeyboardEvent) {
  if (!matchesShortcut('Mod+.', event, isMac)) return;
  event.preventDefault();
  document.querySelector<HTMLElement>(`#problem-${list.current} .fix`)?.click();
}

function onMenu(event: MouseEvent, problem: Problem) {
  const fixes = fixMenu(fixesOf(problem));
  showMenu(event, [
    ...fixes,
    ...(fixes.length > 0 ? (['separator'] as const) : []),
    { label: 'Copy', run: () => navigator.clipboard.writeText(formatProblem(problem)) },
  ]);
}
</script>

<template>
  <VirtualList
    v-if="list.shown.length > 0"
    ref="rows"
    v-slot="{ item: problem, index }"
    class="problems row-list"
    role="listbox"
    aria-label="Problems"
    tabindex="0"
    :aria-busy="problems.checking"
    :aria-activedescendant="list.shown[list.current] && `problem-${list.current}`"
    :items="list.shown"
    :row-height="42"
    @keydown="onFixKey"
    @keydown.down.prevent="move(1)"
    @keydown.up.prevent="move(-1)"
    @keydown.enter.prevent="list.show(list.current, true)"
    @keydown.space.prevent="list.show(list.current, false)"
  >
    <div
      :id="`problem-${index}`"
      class="problem list-row"
      role="option"
      :aria-selected="index === list.current"
      :aria-posinset="index + 1"
      :aria-setsize="list.shown.length"
      :title="formatProblem(problem)"
      @click="list.show(index, true)"
      @contextmenu="onMenu($event, problem)"
    >
      <component
        :is="problem.severity === 'error' ? CircleAlert : TriangleAlert"
        :size="14"
        :class="problem.severity"
        role="img"
        :aria-label="problem.severity"
      />
      <span class="truncate">{{ problem.message }}</span>
      <span class="where truncate">{{ whereOf(problem) }}</span>
      <span class="remedy truncate">{{ problem.remedy }}</span>
      <!-- An option may hold no control of its own. The keyboard has Mod+. and the menu key. -->
      <span
        v-if="fixLabel(problem)"
        class="fix link"
        title="Quick fix"
        @click.stop="onFix($event, problem)"
      >
        <Lightbulb :size="13" aria-hidden="true" />
        <span class="truncate">{{ fixLabel(problem) }}</span>
      </span>
    </div>
  </VirtualList>
  <EmptyState v-else-if="problems.all.length > 0">
    The filters hide all of the project’s problems.
  </EmptyState>
  <EmptyState v-else-if="!problems.checked || problems.left > 0">Checking the project…</EmptyState>
  <EmptyState v-else :icon="CircleCheck" title="No problems">
    Every file of the project is checked as you edit.
  </EmptyState>
</template>

<style scoped>
.problems {
  margin: 2px 0 0 4px;
  padding-right: 4px;
}
.problem {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) fit-content(35%);
  place-content: center;
  align-items: center;
  column-gap: 8px;
  padding: 0 8px;
}
.error {
  color: var(--error);
}
.warning {
  color: var(--warning);
}
.where,
.remedy {
  color: var(--text-muted);
  font-size: var(--text-small);
}
.where {
  text-align: right;
}
.remedy {
  grid-column: 2;
}
.remedy:last-child {
  grid-column: 2 / -1;
}
.fix {
  display: flex;
  align-items: center;
  justify-self: end;
  gap: 4px;
  max-width: 100%;
  font-size: var(--text-small);
}
</style>
