<script setup lang="ts">
import { CircleAlert, Play, TriangleAlert } from '@lucide/vue';
import { computed, nextTick, onBeforeUnmount, onMounted, shallowRef } from 'vue';
import { useTemplateRef, watch } from 'vue';
import type { Problem } from '../../runtime/document/problem';
import { matchesShortcut } from '../shell/commands/shortcuts';
import { isMac } from '../shell/host';
import { motionOf } from '../shell/scrolling/scrolling';
import { MAX_ZOOM, ZOOM_STEP } from '../tree-view/geometry/camera';
import ViewControls from '../tree-view/view/ViewControls.vue';
import EmptyState from '../ui/EmptyState.vue';
import NodeIcon from '../ui/NodeIcon.vue';
import './diagram.css';
import { drawingsOf, fittest, type Arrow, type Box } from './layout';
import { titleOf, wayWords, type Activity, type Choice, type Machine } from './machine';
import { neighbour } from './routes';
import { useLinking } from './use-linking';

/** A machine's states and transitions. The arrow keys move the choice, and the focus with it. */
const props = defineProps<{
  machine: Machine;
  activity: Activity;
  /** Lets a drag from one state to another ask for a transition. */
  editable?: boolean;
  problemOf?: (choice: Choice) => Problem | undefined;
}>();
const choice = defineModel<Choice | undefined>('choice', { required: true });
const emit = defineEmits<{
  link: [from: string, to: string];
  open: [choice: Choice];
  menu: [choice: Choice, event: MouseEvent];
}>();

/** A machine that would have to be smaller than this opens with scroll bars instead. */
const LEAST_SCALE = 0.72;
const MIN_ZOOM = 0.25;
/** The zoom buttons may cover this much of the bottom, beyond the drawing's own margin. */
const CONTROLS_HEIGHT = 24;
// prettier-ignore
const DIRECTIONS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
};

const root = useTemplateRef('root');
const sheet = useTemplateRef('sheet');
const room = shallowRef({ width: 0, height: 0 });
const measure = () =>
  (room.value = { width: root.value!.offsetWidth, height: root.value!.offsetHeight });
const resizes = new ResizeObserver(measure);
onMounted(() => {
  measure();
  resizes.observe(root.value!);
});
onBeforeUnmount(() => resizes.disconnect());

// By way of text, so that an edit elsewhere in the tree lays nothing out.
const shape = computed(() => JSON.stringify(props.machine));
const drawings = computed(() => drawingsOf(JSON.parse(shape.value) as Machine));
const fit = computed(() =>
  fittest(drawings.value, room.value.width - 1, room.value.height - CONTROLS_HEIGHT),
);
const drawing = computed(() => fit.value?.drawing);
/** Until the user zooms, the diagram follows the room that it has. */
const zoom = shallowRef<number | 'fit'>();
const scale = computed(() => {
  const fitting = fit.value?.scale ?? 1;
  return zoom.value === 'fit' ? fitting : (zoom.value ?? Math.max(LEAST_SCALE, fitting));
});

/** Keeps in place what is under the pointer, or else in the middle, as far as scrolling can. */
async function zoomTo(wanted: number, pointer?: MouseEvent) {
  if (!sheet.value) return;
  const view = root.value!.getBoundingClientRect();
  const x = pointer?.clientX ?? view.left + view.width / 2;
  const y = pointer?.clientY ?? view.top + view.height / 2;
  const [before, old] = [sheet.value.getBoundingClientRect(), scale.value];
  zoom.value = Math.min(MAX_ZOOM, Math.max(Math.min(MIN_ZOOM, old), wanted));
  await nextTick();
  const [after, growth] = [sheet.value.getBoundingClientRect(), scale.value / old];
  root.value!.scrollBy(
    after.left + (x - before.left) * growth - x,
    after.top + (y - before.top) * growth - y,
  );
}

