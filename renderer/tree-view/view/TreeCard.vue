<script setup lang="ts">
import { ChevronUp } from '@lucide/vue';
import { computed } from 'vue';
import type { Face, Part } from '../../../runtime/project/layout/face';
import type { Zone } from '../geometry/reach';
import './card.css';
import CardPart from './CardPart.vue';
import { useViewContext } from './context';

/** Its props are plain values and a cached face, so it renders only when its own node changes. */
const props = defineProps<{
  face: Face;
  depth: number;
  order: number;
  dimmed: boolean;
  stacked: boolean;
  /** Lines to show in place of its title. */
  shortTitle?: string;
  /** How many nodes lie under it. */
  descendants: number;
  folded: boolean;
  /** The worst of the problems that its fold hides. */
  hiddenProblem?: 'error' | 'warning';
  input: boolean;
  output: boolean;
  zone?: Zone;
  /** A drag is over it. */
  drop?: 'accepts' | 'refuses';
}>();
const { fold } = useViewContext();

const ZONES = {
  own: 'can be interrupted: own branch',
  lower: 'can be interrupted: lower priority',
};
const ROWS = { decorators: 'decorator', services: 'service' };

const rowWords = ({ title, summary }: Part) =>
  [title.text, summary.text].filter(Boolean).join(', ');
const label = computed(() => props.face.body.label);
const foldable = computed(() => props.descendants > 0 && props.face.kind !== 'root');
const description = computed(() =>
  [
    props.face.body.summary.text,
    props.order && `child ${props.order}`,
    props.dimmed && 'does not run',
    props.zone && ZONES[props.zone],
  ]
    .filter(Boolean)
    .join(', '),
);
</script>

<template>
  <div
    class="tree-card"
    :class="[face.kind, drop, { dimmed, folded, stacked }]"
    :style="{ width: `${face.width}px` }"
  >
    <template v-for="part in face.parts" :key="part.id">
      <CardPart
        v-if="part.slot !== 'body'"
        :part="part"
        :plain="false"
        :aria-level="depth + 2"
        :aria-description="`${ROWS[part.slot]} of ${label}, ${rowWords(part)}`"
      />
      <CardPart
        v-else
        :part="part"
        :short-title="shortTitle"
        :plain="face.kind === 'root' || face.kind === 'note'"
        :aria-level="depth + 1"
        :aria-expanded="foldable ? !folded : undefined"
        :aria-description="description"
      >
        <span v-if="order" class="order" :style="{ top: `${-part.top}px` }">{{ order }}</span>
        <span
          v-if="input"
          class="pin input"
          :style="stacked ? undefined : { top: `${-part.top}px` }"
          role="img"
          :aria-label="`Input of ${label}`"
          title="Drag to a parent"
        />
        <span
          v-if="output"
          class="pin"
          :style="{ top: `${face.height - part.top}px` }"
          role="img"
          :aria-label="`Output of ${label}`"
          title="Drag to a child"
        />
        <button
          v-if="foldable"
          type="button"
          tabindex="-1"
          class="fold"
          :class="hiddenProblem"
          :style="{ top: `${face.height - part.top}px` }"
          :aria-label="`${folded ? 'Unfold' : 'Fold'} ${label}`"
          :title="folded ? `Unfold${hiddenProblem ? ': there are problems inside' : ''}` : 'Fold'"
          @pointerdown.stop
          @mousedown.prevent
          @dblclick.stop
          @click="fold([part.id], !folded)"
        >
          <template v-if="folded">+{{ descendants }}</template>
          <ChevronUp v-else :size="12" aria-hidden="true" />
        </button>
      </CardPart>
    </template>
  </div>
</template>
