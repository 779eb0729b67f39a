<script setup lang="ts">
import { computed } from 'vue';
import { WRAP_SIZES, type Part } from '../../../runtime/project/layout/face';
import { TEXT_WIDTH } from '../../../runtime/project/layout/metrics';
import { breakable } from '../../../runtime/project/layout/text';
import NodeIcon from '../../ui/NodeIcon.vue';
import { marksOf, type Marks } from '../overlays';
import { badgesOf } from './badges';
import { useViewContext } from './context';

const props = defineProps<{ part: Part; plain: boolean; shortTitle?: string }>();
const { selected, overlays, elementId } = useViewContext();

const isSelected = computed(() => selected.value.has(props.part.id));
const marks = computed<Marks>((previous) => marksOf(overlays.value, props.part.id, previous));
const badges = computed(() => badgesOf(marks.value));
const titlePieces = computed(() => {
  const { slot, title } = props.part;
  return breakable(
    title.text.slice(0, 4000),
    WRAP_SIZES[slot === 'body' ? 'title' : 'small'],
    TEXT_WIDTH,
  );
});
const words = computed(() => {
  const { title, summary, comment } = props.part;
  return [title.text, summary.text, comment.text].filter(Boolean).join('\n');
});
</script>

<template>
  <div
    :id="elementId(part.id)"
    class="part"
    :class="[
      part.slot,
      marks.status,
      marks.coverage,
      marks.change,
      { off: part.disabled, used: marks.access },
    ]"
    :style="{ height: `${part.height}px`, '--heat': marks.heat }"
    role="treeitem"
    :aria-label="part.label"
    :aria-selected="isSelected"
    :title="words"
  >
    <NodeIcon v-if="!plain" class="icon" :icon="part.icon" :size="part.slot === 'body' ? 16 : 14" />
    <div class="words">
      <p v-if="shortTitle" class="title short">{{ shortTitle }}</p>
      <p v-else class="title" :style="{ '--lines': part.title.lines }">
        <template v-for="(piece, i) in titlePieces" :key="i"><wbr v-if="i" />{{ piece }}</template>
      </p>
      <p v-if="part.summary.lines" class="summary" :style="{ '--lines': part.summary.lines }">
        {{ part.summary.text }}
      </p>
      <p v-if="part.comment.lines" class="comment" :style="{ '--lines': part.comment.lines }">
        {{ part.comment.text }}
      </p>
    </div>
    <span
      v-if="marks.heat"
      class="heat"
      role="img"
      :aria-label="`Heat ${Math.round(marks.heat * 100)}%`"
    />
    <span
      v-if="marks.breakpoint"
      class="breakpoint"
      role="img"
      aria-label="Breakpoint"
      title="Breakpoint"
    />
    <span v-if="marks.caption" class="badge caption">{{ marks.caption }}</span>
    <div v-if="badges.length > 0" class="badges">
      <span
        v-for="{ glyph, label, tone } in badges"
        :key="label"
        class="badge"
        :class="tone"
        role="img"
        :aria-label="label"
        :title="label"
      >
        <component :is="glyph" :size="11" aria-hidden="true" />
      </span>
    </div>
    <slot />
  </div>
</template>