/** The diagram has scroll bars and cannot be dragged, so a plain wheel is left to scroll it. */
function onWheel(event: WheelEvent) {
  const motion = motionOf(event, 'pans');
  if ('pan' in motion) return;
  event.preventDefault();
  void zoomTo(scale.value * motion.zoom, event);
}

/** The same keys as on the canvas. */
function zoomByKey(event: KeyboardEvent): boolean {
  const is = (...all: string[]) => all.some((keys) => matchesShortcut(keys, event, isMac));
  if (is('Mod+=', 'Mod++')) void zoomTo(scale.value * ZOOM_STEP);
  else if (is('Mod+-')) void zoomTo(scale.value / ZOOM_STEP);
  else if (is('Shift+0')) void zoomTo(1);
  else if (is('Shift+1', 'Mod+0')) zoom.value = 'fit';
  else return false;
  return true;
}

const items = computed(() => [
  ...(drawing.value?.cards ?? []).map(({ id, box }) => ({ choice: id as Choice, box })),
  ...(drawing.value?.labels ?? []).map(({ way, box }) => ({ choice: way.index, box })),
]);
/** Tab stops at one item, and the arrow keys lead to the others. */
const stop = computed(() => {
  const isDrawn = items.value.some((it) => it.choice === choice.value);
  return isDrawn ? choice.value : props.machine.states[0]?.id;
});
const hovered = shallowRef<number>();

const { linking, cancel, handlersFor } = useLinking(
  () => drawing.value?.cards ?? [],
  ({ clientX, clientY }) => {
    const { left, top } = sheet.value!.getBoundingClientRect();
    return { x: (clientX - left) / scale.value, y: (clientY - top) / scale.value };
  },
  (from, to) => emit('link', from, to),
);

function toneOf({ ways }: Arrow): string {
  if (ways.includes(choice.value as number)) return 'chosen';
  if (ways.includes(props.activity.taken?.way.index ?? -1)) return 'taken';
  return ways.includes(hovered.value ?? -1) ? 'hovered' : '';
}
/** Highlighted arrows come last, and so lie on top. */
const arrows = computed(() =>
  (drawing.value?.arrows ?? []).toSorted((a, b) => Number(!!toneOf(a)) - Number(!!toneOf(b))),
);

const placed = ({ x, y, width, height }: Box) => {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
};

function attributesOf(item: Choice, box: Box, words: string) {
  const problem = props.problemOf?.(item);
  return {
    style: placed(box),
    class: problem?.severity,
    title: problem ? `${problem.message} ${problem.remedy}` : words,
    tabindex: item === stop.value ? 0 : -1,
    'aria-label': words,
    'aria-pressed': item === choice.value,
    'data-choice': JSON.stringify(item),
    // The click that ends a drag must leave the new transition chosen, so only a key's click counts.
    onClick: ({ detail }: MouseEvent) => detail === 0 && (choice.value = item),
    onPointerdown: () => (choice.value = item),
    onDblclick: () => emit('open', item),
    onContextmenu: (event: MouseEvent) => emit('menu', item, event),
  };
}

function elementOf(item: Choice | undefined) {
  const all = [...root.value!.querySelectorAll<HTMLElement>('[data-choice]')];
  return all.find(({ dataset }) => dataset.choice === JSON.stringify(item));
}

async function focus() {
  await nextTick();
  if (root.value) (elementOf(stop.value) ?? root.value).focus();
}

function onKey(event: KeyboardEvent) {
  const written = (event.target as HTMLElement).dataset.choice;
  const here = items.value.find((it) => JSON.stringify(it.choice) === written);
  const direction = DIRECTIONS[event.key];
  if (zoomByKey(event)) return event.preventDefault();
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === 'Escape' && linking.value) cancel();
  else if (event.key === 'Enter' && here) emit('open', (choice.value = here.choice));
  else if (direction) {
    // The first arrow takes up what has the focus.
    const isChosen = here && here.choice === choice.value;
    choice.value = isChosen
      ? (neighbour(items.value, here.box, direction) ?? here).choice
      : stop.value;
    void focus();
  } else return;
  event.preventDefault();
}

