<script setup lang="ts">
import { computed, nextTick, onBeforeUnmount, provide, useId, useTemplateRef, watch } from 'vue';
import type { TreeDocument } from '../../runtime/document/tree';
import type { Guides } from '../../runtime/nodes/guide';
import {
  boundsOf,
  boxBetween,
  boxOf,
  grown,
  childCards,
  indexesAbove,
  type Card,
  type Vector,
} from '../../runtime/project/layout/cards';
import { CARD_WIDTH, GRID } from '../../runtime/project/layout/metrics';
import { cardFor, cardsIn, shownCardFor } from '../../runtime/project/layout/scene';
import { toScreen, type Camera } from './geometry/camera';
import { hasInput, hasOutput } from './geometry/hit';
import { reachOf, zoneOf } from './geometry/reach';
import type { Overlays } from './overlays';
import { VIEW_CONTEXT } from './view/context';
import { CORNERS } from './view/corner';
import type { Cues, MenuRequest } from './view/cues';
import FlowLayer from './view/FlowLayer.vue';
import { selectionAfter } from './view/keys';
import LinkLayer from './view/LinkLayer.vue';
import MiniMap from './view/MiniMap.vue';
import { farTitleSize, shortTitle } from './view/names';
import OverviewLayer from './view/OverviewLayer.vue';
import OverviewNames from './view/OverviewNames.vue';
import { tintsOf } from './view/paint';
import ReachLegend from './view/ReachLegend.vue';
import TreeCard from './view/TreeCard.vue';
import { useCamera } from './view/use-camera';
import { useFolds } from './view/use-folds';
import { idOf, usePointer, type Grab } from './view/use-pointer';
import './view/view.css';
import ViewControls from './view/ViewControls.vue';

/**
 * A tree of any size to look at, walk and select in. It needs no store, and is read-only unless its
 * owner gives it `grab`. Key it by the tree's path, since it opens its camera once.
 */
const props = withDefaults(
  defineProps<{
    tree: TreeDocument;
    guides: Guides;
    label: string;
    overlays?: Overlays;
    /** Where the camera starts, instead of on the whole tree or its top levels. */
    firstCamera?: Camera;
    grab?: Grab;
    cues?: Cues;
    /** An unmoved camera keeps the running task in view, while nothing is selected or pointed at. */
    followsRun?: boolean;
  }>(),
  { overlays: () => ({}) },
);
const emit = defineEmits<{ open: [id: string]; menu: [request: MenuRequest] }>();
const selection = defineModel<readonly string[]>('selection', { default: () => [] });
/** The selected link, by the id of the node at its lower end. */
const link = defineModel<string>('link');
const minimap = defineModel<boolean>('minimap', { default: true });
const folds = defineModel<readonly string[]>('folds', { default: () => [] });
/** What the view folded in order to open legibly. Whoever gives `firstCamera` gives these back too. */
const firstFolds = defineModel<readonly string[]>('firstFolds', { default: () => [] });

/** More cards than this in view, as in a pile of them, are painted as an overview at any zoom. */
const MOST_CARDS = 400;
/** Longer than the wait for the second click of a double-click, which the card must stay for. */
const DOUBLE_CLICK_MS = 500;

const surface = useTemplateRef('surface');
const prefix = useId();

const folding = useFolds(
  props,
  { folds, firstFolds, selection },
  (): boolean => isHeld.value || !!view.chosenCamera.value,
);
const { scene, uncover, hiddenProblem } = folding;
const drawn = computed(() => props.cues?.scene ?? scene.value);
const view = useCamera(surface, scene, {
  remembered: props.firstCamera,
  corner: () => CORNERS[minimap.value ? 'withMinimap' : 'plain'],
  prepare: folding.foldToFit,
});
const { camera, ready, region } = view;

const nearby = computed(() => (view.detailed.value ? cardsIn(drawn.value, region.value) : []));
const overview = computed(() => !view.detailed.value || nearby.value.length > MOST_CARDS);
const cards = computed(() => (overview.value ? [] : nearby.value));
const farSize = computed(() => farTitleSize(camera.value.zoom));

let pointedAt: string | undefined;
const pointer = usePointer(view, {
  scene,
  selection,
  grab: () => props.grab,
  select(ids, linkId) {
    pointedAt = ids.at(-1);
    selection.value = ids;
    link.value = linkId;
  },
  menu(hit, at) {
    const linkId = hit.kind === 'link' ? hit.card.id : undefined;
    emit('menu', { ...toClient(at), id: idOf(hit), link: linkId, at });
  },
});
const { marquee, hoveredLink } = pointer;
// A drag holds positions from the tree that it began in.
watch(
  () => props.tree,
  () => (props.cues || marquee.value) && pointer.cancel(),
);

