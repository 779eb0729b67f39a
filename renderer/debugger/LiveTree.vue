<script setup lang="ts">
import { ChevronRight, Network } from '@lucide/vue';
import { computed, nextTick, onBeforeUnmount, onMounted, ref, useTemplateRef, watch } from 'vue';
import type { NodeRef } from '../../runtime/debug/protocol';
import { fileStem, normalisePath } from '../../runtime/document/paths';
import { ROOT_ID } from '../../runtime/document/tree';
import { findNode } from '../../runtime/project/edit/places';
import type { Vector } from '../../runtime/project/layout/cards';
import { markedIn } from '../debug-client/breakpoints';
import { scopeOf, tintOf } from '../debug-client/tint';
import { useWatched } from '../debug-client/watched';
import { useCommands } from '../shell/commands';
import { remembered } from '../shell/remembered';
import TreeOutline from '../tree-view/outline/TreeOutline.vue';
import { isLarge } from '../tree-view/outline/uses';
import type { Overlays } from '../tree-view/overlays';
import TreeBar from '../tree-view/TreeBar.vue';
import { useViewChoice } from '../tree-view/view-choice';
import TreeView from '../tree-view/TreeView.vue';
import EmptyState from '../ui/EmptyState.vue';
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
const outline = useTemplateRef('outline');
const pane = useTemplateRef('pane');
/** Off to begin with: in this short view it would often lie over the running card. */
const minimap = remembered('debugger.minimap', false);

const tree = computed(() => focus.shown && debug.trees[focus.shown.tree]);
const scopes = computed(() => latest.agent?.scopes ?? []);
const scopesAt = (calls: readonly string[]) =>
  scopes.value.filter((scope) => scope.calls.join('\n') === calls.join('\n'));

function overlaysOf(path: string, calls?: readonly string[]): Overlays {
  const breakpoints = markedIn(debug.breakpoints, path);
  if (focus.heat !== 'off' && latest.insights) {
    return { breakpoints, ...heatOf(latest.insights.profile, path, focus.heat) };
  }
  return { breakpoints, ...tintOf(scopeOf(calls ? scopesAt(calls) : scopes.value, path)) };
}
const overlays = computed(() => overlaysOf(focus.shown!.tree, focus.shown!.calls));

const treeAt = (path: string) => (Object.hasOwn(debug.trees, path) ? debug.trees[path] : undefined);
const kind = useViewChoice(pane, () => isLarge({ guides: debug.guides, treeAt }, focus.top ?? ''));
watch(kind, async () => {
  const hadFocus = canvas.value!.contains(document.activeElement);
  await nextTick();
  if (hadFocus) (view.value ?? outline.value)?.focus();
});
onBeforeUnmount(
  commands.add([
    {
      id: 'debug.outline',
      title: 'Outline',
      shortcut: 'O',
      menu: ['View', 1],
      checked: () => kind.value === 'outline',
      run: () => (kind.value = kind.value === 'outline' ? 'canvas' : 'outline'),
    },
  ]),
);

/** The calls that lead to the tree on show. Nothing for a tree that the agent has not been in. */
const callsToShown = computed(() => {
  const { tree: path = '', calls } = focus.shown ?? {};
  return calls ?? (path === focus.top ? [] : scopeOf(scopes.value, path)?.calls);
});
/** The outline starts at the agent's own tree, from which it can open any other that it has been in. */
const outlined = computed(() => {
  const path = callsToShown.value && treeAt(focus.top ?? '') ? focus.top : focus.shown?.tree;
  return path === undefined ? undefined : { path, tree: treeAt(path)! };
});
const watched = useWatched(debug.latest, () => outlined.value?.path);
const selectedRows = computed<readonly NodeRef[]>({
  get: () => (focus.node ? [{ ...focus.node, calls: callsToShown.value ?? [] }] : []),
  set(nodes) {
    const node = nodes.at(-1);
    focus.select(node && outlined.value?.path !== focus.top ? { ...node, calls: undefined } : node);
  },
});
const following = computed({
  get: () => !focus.pinned,
  set: (on) => (focus.pinned = on ? undefined : (focus.pinned ?? focus.shown)),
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

function onMenu({ x, y }: Vector, isOnNode: boolean) {
  showMenu({ x, y }, commands.menuItems(isOnNode ? NODE_MENU : ['debug.openInEditor']));
}
</script>

<template>
  <section class="live-tree" aria-label="Live tree" ref="pane">
    <TreeBar
      v-model:view="kind"
      v-model:following="following"
      :agent="latest.agent ?? undefined"
      :can-follow="debug.desk.running"
      @go="focus.select"
    >
      <template v-if="latest.agent === null && latest.status?.watched !== undefined">
        {{
          debug.desk.game && debug.names.has(latest.status.watched)
            ? 'Nothing was recorded of this agent at this moment.'
            : 'The watched agent does not exist at this moment.'
        }}
      </template>
      <template v-else>{{ fileStem(focus.shown?.tree ?? '') }}</template>
      <template v-if="debug.desk.running" #tools>
        <div class="colouring">
          <SelectField v-model="focus.heat" :options="HEAT_OPTIONS" label="Colour by" />
        </div>
      </template>
    </TreeBar>
    <div ref="canvas" class="canvas">
      <nav v-if="kind === 'canvas' && trail.length > 1" class="trail" aria-label="Subtrees">
        <template v-for="(use, depth) in trail" :key="depth">
          <ChevronRight v-if="depth > 0" :size="13" aria-hidden="true" />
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
      <TreeOutline
        v-if="kind === 'outline' && outlined"
        ref="outline"
        :key="outlined.path"
        v-bind="outlined"
        v-model:selection="selectedRows"
        v-model:following="following"
        :tree-at="treeAt"
        :guides="debug.guides"
        :overlays-of="overlaysOf"
        :watched="watched"
        label="Agent’s tree"
        @open="commands.run('debug.openInEditor')"
        @menu="(point, node) => onMenu(point, !!node)"
        @break="commands.run('debug.break.enter')"
      />
      <TreeView
        v-else-if="tree && focus.shown"
        ref="view"
        :key="focus.shown.tree"
        v-model:selection="selection"
        v-model:minimap="minimap"
        :tree="tree"
        :guides="debug.guides"
        :overlays="overlays"
        label="Agent’s tree"
        @open="open"
        @menu="onMenu($event, !!$event.id)"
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
.trail {
  position: absolute;
  top: 8px;
  left: 8px;
  z-index: 1;
  display: flex;
  align-items: center;
  gap: 4px;
  max-width: calc(100% - 16px);
  padding: 0 8px;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--bg-panel);
  font-size: var(--text-small);
}
.trail button {
  height: 24px;
}
.trail .lucide {
  color: var(--text-faint);
}
.colouring {
  flex: none;
  width: 112px;
  margin-right: 2px;
}
.canvas {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  contain: strict;
}
</style>