// An undo may take away the label that has the focus.
watch(drawing, async () => {
  const hadFocus = root.value?.contains(document.activeElement);
  await nextTick();
  if (hadFocus && document.activeElement === document.body) void focus();
});
watch(
  () => props.activity.current,
  (id) => choice.value === undefined && id && elementOf(id)?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);

defineExpose({ focus });
</script>

<template>
  <div class="diagram-frame">
    <div
      ref="root"
      class="state-diagram"
      :class="{ editable, linking }"
      role="group"
      aria-label="States and transitions"
      tabindex="-1"
      @keydown="onKey"
      @wheel="onWheel"
      @pointerdown="($event.target as Element).closest('button, .arrow') || (choice = undefined)"
    >
      <div
        v-if="drawing"
        ref="sheet"
        class="sheet"
        :class="drawing.flow"
        :style="{ width: `${drawing.width}px`, height: `${drawing.height}px`, zoom: scale }"
      >
        <svg class="lines" aria-hidden="true">
          <g
            v-for="arrow in arrows"
            :key="arrow.ways[0]"
            class="arrow"
            :class="toneOf(arrow)"
            @click="((choice = arrow.ways[0]), focus())"
          >
            <path class="reach" :d="arrow.line" />
            <path class="stroke" :d="arrow.line" />
            <path class="head" :d="arrow.head" />
          </g>
        </svg>
        <button
          v-for="card in drawing.cards"
          :key="card.id"
          type="button"
          class="state"
          :class="{
            any: !card.state,
            first: card.state?.isFirst,
            off: card.state?.isDisabled,
            aimed: linking?.to?.id === card.id,
          }"
          :aria-current="card.id === activity.current || undefined"
          :aria-description="card.state?.isFirst ? 'The machine starts here.' : undefined"
          v-bind="attributesOf(card.id, card.box, titleOf(machine, card.id))"
          v-on="editable ? handlersFor(card) : {}"
        >
          <template v-if="card.state">
            <NodeIcon :icon="card.state.icon" :kind="card.state.kind" :size="14" />
            <span class="name truncate">{{ card.state.title }}</span>
            <span class="detail truncate">{{ card.state.detail }}</span>
            <span v-if="card.id === activity.current" class="mark now"><Play :size="9" /></span>
            <span v-else-if="problemOf?.(card.id)" class="mark">
              <component
                :is="problemOf(card.id)!.severity === 'error' ? CircleAlert : TriangleAlert"
                :size="12"
              />
            </span>
          </template>
          <template v-else>Any state</template>
          <span v-if="editable" class="handle" />
        </button>
        <button
          v-for="{ way, lines, box } in drawing.labels"
          :key="way.index"
          type="button"
          class="way"
          :class="{ loop: way.from === way.to }"
          :aria-current="way.index === activity.taken?.way.index || undefined"
          v-bind="attributesOf(way.index, box, `${way.index + 1}. ${wayWords(machine, way)}`)"
          @pointerenter="hovered = way.index"
          @pointerleave="hovered = undefined"
        >
          <span class="number">{{ way.index + 1 }}</span>
          <span class="words">{{ lines.join('\n') }}</span>
        </button>
        <svg v-if="linking" class="lines draft" aria-hidden="true">
          <line
            :x1="linking.from.box.x + linking.from.box.width / 2"
            :y1="linking.from.box.y + linking.from.box.height"
            :x2="linking.at.x"
            :y2="linking.at.y"
          />
          <circle :cx="linking.at.x" :cy="linking.at.y" r="4" />
        </svg>
      </div>
      <EmptyState v-else title="This machine has no states">
        In the tree, link nodes under it: each is a state.
      </EmptyState>
    </div>
    <ViewControls v-if="drawing" :zoom="scale" @zoom="zoomTo" @fit="zoom = 'fit'" />
  </div>
</template>
