<script setup lang="ts">
import { computed, onMounted, useId, useTemplateRef, watch } from 'vue';
import { fileName, fileStem, folderOf } from '../../runtime/document/paths';
import type { GraphFile } from '../../runtime/project/index/graph';
import { kindOf } from '../shell/file-kinds';
import { CARD, draw, type Arrow } from './layout';
import { relatives } from './relatives';

const props = defineProps<{ files: readonly GraphFile[] }>();
const chosen = defineModel<string | undefined>({ required: true });
defineEmits<{ open: [file: GraphFile] }>();

const STATES = { missing: 'Missing', unreadable: 'Cannot be read', unused: 'Unused' } as const;

const tip = useId();
const scroller = useTemplateRef('scroller');
const drawing = computed(() => draw(props.files));
const lit = computed(() =>
  chosen.value === undefined ? undefined : relatives(props.files, chosen.value),
);
const isLit = ({ from, to }: Arrow) => lit.value?.has(from) && lit.value.has(to);
const arrows = computed(() =>
  drawing.value.arrows.toSorted((a, b) => Number(isLit(a) ?? 0) - Number(isLit(b) ?? 0)),
);

function captionOf({ path, state, twin }: GraphFile): string {
  if (twin) return 'Wrong letter case';
  return state ? STATES[state] : folderOf(path) || kindOf(path).title;
}

function reveal() {
  scroller.value
    ?.querySelector('[aria-pressed=true]')
    ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
onMounted(reveal);
watch([chosen, drawing], reveal, { flush: 'post' });
</script>

<template>
  <div ref="scroller" class="scroller" role="group" aria-label="Graph" @click="chosen = undefined">
    <div class="drawing" :style="{ width: `${drawing.width}px`, height: `${drawing.height}px` }">
      <svg :width="drawing.width" :height="drawing.height" aria-hidden="true">
        <marker
          :id="tip"
          markerUnits="userSpaceOnUse"
          markerWidth="7"
          markerHeight="8"
          refX="6"
          refY="4"
          orient="auto"
        >
          <polygon points="0 0.5 7 4 0 7.5" fill="context-stroke" />
        </marker>
        <path
          v-for="arrow in arrows"
          :key="`${arrow.from}\n${arrow.to}`"
          :d="arrow.line"
          :class="{ back: arrow.isBack, lit: isLit(arrow), dim: lit && !isLit(arrow) }"
          :marker-end="`url(#${tip})`"
        />
      </svg>
      <button
        v-for="{ file, x, y } in drawing.cards"
        :key="file.path"
        type="button"
        class="card"
        :class="[file.state, { dim: lit && !lit.has(file.path) }]"
        :style="{
          left: `${x}px`,
          top: `${y}px`,
          width: `${CARD.width}px`,
          height: `${CARD.height}px`,
        }"
        :title="
          file.twin ? `${file.path} differs from ${file.twin} only in letter case` : file.path
        "
        :aria-label="`${fileName(file.path)}, ${captionOf(file)}`"
        :aria-description="
          file.uses.length > 0 ? `Uses ${file.uses.map(fileName).join(', ')}` : undefined
        "
        :aria-pressed="file.path === chosen"
        @click.stop="chosen = file.path"
        @dblclick="$emit('open', file)"
        @keydown.enter.prevent="$emit('open', file)"
      >
        <component :is="kindOf(file.path).icon" :size="16" aria-hidden="true" />
        <span class="name truncate">{{ fileStem(file.path) }}</span>
        <span class="caption truncate">{{ captionOf(file) }}</span>
      </button>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  display: flex;
  overflow: auto;
}
.drawing {
  position: relative;
  flex: none;
  margin: auto;
}
.drawing > svg {
  display: block;
  overflow: visible;
}
path {
  fill: none;
  stroke: var(--link-line);
  stroke-width: 1.25;
}
path.lit {
  stroke: var(--accent);
  stroke-width: 1.75;
}
path.dim {
  stroke: var(--border-strong);
}
path.back {
  stroke: var(--error);
  stroke-dasharray: 4 3;
}
.card {
  position: absolute;
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  place-content: center;
  align-items: center;
  column-gap: 8px;
  padding: 0 10px;
  scroll-margin: 60px;
  border: 1px solid var(--border-strong);
  border-radius: 7px;
  background: var(--bg-raised);
  box-shadow: var(--shadow-card);
  line-height: 1.25;
  text-align: left;
}
.card > svg {
  grid-row: span 2;
  color: var(--text-muted);
}
.name {
  font-weight: 500;
}
.caption {
  color: var(--text-muted);
  font-size: var(--text-tiny);
}
.card:hover {
  border-color: var(--link-line);
}
.card.dim {
  border-color: var(--border);
  background: var(--bg-canvas);
  color: var(--text-faint);
  box-shadow: none;
}
.card.missing {
  border: 1px dashed var(--error);
}
.missing .caption,
.unreadable .caption {
  color: var(--error);
}
.unused .caption {
  color: var(--warning);
}
.card[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--bg-selected);
}
</style>
