<script setup lang="ts">
import { computed, onBeforeUnmount, onMounted, shallowRef, useTemplateRef, watch } from 'vue';
import { ROW } from '../../runtime/arena/frame';
import type { SceneDocument } from '../../runtime/arena/scene';
import type { PlayReports } from '../../runtime/debug/play/messages';
import type { Point } from '../../runtime/document/tree';
import ArenaCanvas, { type Drag } from '../arena-view/ArenaCanvas.vue';
import { spareRoom, toScreen, toWorld, type Camera } from '../arena-view/drawing/camera';
import { candidatesIn } from '../arena-view/drawing/candidates';
import { CROWD, drawArena } from '../arena-view/drawing/draw-arena';
import type { Palette } from '../arena-view/drawing/palette';
import { gaugesOf } from '../arena-view/drawing/pins';
import { entityAt, positionAt, rowOf, rowsInView } from '../arena-view/drawing/rows';
import type { RunAccess } from '../debug-client/run-access';
import { request } from '../shell/host';
import { showMenu } from '../ui/menu';
import { arenaMenu, rounded } from './arena-menu';
import { steering } from './steering';

export type ArenaOverlays = Readonly<
  Record<'tasks' | 'sight' | 'paths' | 'targets' | 'candidates' | 'closeUp', boolean>
>;

const props = defineProps<{
  run: RunAccess;
  scene: SceneDocument;
  picture: PlayReports['picture'];
  overlays: ArenaOverlays;
}>();
const following = defineModel<boolean>('following', { required: true });

const { latest } = props.run;
const canvas = useTemplateRef('canvas');
const closeUp = useTemplateRef('closeUp');
const root = useTemplateRef('root');
const frame = computed(() => props.picture.frame);
const watched = computed(() => latest.status?.watched ?? -1);

/** What the watched agent last chose among, at each node that scores a list. */
const choices = computed(() =>
  (latest.agent?.scopes ?? []).flatMap((scope) => scope.candidates.map(([, view]) => view)),
);

const candidates = computed(() =>
  props.overlays.candidates ? candidatesIn(choices.value, frame.value) : [],
);

function positionOf(entity: number): Point | undefined {
  const row = rowOf(frame.value, entity);
  return row < 0 ? undefined : positionAt(frame.value, row);
}

const room = shallowRef<ReturnType<typeof spareRoom>>();
const resizes = new ResizeObserver(([entry]) => {
  const { width, height } = entry!.contentRect;
  room.value = spareRoom(props.scene.size, width, height);
});
onMounted(() => resizes.observe(root.value!));
onBeforeUnmount(() => resizes.disconnect());

/** The room that the whole floor leaves over shows the watched agent from nearer. */
const split = computed(
  () => (props.overlays.closeUp && !following.value && room.value) || undefined,
);
/** Once the agent is gone, the close-up stays where it was. */
const lastSeen = computed<Point>((before) => positionOf(watched.value) ?? before ?? [0, 0]);

/** Only what can be read is asked for: in a crowd, the worker captions no more than the watched. */
const legible = computed(() => {
  const rows = [canvas.value, closeUp.value].flatMap((view) => {
    const inView = view ? rowsInView(frame.value, view.camera, 1) : [];
    return inView.length > CROWD ? [] : inView;
  });
  return [...new Set(rows)].map((row) => frame.value.entities[row + ROW.id]!);
});
watch(
  () => legible.value.join(),
  () => props.run.look(legible.value),
  { immediate: true },
);

function paint(context: CanvasRenderingContext2D, camera: Camera, palette: Palette) {
  const { scene, picture, overlays } = props;
  function label(entity: number) {
    const caption = picture.captions.find((each) => each.entity === entity);
    if (!caption) return undefined;
    const pinned = picture.pinned.flatMap(({ name, look }) => {
      const text = look === 'text' ? caption.pinned.get(name) : undefined;
      return text === undefined ? [] : [{ name, text }];
    });
    return { text: caption.name, aside: overlays.tasks ? caption.task : undefined, pinned };
  }
  const options = {
    ...overlays,
    label,
    gauges: gaugesOf(picture.pinned),
    candidates: candidates.value,
    selected: [watched.value],
  };
  drawArena(context, camera, palette, { scene, frame: picture.frame }, options);
}