const selected = computed(() => new Set(pointer.boxed.value ?? selection.value));
const current = computed(() => selection.value.at(-1));
const tints = computed(() => tintsOf(scene.value, props.overlays, selected.value));
const reach = computed(() =>
  selection.value.length === 1 ? reachOf(scene.value, props.guides, current.value!) : undefined,
);
const pointed = () => pointer.pointer.value && view.toWorld(pointer.pointer.value);
const litLinks = computed(() => [link.value, hoveredLink.value, props.cues?.link]);

const elementId = (id: string) => `${prefix}-${encodeURIComponent(id)}`;
const activeElement = computed(() => {
  const card = cardFor(drawn.value, current.value);
  return card && (overview.value || cards.value.includes(card))
    ? elementId(current.value!)
    : undefined;
});

const isHeld = computed(() => selection.value.length > 0 || !!pointer.pointer.value);

/** The card that is folded or unfolded keeps its column, and rises only if its children need the room. */
function fold(ids: readonly string[], folded: boolean) {
  const anchor = ids.length === 1 ? ids[0] : current.value;
  const before = cardFor(scene.value, anchor);
  folding.fold(ids, folded);
  void nextTick(() => {
    const after = cardFor(scene.value, anchor);
    if (before && after && !before.hidden) view.keepStill(after.x - before.x);
    if (folded || ids.length > 1 || !after || after.hidden) return;
    view.raise(boundsOf([after, ...childCards(scene.value.cards, after)]));
  });
}

provide(VIEW_CONTEXT, {
  selected,
  overlays: computed(() => props.overlays),
  elementId,
  fold,
});

/** The boxes around a card, and around it and all the nodes above it. */
function pathTo(card: Card) {
  const { cards } = scene.value;
  const above = [...indexesAbove(cards, [card])].map((index) => cards[index]!);
  const path = boundsOf([card, ...above.filter((each) => each.node)]);
  return { path, end: grown(boxOf(card), 12) };
}

/** Cards have no lasting place until the view has a size and has chosen its first folds. */
let waiting: string | undefined;
watch(ready, () => waiting !== undefined && reveal(waiting), { flush: 'post' });

/** The node that an unmoved camera was last sent to during play. Folds may move it afterwards. */
let followed: string | undefined;
function follow() {
  const card = followed === undefined ? undefined : shownCardFor(scene.value, followed);
  if (card && props.overlays.status?.size) view.attend(pathTo(card));
}
watch(scene, () => props.followsRun || isHeld.value || follow(), { flush: 'post' });

/** Unfolds what hides a node, a row or a note, and brings it into view: `close` enough to read. */
function reveal(id: string, close = true) {
  waiting = ready.value ? undefined : id;
  const card = ready.value && cardFor(scene.value, id);
  if (!card) return;
  const show = () => {
    const isFree = !view.chosenCamera.value && selection.value.length === 0;
    followed = isFree && props.overlays.status?.size ? id : undefined;
    const shown = cardFor(scene.value, id);
    if (followed !== undefined) follow();
    else if (shown) view.show(grown(boxOf(shown), 12), close);
  };
  if (!card.hidden) return show();
  uncover(card);
  // It has its place only once the folds have opened.
  void nextTick(show);
}

let clearing: ReturnType<typeof setTimeout> | undefined;
onBeforeUnmount(() => clearTimeout(clearing));

/** A card that was clicked where the minimap partly covers it comes out from under there. */
function clearOfCorner() {
  const card = cardFor(scene.value, current.value);
  if (card && !props.cues && view.isUnderCorner(boxOf(card))) view.show(boxOf(card), false);
}

watch(
  current,
  (id) => {
    if (id !== undefined) link.value = undefined;
    if (id !== undefined && id !== pointedAt && selection.value.length === 1) reveal(id, false);
    clearTimeout(clearing);
    if (id !== undefined && id === pointedAt) clearing = setTimeout(clearOfCorner, DOUBLE_CLICK_MS);
    pointedAt = undefined;
  },
  { flush: 'post', immediate: true },
);

const runningCard = computed(() => {
  const statuses = props.followsRun ? [...(props.overlays.status ?? [])] : [];
  const id = statuses.find(([, status]) => status === 'running')?.[0];
  return id === undefined ? undefined : shownCardFor(scene.value, id);
});
watch(
  [runningCard, isHeld, view.size],
  ([card, held]) => card && !held && view.attend(pathTo(card)),
  { flush: 'post' },
);
watch(
  () => !props.overlays.status?.size,
  (isOver) => isOver && props.followsRun && !isHeld.value && view.attend(),
);

function toClient(at: Vector): Vector {
  const { left, top } = surface.value!.getBoundingClientRect();
  const { x, y } = toScreen(camera.value, at);
  return { x: left + x, y: top + y };
}

function onKey(event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const id = current.value;
  const next = selectionAfter(scene.value, selection.value, event);
  if (next) {
    selection.value = next;
    if (next.length > 0) reveal(next.at(-1)!, false);
  } else if (event.key === 'Escape' && link.value !== undefined) link.value = undefined;
  else if (event.key === 'Enter' && id) emit('open', id);
  else if (event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey)) {
    const card = cardFor(scene.value, id);
    const at = card ? { x: card.x, y: boxOf(card).bottom } : view.centre();
    emit('menu', { ...toClient(at), id, link: link.value, at });
  } else return;
  event.preventDefault();
  event.stopPropagation();
}

