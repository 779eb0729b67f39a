<script setup lang="ts">
import { computed, nextTick, useId, useTemplateRef, watch } from 'vue';
import type { NodeRef } from '../../../runtime/debug/protocol';
import { branchesOf, nodesOf, type TreeDocument } from '../../../runtime/document/tree';
import type { Guides } from '../../../runtime/nodes/guide';
import { findNode } from '../../../runtime/project/edit/places';
import type { Vector } from '../../../runtime/project/layout/cards';
import { cardFor, sceneOf } from '../../../runtime/project/layout/scene';
import { isMenuClick } from '../../shell/host';
import VirtualList from '../../ui/VirtualList.vue';
import { reachOf, zoneOf } from '../geometry/reach';
import { worstOf, type Overlays } from '../overlays';
import ReachLegend from '../view/ReachLegend.vue';
import '../view/view.css';
import type { PlanDrop } from './drops';
import { firstRowFor } from './following';
import { effectOf, rangeOf } from './keys';
import './outline.css';
import OutlineRow from './OutlineRow.vue';
import { remarkOn } from './remarks';
import { GUTTER, INDENT, keyOf, keyOfRef, refOf, ROW_HEIGHT, rowsOf } from './rows';
import type { Row, Use } from './rows';
import { useAiming } from './use-aiming';
import { useLines } from './use-lines';
import { useLive, type Watched } from './use-live';
import { useOverlays } from './use-overlays';
import { useRowDrag } from './use-row-drag';
import { useUnfolding } from './use-unfolding';
import { useViewport } from './use-viewport';
import { calledBy, keysDownTo, sameRef, type Trees } from './uses';

/**
 * A tree as rows, with the trees that it calls opened in place. It needs no store, and is read-only
 * unless its owner gives it `planDrop`. The calls of every `NodeRef` are counted from `path`.
 */
const props = defineProps<{
  path: string;
  tree: TreeDocument;
  treeAt: Trees['treeAt'];
  guides: Guides;
  label: string;
  /** A node's status comes from `watched`, unless these show heat. */
  overlaysOf(path: string): Overlays;
  watched?: Watched;
  planDrop?: PlanDrop;
}>();
const emit = defineEmits<{
  open: [node: NodeRef];
  /** At a point of the window. The node is selected by now, and there is none on the background. */
  menu: [at: Vector, node: NodeRef | undefined];
  break: [];
}>();
const selection = defineModel<readonly NodeRef[]>('selection', { required: true });
const folds = defineModel<readonly string[]>('folds', { default: () => [] });
/** Whether it unfolds the active path and keeps it in view. Looking elsewhere turns that off. */
const following = defineModel<boolean>('following', { required: true });

const list = useTemplateRef<{ $el: HTMLElement }>('list');
const scroller = () => list.value!.$el;
const prefix = useId();
const { scrolled, height, width, room, scrollTo } = useViewport(scroller);
const { isAiming, aim } = useAiming();

const { liveIn, runBy, ends } = useLive(() => props.watched);
const top = computed((): Use => ({ tree: props.path, document: props.tree, calls: [] }));
const trees = computed((): Trees => ({ guides: props.guides, treeAt: props.treeAt, runBy }));
const wayTo = (node: NodeRef) => keysDownTo(trees.value, top.value, node);
const current = computed<NodeRef | undefined>((before) =>
  sameRef(before, selection.value.at(-1)) ? before : selection.value.at(-1),
);

const isPlayed = computed(() => !!props.watched?.agent.path.length);
const follows = computed(() => isPlayed.value && following.value && !isAiming.value);
const endWays = computed(() => ends.value.map(wayTo));
const pathKeys = computed(() => {
  if (!isPlayed.value) return undefined;
  const ways = [...endWays.value, ...(current.value ? [wayTo(current.value)] : [])];
  return new Set([props.tree.root?.id ?? '', ...ways.flatMap((way) => way.slice(0, -1))]);
});
/** While no task runs, the rows that lead to the one that ran last. */
const visits = computed(() => {
  const way = props.watched?.agent.tasks.length === 0 ? (endWays.value[0] ?? []) : [];
  return new Map(way.map((key) => [key, key === way.at(-1) ? 'last' : 'passed'] as const));
});
const { isOpen, setOpen } = useUnfolding({
  folds,
  path: () => pathKeys.value,
  time: () => props.watched?.time ?? 0,
  follows: () => follows.value,
});

