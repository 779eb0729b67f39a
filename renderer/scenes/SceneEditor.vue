<script setup lang="ts">
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue';
import type { Point } from '../../runtime/document/tree';
import ArenaCanvas, { type Drag } from '../arena-view/ArenaCanvas.vue';
import { toWorld, type Camera } from '../arena-view/drawing/camera';
import type { Palette } from '../arena-view/drawing/palette';
import { useCommands } from '../shell/commands';
import CommandButton from '../shell/commands/CommandButton.vue';
import { letterOf } from '../shell/commands/shortcuts';
import { onReveal } from '../shell/tabs';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import { benchOf, useSceneEditing } from './bench';
import { addAt, canUse, TOOL_NAMES, TOOLS } from './commands';
import { moveParts } from './edits';
import { paintScene, previewOf } from './paint';
import { allParts, idOf, partsOf } from './parts';
import { GRID, gripAt, press, snapped, type Pointer, type Stroke } from './tools';

const props = defineProps<{ path: string; active: boolean }>();

// prettier-ignore
const ARROWS: Partial<Record<string, Point>> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PLACED = ['agent', 'player', 'entity'] as const;

const bench = benchOf(props.path);
const shared = useSceneEditing();
const commands = useCommands();
const surface = useTemplateRef('surface');
const preview = computed(() => previewOf(bench.scene));
const hover = shallowRef<Pointer>();
const panning = ref(false);
let stroke: Stroke | undefined;

const spot = computed(() => hover.value && snapped(hover.value));
const cursor = computed(() => {
  if (panning.value) return 'grab';
  if (bench.tool !== 'select') return 'crosshair';
  return hover.value && !bench.box && gripAt(bench, hover.value) ? 'move' : 'default';
});

watch(
  () => shared.fitRequests,
  () => props.active && surface.value?.fit(),
);
onReveal(props.path, ({ member = [] }) => {
  if (member.length > 0) bench.selected = partsOf(bench.scene, [member.slice(0, 2).join('/')]);
});

function pointerAt(pixel: Point, event: MouseEvent): Pointer {
  const { camera } = surface.value!;
  return {
    spot: toWorld(camera, pixel),
    pixel: 1 / camera.scale,
    shift: event.shiftKey,
    alt: event.altKey,
  };
}

function paint(context: CanvasRenderingContext2D, camera: Camera, palette: Palette) {
  paintScene(
    context,
    camera,
    palette,
    bench,
    preview.value,
    bench.tool === 'select' ? undefined : spot.value,
  );
}

function grab(pixel: Point, _camera: Camera, event: PointerEvent): Drag | undefined {
  if (panning.value) return undefined;
  // A field commits its text on losing the focus, which must come before the stroke begins.
  surface.value!.focus();
  if (!canUse(bench, bench.tool)) bench.tool = 'select';
  stroke = press(bench, pointerAt(pixel, event));
  return {
    move: (now, moving) => stroke?.move(pointerAt(now, moving)),
    end() {
      stroke?.end();
      stroke = undefined;
    },
  };
}

function escape() {
  if (stroke) stroke.cancel();
  else if (bench.tool !== 'select') bench.tool = 'select';
  else bench.selected = [];
  stroke = undefined;
}

function onKey(event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey) return;
  const arrow = ARROWS[event.key];
  const tool = TOOL_NAMES.find((name) => TOOLS[name].key === letterOf(event));
  if (event.key === 'Escape') escape();
  else if (stroke || event.altKey) return;
  else if (event.key === ' ') panning.value = true;
  else if (event.key === 'Enter') bench.tool = 'select';
  else if (tool) void commands.run(`scene.tool.${tool}`);
  else if (arrow) {
    const step = event.shiftKey ? GRID * 4 : GRID;
    const parts = bench.selected;
    const by = [arrow[0] * step, arrow[1] * step] as const;
    bench.edit('Move', (scene) => moveParts(scene, parts, by), `nudge ${parts.map(idOf).join()}`);
  } else return;
  event.preventDefault();
}

function onMenu(pixel: Point, _camera: Camera, event: MouseEvent) {
  const pointer = pointerAt(pixel, event);
  const grip = gripAt(bench, pointer);
  if (grip) {
    const isOther = 'list' in grip && !bench.selected.some((part) => idOf(part) === idOf(grip));
    if (isOther) bench.selected = [grip];
    return showMenu(
      event,
      commands.menuItems(['edit.cut', 'edit.copy', 'edit.duplicate', '-', 'edit.delete']),
    );
  }
  const additions = PLACED.map((preset) => ({
    label: `Add ${TOOLS[preset].title.toLowerCase()} here`,
    icon: TOOLS[preset].icon,
    disabled: !canUse(bench, preset),
    run: () => addAt(bench, preset, snapped(pointer)),
  }));
  showMenu(event, [
    ...additions,
    'separator',
    ...commands.menuItems(['edit.paste', 'edit.selectAll', 'scene.fit']),
  ]);
}

function choose(tool: (typeof TOOL_NAMES)[number]) {
  bench.tool = tool;
  surface.value?.focus();
}
</script>

<template>
  <div class="scene-editor">
    <div class="surface">
      <ArenaCanvas
        ref="surface"
        label="Scene"
        :style="{ cursor }"
        :size="preview.scene.size"
        :paint="paint"
        :grab="grab"
        @pointermove="hover = pointerAt(surface!.pixelOf($event), $event)"
        @pointerleave="hover = undefined"
        @keydown="onKey"
        @keyup.space="panning = false"
        @blur="panning = false"
        @menu="onMenu"
      />
      <p v-if="bench.tool === 'select' && allParts(bench.scene).length === 0" class="advice">
        An empty floor. Pick a tool above to place agents, the Player, walls and routes.
      </p>
    </div>
    <div class="bar">
      <div class="tools" role="toolbar" aria-label="Scene tools">
        <IconButton
          v-for="tool in TOOL_NAMES"
          :key="tool"
          :icon="TOOLS[tool].icon"
          :label="`${TOOLS[tool].title} tool`"
          :shortcut="TOOLS[tool].key"
          :aria-pressed="bench.tool === tool"
          :disabled="!canUse(bench, tool)"
          @click="choose(tool)"
        />
      </div>
      <p class="hint truncate">{{ TOOLS[bench.tool].hint }}</p>
      <span v-if="spot" class="spot mono">{{ spot[0].toFixed(1) }}, {{ spot[1].toFixed(1) }}</span>
      <CommandButton id="scene.fit" />
    </div>
  </div>
</template>

<style scoped>
/* The surface comes first in the document, so that it takes the focus when the tab opens. */
.scene-editor {
  display: flex;
  flex-direction: column-reverse;
  height: 100%;
}
.surface {
  position: relative;
  flex: 1;
}
.bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 10px;
  height: var(--header-height);
  padding: 0 8px;
  border-bottom: 1px solid var(--border);
  background: var(--bg-canvas);
}
.tools {
  display: flex;
  gap: 3px;
  padding-right: 10px;
  border-right: 1px solid var(--border);
}
.hint {
  flex: 1;
}
.hint,
.spot {
  color: var(--text-muted);
  font-size: var(--text-small);
  white-space: nowrap;
}
.advice {
  position: absolute;
  inset: 0;
  display: grid;
  place-items: center;
  padding: 24px;
  color: var(--text-muted);
  text-align: center;
  pointer-events: none;
}
</style>