function onPress(event: PointerEvent) {
  clearTimeout(clearing);
  surface.value!.focus({ preventScroll: true });
  pointer.press(event);
}

function onDoubleClick(event: MouseEvent) {
  const hit = pointer.hitBy(event);
  if (hit.kind !== 'part') return;
  if (overview.value) reveal(hit.card.id);
  else if (hit.part.id) emit('open', hit.part.id);
}

const transform = computed(() => {
  const { x, y, zoom, zoomY } = camera.value;
  return `translate(${x} ${y}) scale(${zoom} ${zoomY})`;
});

const grid = computed(() => {
  const { x, y, zoom } = camera.value;
  const step = GRID * zoom * (zoom < 0.7 ? 2 : 1);
  const back = (offset: number) => Math.round(((offset % step) - step) % step);
  return {
    backgroundSize: `${step}px ${step}px`,
    transform: `translate(${back(x)}px, ${back(y)}px)`,
  };
});

defineExpose({
  scene,
  camera,
  chosenCamera: view.chosenCamera,
  size: view.size,
  reveal,
  fold,
  toClient,
  fit: view.fit,
  zoomTo: view.zoomTo,
  show: (at: Vector) => view.show(grown(boxBetween(at, at), CARD_WIDTH / 2)),
  focus: () => surface.value?.focus({ preventScroll: true }),
  /** Where something new goes: under the pointer, or else in the middle of the view. */
  spot: () => (pointer.pointer.value ? view.toWorld(pointer.pointer.value) : view.centre()),
});
</script>

<template>
  <div
    class="tree-view"
    :class="{ far: farSize }"
    :style="{ '--far-size': farSize && `${farSize}px` }"
  >
    <template v-if="ready">
      <OverviewLayer
        v-if="overview"
        :scene="drawn"
        :view="view.view.value"
        :scale="camera"
        :tints="tints"
        :reach="reach"
        :status="overlays.status"
      />
      <template v-else>
        <div class="grid" :style="grid" />
        <svg class="layer" role="group" aria-label="Links">
          <g :transform="transform">
            <LinkLayer
              :scene="drawn"
              :region="region"
              :cards="cards"
              :selected="selected"
              :status="overlays.status"
              :reach="reach"
              :lit-links="litLinks"
              :pointed="pointed"
            />
          </g>
        </svg>
      </template>
    </template>
    <div
      ref="surface"
      class="layer surface"
      :class="{ 'over-link': hoveredLink }"
      role="tree"
      tabindex="0"
      aria-multiselectable="true"
      :aria-label="label"
      :aria-activedescendant="activeElement"
      @pointerdown="onPress"
      @pointermove="pointer.hover"
      @pointerleave="pointer.leave"
      @dblclick="onDoubleClick"
      @contextmenu.prevent
      @wheel.capture.prevent.stop="view.scroll"
      @keydown="onKey"
    >
      <FlowLayer
        v-if="ready"
        v-slot="{ card }"
        :camera="camera"
        @move="view.follow"
        :cards="cards"
        :min-zoom="view.minZoom.value"
      >
        <TreeCard
          :face="card.face"
          :depth="card.depth"
          :order="card.order"
          :dimmed="card.dimmed"
          :stacked="card.stacked"
          :short-title="shortTitle(drawn, card, farSize)"
          :descendants="card.end - card.index - 1"
          :folded="card.folded"
          :hidden-problem="hiddenProblem(card)"
          :input="!!grab && hasInput(card)"
          :output="!!grab && hasOutput(card)"
          :zone="zoneOf(reach, card)"
          :drop="cues?.target?.id === card.id ? cues.target.answer : undefined"
        />
      </FlowLayer>
      <OverviewNames
        v-if="ready && overview"
        :scene="drawn"
        :camera="camera"
        :size="view.size()"
        :current="current"
      />
    </div>
    <svg v-if="marquee || cues" class="layer front" aria-hidden="true">
      <g :transform="transform">
        <rect
          v-if="marquee"
          class="marquee"
          :x="marquee.left"
          :y="marquee.top"
          :width="marquee.right - marquee.left"
          :height="marquee.bottom - marquee.top"
        />
        <path v-if="cues?.line" class="cue" :class="cues.target?.answer" :d="cues.line" />
      </g>
    </svg>
    <slot v-if="ready" :camera="camera" :scene="scene" />
    <ReachLegend v-if="reach" :reach="reach" />
    <ViewControls
      v-if="ready"
      v-model:minimap="minimap"
      :zoom="camera.zoom"
      @zoom="view.zoomTo"
      @fit="view.fit()"
    >
      <MiniMap
        :scene="scene"
        :view="view.view.value"
        :tints="tints"
        :status="overlays.status"
        @go="view.centreOn"
      />
    </ViewControls>
  </div>
</template>
