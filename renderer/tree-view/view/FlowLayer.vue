<script setup lang="ts">
import { useVueFlow, VueFlow, type Node } from '@vue-flow/core';
import '@vue-flow/core/dist/style.css';
import { computed, markRaw, useId, watch } from 'vue';
import type { Card } from '../../../runtime/project/layout/cards';
import { MAX_ZOOM, type Viewport } from '../geometry/camera';

/**
 * The one place that knows Vue Flow, which positions the cards and pans on a drag. Its cost grows with
 * every element that it holds, so it is given only the cards near the view. Links, selection and
 * drags have to reach cards that it does not hold, and so are not left to it.
 */
const props = defineProps<{ cards: readonly Card[]; camera: Viewport; minZoom: number }>();
const emit = defineEmits<{ move: [to: Viewport] }>();
defineSlots<{ default(props: { card: Card }): unknown }>();

const MIDDLE_AND_RIGHT_BUTTONS = [1, 2];
const firstCamera = props.camera;
const flowId = useId();
const flow = useVueFlow(flowId);

/** The Root's id is empty, which Vue Flow does not allow. */
const nodeId = (card: Card) => `#${card.id}`;
const byId = computed(() => new Map(props.cards.map((card) => [nodeId(card), card])));

const EMPTY = markRaw({});
const ATTRIBUTES = markRaw({ 'aria-roledescription': undefined });
let held = new Map<string, Node>();

watch(
  () => props.cards,
  (cards) => {
    const next = new Map<string, Node>();
    let changed = cards.length !== held.size;
    for (const card of cards) {
      const id = nodeId(card);
      const { width, height } = card.face;
      const position = { x: card.x - width / 2, y: card.y };
      let node = held.get(id);
      if (node?.position.x !== position.x || node.position.y !== position.y) {
        changed = true;
        // Given its size, a node shows at once instead of after it has been measured.
        const measured = { dimensions: markRaw({ width, height }) };
        node = { id, type: 'card', position, data: EMPTY, domAttributes: ATTRIBUTES, ...measured };
      }
      next.set(id, node);
    }
    held = next;
    if (changed) flow.setNodes([...next.values()]);
  },
  { immediate: true },
);

const same = (a: Viewport, b: Viewport) => a.x === b.x && a.y === b.y && a.zoom === b.zoom;

flow.onViewportChange((to) => {
  if (!same(to, props.camera)) emit('move', to);
});
watch([() => props.camera, () => flow.viewportHelper.value.viewportInitialized], ([to, ready]) => {
  if (ready && !same(to, flow.viewport.value)) void flow.setViewport(to);
});
</script>

<template>
  <div class="layer">
    <VueFlow
      :id="flowId"
      :default-viewport="firstCamera"
      :min-zoom="Math.min(minZoom, firstCamera.zoom)"
      :max-zoom="MAX_ZOOM"
      :pan-on-drag="MIDDLE_AND_RIGHT_BUTTONS"
      :zoom-on-double-click="false"
      :nodes-draggable="false"
      :nodes-connectable="false"
      :nodes-focusable="false"
      :elements-selectable="false"
      :delete-key-code="null"
      :selection-key-code="null"
      :multi-selection-key-code="null"
      :pan-activation-key-code="null"
      :zoom-activation-key-code="null"
      disable-keyboard-a11y
    >
      <template #node-card="{ id }">
        <slot v-if="byId.has(id)" :card="byId.get(id)!" />
      </template>
    </VueFlow>
  </div>
</template>
