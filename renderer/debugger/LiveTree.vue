<script setup lang="ts">
import { ChevronRight, LocateFixed, Network } from '@lucide/vue';
import { computed, onBeforeUnmount, onMounted, ref, useTemplateRef, watch } from 'vue';
import { fileStem, normalisePath } from '../../runtime/document/paths';
import { ROOT_ID } from '../../runtime/document/tree';
import { findNode } from '../../runtime/project/edit/places';
import { markedIn } from '../debug-client/breakpoints';
import { scopeOf, tintOf } from '../debug-client/tint';
import { useCommands } from '../shell/commands';
import { remembered } from '../shell/remembered';
import type { Overlays } from '../tree-view/overlays';
import TreeView from '../tree-view/TreeView.vue';
import type { MenuRequest } from '../tree-view/view/cues';
import EmptyState from '../ui/EmptyState.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import SelectField from '../ui/SelectField.vue';
import { useFocus, type TreeUse } from './focus';
import { heatOf, HEAT_OPTIONS } from './heat';
import { useDebugger } from './store';

const NODE_MENU = [
  ...['enter', 'success', 'failure', 'abort'].map((on) => `debug.break.${on}`),
  ...['-', 'debug.force.success', 'debug.force.failure', '-', 'debug.openInEditor'],
];

const debug = useDebugger();
const focus = useFocus();
const commands = useCommands();
const latest = debug.latest();
const view = useTemplateRef('view');
/** Off to begin with: in this short view it would often lie over the running card. */
const minimap = remembered('debugger.minimap', false);

const tree = computed(() => focus.shown && debug.trees[focus.shown.tree]);
const scopes = computed(() => latest.agent?.scopes ?? []);
const scopesAt = (calls: readonly string[]) =>
  scopes.value.filter((scope) => scope.calls.join('\n') === calls.join('\n'));

const overlays = computed((): Overlays => {
  const { tree: path, calls } = focus.shown!;
  const breakpoints = markedIn(debug.breakpoints, path);
  if (focus.heat !== 'off' && latest.insights) {
    return { breakpoints, ...heatOf(latest.insights.profile, path, focus.heat) };
  }
  return { breakpoints, ...tintOf(scopeOf(calls ? scopesAt(calls) : scopes.value, path)) };
});

/** The trees that lead to the one on show, and that one. */
const trail = computed((): TreeUse[] => {
  const { shown, top } = focus;
  if (!shown || top === undefined) return [];
  const calls = shown.calls ?? scopeOf(scopes.value, shown.tree)?.calls ?? [];
  const callers = calls
    .slice(1)
    .flatMap((_, depth) => scopesAt(calls.slice(0, depth + 1)).slice(-1));
  return shown.tree === top ? [shown] : [{ tree: top, calls: [] }, ...callers, shown];
});

/** The Root has nothing to explain, but the arrow keys start from it. */
const atRoot = ref(false);
const selection = computed<readonly string[]>({
  get: () => (focus.node ? [focus.node.node] : atRoot.value ? [ROOT_ID] : []),
  set(ids) {
    const node = ids.at(-1);
    atRoot.value = node === ROOT_ID;
    focus.select(node ? { ...focus.shown!, node } : undefined);
  },
});

/** While following, each new task, or the node of each event stepped to, is brought into view. */
function showCurrent() {
  const current = !focus.pinned && latest.agent?.current;
  if (current && current.tree === focus.shown?.tree) view.value?.reveal(current.node);
}
watch([() => !focus.pinned && latest.agent?.current?.node, view], showCurrent, { flush: 'post' });

// A frame later, the tree has measured itself.
const resizes = new ResizeObserver(() => requestAnimationFrame(showCurrent));
const canvas = useTemplateRef('canvas');
onMounted(() => resizes.observe(canvas.value!));
onBeforeUnmount(() => resizes.disconnect());

function open(id: string) {
  const { tree: written, script } = findNode(tree.value!, id)?.params ?? {};
  const calls = focus.shown!.calls && [...focus.shown!.calls, id];
  const uses = calls ? scopesAt(calls) : [];
  const called =
    typeof written === 'string'
      ? normalisePath(written)
      : (uses.find((use) => use.running) ?? uses[0])?.tree;
  if (called) focus.pinned = { tree: called, calls };
  else if (typeof script === 'string') void focus.openInEditor(script);
}

function onMenu({ id, x, y }: MenuRequest) {
  showMenu({ x, y }, commands.menuItems(id ? NODE_MENU : ['debug.openInEditor']));
}

function toggleFollowing() {
  focus.pinned = focus.pinned ? undefined : focus.shown;
}
</script>

<template>
  <section class="live-tree" aria-label="Live tree">
    <div class="bar">
      <span v-if="latest.agent" class="who truncate">{{ latest.agent.name }}</span>
      <nav class="trail" aria-label="Subtrees">
        <template v-for="(use, depth) in trail" :key="depth">
          <ChevronRight v-if="depth > 0 || latest.agent" :size="13" aria-hidden="true" />
          <button
            class="truncate"
            :class="{ link: use !== trail.at(-1) }"
            :aria-current="use === trail.at(-1)"
            :title="use.tree"
            @click="focus.pinned = { tree: use.tree, calls: use.calls }"
          >
            {{ fileStem(use.tree) }}
          </button>
        </template>
      </nav>
      <span
        v-if="latest.agent === null && latest.status?.watched !== undefined"
        class="muted truncate"
      >
        The watched agent does not exist at this moment.
      </span>
      <template v-if="debug.desk.running">
        <div class="colouring">
          <SelectField v-model="focus.heat" :options="HEAT_OPTIONS" label="Colour by" />
        </div>
        <IconButton
          :icon="LocateFixed"
          label="Follow the running task"
          :aria-pressed="!focus.pinned"
          @click="toggleFollowing"
        />
      </template>
    </div>
    <div ref="canvas" class="canvas">
      <TreeView
        v-if="tree && focus.shown"
        ref="view"
        :key="focus.shown.tree"
        v-model:selection="selection"
        v-model:minimap="minimap"
        :tree="tree"
        :guides="debug.guides"
        :overlays="overlays"
        label="Agent’s tree"
        @open="open"
        @menu="onMenu"
      />
      <EmptyState v-else-if="!debug.desk.running" :icon="Network" title="Nothing to play yet">
        Open a tree or a scene in the editor, or open a saved run from the File menu.
      </EmptyState>
    </div>
  </section>
</template>

<style scoped>
.live-tree {
  display: flex;
  flex-direction: column;
}
.bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 4px;
  height: var(--header-height);
  padding: 0 6px 0 12px;
  border-bottom: 1px solid var(--border);
  font-size: var(--text-small);
}
.who {
  font-weight: 600;
}
.trail {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 4px;
  min-width: 0;
}
.trail button {
  height: 24px;
}
.trail .lucide {
  color: var(--text-faint);
}
.colouring {
  flex: none;
  width: 138px;
}
.canvas {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  contain: strict;
}
</style>