const rooted = computed(() => !!props.planDrop);
const rows = computed(() =>
  rowsOf({
    top: top.value,
    guides: props.guides,
    rooted: rooted.value,
    calledBy: (node, use) => calledBy(trees.value, node, use),
    isOpen: isOpen.value,
  }),
);
const indexOfKey = (key: string | undefined) => rows.value.findIndex((row) => row.key === key);
const indexOf = (node: NodeRef | undefined) => (node ? indexOfKey(wayTo(node).at(-1)) : -1);
const at = computed(() => indexOf(current.value));
const selected = computed(() => new Set(selection.value.map(keyOfRef)));
const activeElement = computed(() => {
  const offset = yOf(at.value) / ROW_HEIGHT;
  const isMounted = at.value >= 0 && offset > -2 && offset < room.value + 2;
  return isMounted ? `${prefix}-${encodeURIComponent(keyOfRef(current.value!))}` : undefined;
});

const { overlaysIn, hiddenBy } = useOverlays({
  top: () => top.value,
  overlaysOf: (path) => props.overlaysOf(path),
  wayTo,
});

/** What the selected condition can interrupt, in the tree that it is in. */
const reaching = computed(() => {
  const use = selection.value.length === 1 ? rows.value[at.value]?.use : undefined;
  const node = use && findNode(use.document, current.value!.node);
  if (!node || props.guides.get(node.type)?.node.kind !== 'condition') return undefined;
  const scene = sceneOf(use.document, props.guides);
  const reach = reachOf(scene, props.guides, node.id);
  return reach && { use, scene, reach };
});

const liveFor = ({ use }: Row) => (overlaysIn(use).heat ? undefined : liveIn(use));
function remarkFor(row: Row) {
  const live = liveFor(row);
  return live && remarkOn(row, props.guides, live, liveIn(row.called));
}
const pathEnd = computed(() => (isPlayed.value ? indexOfKey(endWays.value[0]?.at(-1)) : -1));
const lines = useLines({
  rows: () => rows.value,
  remarkOn: remarkFor,
  room: () => (isPlayed.value ? { width: width.value, height: height.value } : undefined),
  pathEnd: () => pathEnd.value,
  time: () => props.watched?.time ?? 0,
  holdsStill: () => isAiming.value,
});
/** A row's distance from the top of the view, in pixels. */
const yOf = (index: number) => lines.value.topOf(index) - scrolled.value;

function propsOf(row: Row) {
  const [overlays, live] = [overlaysIn(row.use), liveFor(row)];
  const { use, scene, reach } = reaching.value ?? {};
  const card = use === row.use ? cardFor(scene!, row.id) : undefined;
  let level = 1;
  for (let above = row.parent; above; above = above.parent) level++;
  return {
    row,
    level,
    overlays,
    live,
    remark: remarkFor(row),
    zone: card && zoneOf(reach, card),
    hides: worstOf(hiddenBy(row)),
    visit: live && visits.value.get(row.key),
  };
}

/** Unfolds what hides a node, and brings its row into view. */
async function reveal(node: NodeRef) {
  if (indexOf(node) < 0) setOpen(wayTo(node).slice(0, -1), true);
  await nextTick();
  const index = indexOf(node);
  const y = lines.value.topOf(index);
  if (y < 0 || !list.value || height.value === 0) return;
  const [least, most] = [lines.value.topOf(index + 1) - height.value, y];
  const isFar = scrolled.value < least - 2 * ROW_HEIGHT || scrolled.value > most + 2 * ROW_HEIGHT;
  scrollTo(isFar ? y - height.value / 2 : Math.max(least, Math.min(most, scrolled.value)));
}
const revealCurrent = () => current.value && !follows.value && void reveal(current.value);
// The selected row is also kept in view when an edit moves it, and once a hidden tab has a size.
watch([current, () => at.value >= 0 && props.tree, () => height.value > 0], revealCurrent, {
  flush: 'post',
});