function grab(pixel: Point, camera: Camera): Drag | undefined {
  const entity = entityAt(frame.value, camera, pixel);
  if (entity === undefined) return undefined;
  return {
    move(to) {
      const position = rounded(toWorld(camera, to));
      props.run.give({ type: 'place', entity, position });
    },
    end: (moved) => moved || props.run.watch(entity),
  };
}

function onMenu(pixel: Point, camera: Camera, event: MouseEvent) {
  // From the keyboard it is the watched agent's menu.
  const own = event.button === 2 ? undefined : positionOf(watched.value);
  const at = own ? toScreen(camera, own) : pixel;
  const entity = entityAt(frame.value, camera, at);
  const point = { x: event.clientX + at[0] - pixel[0], y: event.clientY + at[1] - pixel[1] };
  showMenu(point, arenaMenu(props.run, frame.value, toWorld(camera, at), entity));
}

function onDoubleClick(event: MouseEvent, { camera, pixelOf }: InstanceType<typeof ArenaCanvas>) {
  if (entityAt(frame.value, camera, pixelOf(event)) !== undefined) void request('debugger.open');
}

const keys = steering((direction) => {
  const entity = frame.value.player;
  if (entity >= 0) props.run.give({ type: 'steer', entity, direction });
});

const descriptions = computed(() =>
  props.picture.captions.map(({ entity, name, task, pinned }) => {
    const [x, y] = positionOf(entity)!.map((metres) => metres.toFixed(1));
    const keys = [...pinned].map(([key, text]) => `, ${key} ${text}`).join('');
    return { entity, text: `${name}${task && `: ${task}`}${keys}, at ${x}, ${y}` };
  }),
);

// The Play button gives up the focus as it is greyed. One who plays with F5 keeps theirs.
onMounted(() => {
  if (document.activeElement?.matches('body, :disabled')) canvas.value?.focus();
});

defineExpose({ fit: () => canvas.value?.fit() });
</script>

<template>
  <div ref="root" class="arena-view" :class="split?.side">
    <div class="part" :style="split && { flex: `0 0 ${split.floor}px` }">
      <ArenaCanvas
        ref="canvas"
        label="Arena floor. The arrow keys steer the Player."
        :size="scene.size"
        :paint="paint"
        :grab="grab"
        :follow="following ? positionOf(watched) : undefined"
        @menu="onMenu"
        @pan="following = false"
        @dblclick="onDoubleClick($event, canvas!)"
        v-on="keys"
      />
    </div>
    <!-- It only repeats a part of the floor, which keeps the focus and the keys. -->
    <div v-if="split" class="part close-up" aria-hidden="true" @mousedown.prevent="canvas?.focus()">
      <ArenaCanvas
        ref="closeUp"
        label="Close-up"
        tabindex="-1"
        :size="scene.size"
        :paint="paint"
        :grab="grab"
        :follow="lastSeen"
        :scale="split.closeScale"
        @menu="onMenu"
        @dblclick="onDoubleClick($event, closeUp!)"
      />
      <span class="caption">Close-up</span>
    </div>
    <ul class="visually-hidden" aria-label="Entities in view">
      <li v-for="{ entity, text } in descriptions" :key="entity">{{ text }}</li>
    </ul>
    <ul v-if="candidates.length > 0" class="visually-hidden" aria-label="Candidates">
      <li v-for="({ at, score, best }, index) in candidates" :key="index">
        {{ at[0].toFixed(1) }}, {{ at[1].toFixed(1) }} {{ best ? 'won with' : 'scored' }}
        {{ score.toFixed(2) }}
      </li>
    </ul>
  </div>
</template>

<style scoped>
.arena-view {
  display: flex;
  flex: 1;
  contain: strict;
}
.below {
  flex-direction: column;
}
.part {
  position: relative;
  flex: 1;
}
.below .close-up {
  border-top: 1px solid var(--border);
}
.right .close-up {
  border-left: 1px solid var(--border);
}
.caption {
  position: absolute;
  top: 6px;
  left: 8px;
  padding: 1px 6px;
  border-radius: 4px;
  background: var(--bg-canvas);
  color: var(--text-muted);
  font-size: var(--text-tiny);
  pointer-events: none;
}
</style>
