<script setup lang="ts">
import { Check } from '@lucide/vue';
import { computed } from 'vue';
import { figure } from './curve';
import type { Ranking } from './ranking';
import ScoreBar from './ScoreBar.vue';

/** A list's length changes during play, so it always has this many rows, and nothing under it moves. */
const ITEM_ROWS = 5;

const props = defineProps<{ ranking: Ranking; current: string | undefined }>();
defineEmits<{ choose: [id: string] }>();

const ofItems = computed(() => props.ranking.of === 'items');
const most = computed(() =>
  props.ranking.contenders.reduce((top, it) => Math.max(top, it.score), 1),
);
const rows = computed(() => {
  const { contenders } = props.ranking;
  if (!ofItems.value) return contenders;
  const order = (it: (typeof contenders)[number]) => (it.absence ? -1 : it.score);
  return contenders.toSorted((a, b) => order(b) - order(a) || 0).slice(0, ITEM_ROWS);
});
</script>

<template>
  <ul
    class="ranking"
    :aria-label="ofItems ? 'Best items' : 'Scores of the children'"
    :style="ofItems ? { height: `calc(${ITEM_ROWS} * var(--row-height))` } : undefined"
  >
    <li v-for="({ id, title, score, isBest, absence }, at) in rows" :key="at">
      <button
        type="button"
        class="row"
        :class="{ best: isBest, absent: absence }"
        :aria-current="id === current"
        :title="title"
        @click="$emit('choose', id)"
      >
        <Check v-if="isBest" :size="13" role="img" aria-label="Chosen" :aria-hidden="false" />
        <span class="title truncate">{{ title }}</span>
        <span v-if="absence" class="absence">{{ absence }}</span>
        <template v-else>
          <ScoreBar :value="score" :most="most" :lit="isBest" />
          <span class="figure">{{ figure(score) }}</span>
        </template>
      </button>
    </li>
    <li v-if="rows.length === 0" class="empty">The list was empty.</li>
  </ul>
</template>

<style scoped>
.ranking {
  margin: 0 8px;
  font-size: var(--text-small);
}
.row {
  display: grid;
  grid-template-columns: 13px minmax(0, 1fr) minmax(0, 1.1fr) 32px;
  align-items: center;
  gap: 5px;
  width: 100%;
  height: var(--row-height);
  padding: 0 8px 0 4px;
  border-radius: var(--radius);
  text-align: left;
}
.row:hover {
  background: var(--bg-hover);
}
.row[aria-current='true'] {
  background: var(--bg-selected);
}
.lucide {
  color: var(--status-running);
  stroke-width: 2.5;
}
.title {
  grid-column: 2;
}
.best {
  font-weight: 600;
}
.absent,
.empty {
  color: var(--text-faint);
}
.absence {
  grid-column: 3 / -1;
}
.empty {
  padding: 3px 4px;
}
.figure {
  font-variant-numeric: tabular-nums;
  text-align: right;
}
</style>