const lastOnPath = computed(() => (follows.value ? pathEnd.value : -1));
watch(
  [lastOnPath, room],
  ([last]) => {
    const first = Math.round(scrolled.value / ROW_HEIGHT);
    if (last >= 0) scrollTo(firstRowFor(last, first, room.value) * ROW_HEIGHT);
  },
  { flush: 'post' },
);

function stopFollowing() {
  if (isPlayed.value) following.value = false;
}

function select(nodes: readonly NodeRef[]) {
  selection.value = nodes;
  if (nodes.length > 0) stopFollowing();
}

/** A selection that would be hidden goes to the row that hides it. */
function fold(keys: readonly string[], folded: boolean) {
  const shut = new Set(folded ? keys : []);
  const hiders = selection.value.map((node) =>
    wayTo(node)
      .slice(0, -1)
      .find((it) => shut.has(it)),
  );
  const heirs = rows.value.filter((row) => hiders.includes(row.key));
  stopFollowing();
  if (heirs.length > 0) selection.value = heirs.map((row) => refOf(row, row.id));
  setOpen(keys, !folded);
}

/** Folding leaves the top node open, and unfolding leaves subtree calls as they are. */
function foldAll(folded: boolean) {
  const branches = [...nodesOf(branchesOf(props.tree))].filter((it) => it.children?.length);
  const shown = rows.value.filter((row) => row.open !== undefined && (folded || !row.called));
  const keys = [...branches.map(({ id }) => id), ...shown.map(({ key }) => key)];
  fold(folded ? keys.filter((key) => key !== props.tree.root?.id) : keys, folded);
}

function pointOf(index: number): Vector {
  const { left, top: y } = scroller().getBoundingClientRect();
  const row = rows.value[index];
  return row
    ? { x: left + indentOf(row) + 34, y: y + yOf(index + 1) }
    : { x: left + 40, y: y + 40 };
}
const indentOf = ({ depth }: { depth: number }) => GUTTER + depth * INDENT;

function onKey(event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const effect = effectOf(event, rows.value, at.value, selection.value, room.value - 1);
  if (effect && 'select' in effect) select(effect.select);
  else if (effect) fold([effect.fold.key], effect.folded);
  else if (event.key === 'Enter' && current.value) emit('open', current.value);
  else if (event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey)) {
    emit('menu', pointOf(at.value), current.value);
  } else if (event.key !== 'Escape' || following.value) return;
  if (event.key === 'Escape') following.value = true;
  event.preventDefault();
  event.stopPropagation();
}

function hitBy(event: MouseEvent) {
  const target = event.target as Element;
  const y = event.clientY - scroller().getBoundingClientRect().top + scroller().scrollTop;
  const index = Math.floor(lines.value.rowAt(y));
  const row = rows.value[index];
  if (!row) return undefined;
  const id = target.closest<HTMLElement>('[data-id]')?.dataset.id ?? row.id;
  const { slot } = row.face.parts.find((part) => part.id === id) ?? row.face.body;
  const control = ['button.twisty', '.gutter'].find((it) => target.closest(it));
  return { row, index, slot, control, node: refOf(row, id) };
}

const drag = useRowDrag({
  scroller,
  rows: () => rows.value,
  lines: () => lines.value,
  plan: () => props.planDrop,
});
const { cue } = drag;
// A drag holds ids of the tree that it began in.
watch(() => props.tree, drag.cancel);

