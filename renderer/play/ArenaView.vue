<script setup lang="ts">
import { computed, onMounted, useTemplateRef, watch } from 'vue';
import { ROW } from '../../runtime/arena/frame';
import type { SceneDocument } from '../../runtime/arena/scene';
import type { PlayReports } from '../../runtime/debug/play/messages';
import type { Point } from '../../runtime/document/tree';
import ArenaCanvas, { type Drag } from '../arena-view/ArenaCanvas.vue';
import { toScreen, toWorld, type Camera } from '../arena-view/drawing/camera';
import { candidatesIn } from '../arena-view/drawing/candidates';
import { CROWD, drawArena } from '../arena-view/drawing/draw-arena';
import type { Palette } from '../arena-view/drawing/palette';
import { entityAt, positionAt, rowOf, rowsInView } from '../arena-view/drawing/rows';
import { request } from '../shell/host';
import { showMenu } from '../ui/menu';
import { arenaMenu, rounded } from './arena-menu';
import { steering } from './steering';
import { usePlay } from './store';

export type ArenaOverlays = Readonly<
  Record<'tasks' | 'sight' | 'paths' | 'targets' | 'candidates', boolean>
>;

const props = defineProps<{
  scene: SceneDocument;
  picture: PlayReports['picture'];
  overlays: ArenaOverlays;
}>();
const following = defineModel<boolean>('following', { required: true });

const play = usePlay();
const canvas = useTemplateRef('canvas');
const frame = computed(() => props.picture.frame);
const watched = computed(() => play.latest().status?.watched ?? -1);

/** What the watched agent last chose among, at each node that scores a list. */
const choices = computed(() =>
  (play.latest().agent?.scopes ?? []).flatMap((scope) => scope.candidates.map(([, view]) => view)),
);

const candidates = computed(() =>
  props.overlays.candidates ? candidatesIn(choices.value, frame.value) : [],
);

function positionOf(entity: number): Point | undefined {
  const row = rowOf(frame.value, entity);
  return row < 0 ? undefined : positionAt(frame.value, row);
}

/** Only what can be read is asked for: in a crowd, the worker captions no more than the watched. */
const legible = computed(() => {
  const rows = canvas.value ? rowsInView(frame.value, canvas.value.camera, 1) : [];
  return rows.length > CROWD ? [] : rows.map((row) => frame.value.entities[row + ROW.id]!);
});
watch(
  () => legible.value.join(),
  () => play.send({ type: 'look', entities: legible.value }),
);

function paint(context: CanvasRenderingContext2D, camera: Camera, palette: Palette) {
  const { scene, picture, overlays } = props;
  function label(entity: number) {
    const caption = picture.captions.find((each) => each.entity === entity);
    return caption && { text: caption.name, aside: overlays.tasks ? caption.task : undefined };
  }
  const options = { ...overlays, label, candidates: candidates.value, selected: [watched.value] };
  drawArena(context, camera, palette, { scene, frame: picture.frame }, options);
}

function grab(pixel: Point, camera: Camera): Drag | undefined {
  const entity = entityAt(frame.value, camera, pixel);
  if (entity === undefined) return undefined;
  return {
    move(to) {
      const position = rounded(toWorld(camera, to));
      play.send({ type: 'input', input: { type: 'place', entity, position } });
    },
    end: (moved) => moved || play.send({ type: 'watch', agent: entity }),
  };
}

function onMenu(pixel: Point, camera: Camera, event: MouseEvent) {
  // From the keyboard it is the watched agent's menu.
  const own = event.button === 2 ? undefined : positionOf(watched.value);
  const at = own ? toScreen(camera, own) : pixel;
  const entity = entityAt(frame.value, camera, at);
  const point = { x: event.clientX + at[0] - pixel[0], y: event.clientY + at[1] - pixel[1] };
  showMenu(point, arenaMenu(frame.value, toWorld(camera, at), entity));
}

function onDoubleClick(event: MouseEvent) {
  const { camera, pixelOf } = canvas.value!;
  if (entityAt(frame.value, camera, pixelOf(event)) !== undefined) void request('debugger.open');
}

const keys = steering((direction) => {
  const entity = frame.value.player;
  if (entity >= 0) play.send({ type: 'input', input: { type: 'steer', entity, direction } });
});

const descriptions = computed(() =>
  props.picture.captions.map(({ entity, name, task }) => {
    const [x, y] = positionOf(entity)!.map((metres) => metres.toFixed(1));
    return { entity, text: `${name}${task && `: ${task}`}, at ${x}, ${y}` };
  }),
);

// The Play button gives up the focus as it is greyed. One who plays with F5 keeps theirs.
onMounted(() => {
  if (document.activeElement?.matches('body, :disabled')) canvas.value?.focus();
});

defineExpose({ fit: () => canvas.value?.fit() });
</script>

<template>
  <div class="arena-view">
    <ArenaCanvas
      ref="canvas"
      label="Arena floor. The arrow keys steer the Player."
      :size="scene.size"
      :paint="paint"
      :grab="grab"
      :follow="following ? positionOf(watched) : undefined"
      @menu="onMenu"
      @pan="following = false"
      @dblclick="onDoubleClick"
      v-on="keys"
    />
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
  position: relative;
  flex: 1;
  contain: strict;
}
</style>
