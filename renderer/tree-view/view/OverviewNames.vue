<script setup lang="ts">
import { computed } from 'vue';
import { overviewWidth, type Card } from '../../../runtime/project/layout/cards';
import { textWidth } from '../../../runtime/project/layout/metrics';
import { shownCardFor, type Scene } from '../../../runtime/project/layout/scene';
import { toScreen, type Camera, type Size } from '../geometry/camera';
import { isActive } from '../overlays';
import { STATUS_BADGES } from './badges';
import { useViewContext } from './context';
import { titleLines } from './names';

/**
 * The names that the overview keeps at any zoom: the Root, the active path and the node that was
 * selected last. They are its items for a screen reader too, which cannot see what is painted.
 */
const props = defineProps<{ scene: Scene; camera: Camera; size: Size; current?: string }>();
const { selected, overlays, elementId } = useViewContext();

const HEIGHT = 18;
const MOST_WIDTH = 180;
const MOST_NAMES = 48;

const named = computed(() => {
  const { scene, current } = props;
  const { status } = overlays.value;
  const active = [...(status ?? [])].filter(([, it]) => isActive(it)).map(([id]) => id);
  const cards = new Map<Card, string>([[scene.cards[0]!, scene.cards[0]!.id]]);
  for (const id of active.slice(0, MOST_NAMES)) {
    const card = shownCardFor(scene, id);
    if (card) cards.set(card, card.id);
  }
  const chosen = current === undefined ? undefined : shownCardFor(scene, current);
  if (chosen) cards.set(chosen, current!);
  return [...cards]
    .sort(([a], [b]) => a.index - b.index)
    .map(([card, id]) => {
      const [text = ''] = titleLines(scene, card, 11.5, MOST_WIDTH, 1);
      const own = status?.get(card.id);
      const label = (card.face.parts.find((part) => part.id === id) ?? card.face.body).label;
      return { card, id, text, label, status: isActive(own) ? own : undefined };
    });
});

/** A name stays within the view while its card does, and goes under any name that it would cover. */
const names = computed(() => {
  const taken: { x: number; y: number; half: number }[] = [];
  return named.value.map((name) => {
    const { card, text, status } = name;
    const half = textWidth(text, 11.5) / 2 + (status ? 13 : 7);
    let { x, y } = toScreen(props.camera, { x: card.x, y: card.y + card.face.height / 2 });
    if (x >= 0 && x <= props.size.width) x = Math.max(half, Math.min(x, props.size.width - half));
    const near = taken.filter((other) => Math.abs(other.x - x) < other.half + half);
    for (const other of near.sort((a, b) => a.y - b.y)) {
      if (Math.abs(other.y - y) <= HEIGHT) y = other.y + HEIGHT + 1;
    }
    taken.push({ x, y, half });
    // It covers the width of its block, whose ends would otherwise show on both sides.
    const minWidth = `${Math.ceil(overviewWidth(card, props.camera.zoom))}px`;
    return { ...name, style: { left: `${Math.round(x)}px`, top: `${Math.round(y)}px`, minWidth } };
  });
});
</script>

<template>
  <div
    v-for="{ card, id, text, label, status, style } in names"
    :id="elementId(id)"
    :key="card.id"
    class="name"
    :class="status"
    :style="style"
    role="treeitem"
    :aria-label="label"
    :aria-level="card.depth + 1"
    :aria-selected="selected.has(id)"
    :aria-description="status && STATUS_BADGES[status].label"
  >
    <component :is="STATUS_BADGES[status].glyph" v-if="status" :size="10" aria-hidden="true" />
    {{ text }}
  </div>
</template>

<style scoped>
.name {
  position: absolute;
  display: flex;
  align-items: center;
  justify-content: center;
  gap: 3px;
  height: 18px;
  padding: 0 6px;
  border-radius: 4px;
  background: var(--bg-raised);
  box-shadow: 0 0 0 1px var(--border-strong);
  font-size: var(--text-tiny);
  font-weight: 600;
  white-space: nowrap;
  pointer-events: none;
  translate: -50% -50%;
}
.path {
  background: linear-gradient(var(--status-running-soft) 0 0) var(--bg-raised);
  box-shadow: 0 0 0 1.5px var(--status-running-fill);
}
.running {
  background: var(--status-running-bright);
  box-shadow: 0 0 0 1.5px var(--status-running-fill);
  color: var(--on-running);
}
.running svg {
  fill: currentColor;
}
.name[aria-selected='true'] {
  box-shadow: 0 0 0 2px var(--accent);
}
</style>