async function onPress(event: PointerEvent) {
  if (event.target === scroller() && event.offsetX >= scroller().clientWidth)
    return stopFollowing();
  scroller().focus({ preventScroll: true });
  const hit = hitBy(event);
  if (!hit) return select([]);
  const { row, index, slot, control, node } = hit;
  const isSelected = selected.value.has(keyOfRef(node));
  const sameTree = selection.value.filter(
    (it) => keyOf(it.calls ?? [], '') === keyOf(row.use.calls, ''),
  );
  if (event.button !== 0 || isMenuClick(event))
    return isSelected ? stopFollowing() : select([node]);
  if (control === 'button.twisty') return fold([row.key], row.open!);
  if (event.shiftKey && sameTree[0])
    return select(rangeOf(rows.value, indexOf(sameTree[0]), index));
  if (event.ctrlKey || event.metaKey) {
    return select(isSelected ? sameTree.filter((it) => !sameRef(it, node)) : [...sameTree, node]);
  }
  if (!isSelected || control) select([node]);
  else stopFollowing();
  if (control) return nextTick(() => emit('break'));
  const ids = isSelected && slot === 'body' ? sameTree.map((it) => it.node) : [node.node];
  const isMovable = row.node && row.use.calls.length === 0;
  drag.press(
    event,
    slot,
    () => (isMovable ? ids : []),
    () => select([node]),
  );
}

function onDoubleClick(event: MouseEvent) {
  const hit = hitBy(event);
  if (hit && !hit.control) emit('open', hit.node);
}

const heldIsPart = computed(() => rows.value[at.value]?.id !== current.value?.node);

defineExpose({
  reveal,
  fold,
  foldAll,
  focus: () => scroller().focus({ preventScroll: true }),
  /** The selected rows. */
  selectedRows: () => rows.value.filter((row) => selected.value.has(row.key)),
  rows: () => rows.value,
  /** Under the selected row, in the window. */
  point: () => pointOf(at.value),
  /** Where the name of a node is drawn within the outline, or with none that of the selected row. */
  nameAt(node = current.value) {
    const index = Math.max(0, indexOf(node));
    return { x: indentOf(rows.value[index]!) + 30, y: yOf(index) };
  },
});
</script>

<template>
  <div class="tree-view outline">
    <VirtualList
      ref="list"
      v-slot="{ item, index }"
      :items="rows"
      :row-height="ROW_HEIGHT"
      :top-of="lines.topOf"
      role="tree"
      tabindex="0"
      :aria-multiselectable="rooted"
      :aria-label="label"
      :aria-activedescendant="activeElement"
      @scroll.passive="scrolled = scroller().scrollTop"
      @wheel.passive="stopFollowing"
      @pointermove="aim"
      @pointerleave="isAiming = false"
      @pointerdown="onPress"
      @mousedown="$event.target === scroller() || $event.preventDefault()"
      @dblclick="onDoubleClick"
      @contextmenu.prevent="emit('menu', { x: $event.clientX, y: $event.clientY }, current)"
      @keydown="onKey"
    >
      <OutlineRow
        v-bind="propsOf(item)"
        :tall="lines.isTall(index)"
        :selected="selected"
        :prefix="prefix"
      />
    </VirtualList>
    <template v-if="cue?.spot && cue.plan">
      <div
        class="drop-mark"
        :class="{ into: cue.spot.place.kind === 'into' || heldIsPart, refuses: !cue.plan.drop }"
        :style="{
          left: `${indentOf(cue.spot)}px`,
          top: `${yOf(cue.spot.index)}px`,
        }"
      />
      <div
        class="drop-hint floating"
        :class="{ refuses: !cue.plan.drop }"
        role="status"
        :style="{
          left: `max(0px, min(${cue.at.x + 14}px, 100% - 270px))`,
          top: `min(${cue.at.y - scrolled + 18}px, 100% - 48px)`,
        }"
      >
        {{ cue.plan.text }}
      </div>
    </template>
    <slot />
    <ReachLegend v-if="reaching && !cue" class="legend" :reach="reaching.reach" />
  </div>
</template>
