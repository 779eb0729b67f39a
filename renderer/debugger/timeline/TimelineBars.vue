<script setup lang="ts">
import { computed } from 'vue';
import type { Bar, Steps } from '../../../runtime/debug/protocol';
import { barLabel, barText, boxIn, hasRoom } from './drawing';

/** A `strip` is too thin for names, and has all its lanes on one line. */
const props = defineProps<{ bars: readonly Bar[]; window: Steps; strip?: boolean }>();

/** None of them is a colour that stands for an outcome. */
const HUES = ['--kind-composite', '--kind-task', '--kind-decorator', '--kind-service'];

const lanes = computed(() => Math.max(0, ...props.bars.map((bar) => bar.lane)) + 1);

/** A state that ended at once has nothing to show but its outcome. */
const hueOf = ({ hue, from, to }: Bar) =>
  hue !== undefined && to > from ? `var(${HUES[hue % HUES.length]})` : undefined;
</script>

<template>
  <div class="bars" :class="{ strip }" :style="{ '--lanes': strip ? 1 : lanes }">
    <span
      v-for="(bar, index) in bars"
      :key="index"
      class="bar"
      :class="[bar.status, { many: bar.parts, state: hueOf(bar) }]"
      :title="barText(bar)"
      :style="{ ...boxIn(window, bar), '--lane': strip ? 0 : bar.lane, '--hue': hueOf(bar) }"
      v-text="!strip && hasRoom(window, bar) ? barLabel(bar) : ''"
    />
  </div>
</template>

<style scoped>
.bars {
  position: absolute;
  inset: 2px 0 0;
  container-type: size;
  --height: calc(100cqh / var(--lanes));
}
.bar {
  position: absolute;
  top: calc(var(--lane) * var(--height));
  min-width: 2px;
  height: calc(var(--height) - 2px);
  overflow: hidden;
  border-right: 2px solid var(--edge);
  border-radius: 3px 0 0 3px;
  background: linear-gradient(var(--wash), var(--wash)) var(--bg-raised);
  font-size: min(var(--text-tiny), calc(var(--height) - 3px));
  line-height: calc(var(--height) - 2px);
  text-indent: 5px;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.running {
  --edge: var(--status-running-fill);
  --wash: var(--status-running-soft);
}
.success {
  --edge: var(--status-success);
  --wash: var(--status-success-soft);
}
.refused {
  --edge: var(--link-line);
  --wash: var(--status-refused-soft);
}
/* Where bars are too narrow to stand apart, the worse outcome is on top. */
.aborted {
  z-index: 1;
  --edge: var(--status-aborted);
  --wash: var(--status-aborted-soft);
}
.failure {
  z-index: 2;
  --edge: var(--status-failure);
  --wash: var(--status-failure-soft);
}
.state {
  --wash: color-mix(in srgb, var(--hue) 24%, transparent);
}
.state:not(.failure) {
  z-index: 0;
  --edge: var(--hue);
}
/* Many brief runs: a row of notches under their names. */
.many {
  background:
    repeating-linear-gradient(90deg, var(--edge) 0 2px, transparent 0 4px) bottom / 100% 3px
      no-repeat,
    linear-gradient(var(--wash), var(--wash)) var(--bg-raised);
  line-height: calc(var(--height) - 4px);
}
.strip .bar {
  border-radius: 0;
  --wash: color-mix(in srgb, var(--edge) 34%, transparent);
}
</style>
