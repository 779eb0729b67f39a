<script setup lang="ts">
import { PinOff } from '@lucide/vue';
import { computed } from 'vue';
import type { PinnedKey } from '../../runtime/debug/play/pins';
import { DARK, LIGHT } from '../arena-view/drawing/palette';
import { coloursOf, gaugesOf } from '../arena-view/drawing/pins';
import { usePins } from '../debug-client/pins';
import IconButton from '../ui/IconButton.vue';
import { isDark } from '../ui/theme';

/** Says what the bars and colours over the agents stand for. */
const props = defineProps<{ pinned: readonly PinnedKey[] }>();

const pins = usePins();

// By way of text, so that a new frame does not redraw it.
const text = computed(() => {
  const gauges = gaugesOf(props.pinned);
  const colours = coloursOf(gauges, isDark.value ? DARK : LIGHT);
  const entries = pins.names.map((name) => {
    const at = gauges.findIndex((it) => it.name === name);
    const gauge = gauges[at];
    const options = gauge?.look === 'option' ? gauge.options : [];
    const isMissing = !props.pinned.some((it) => it.name === name);
    return { name, options, colours: colours[at] ?? [], isMissing };
  });
  return JSON.stringify(entries);
});
const entries = computed(
  () =>
    JSON.parse(text.value) as {
      name: string;
      options: string[];
      colours: string[];
      isMissing: boolean;
    }[],
);
</script>

<template>
  <div class="legend" role="group" aria-label="Pinned keys">
    <div v-for="{ name, options, colours, isMissing } in entries" :key="name" class="entry">
      <span
        class="mono truncate"
        :class="{ missing: isMissing }"
        :title="isMissing ? 'No agent in view has this key.' : undefined"
        >{{ name }}</span
      >
      <span v-for="(option, at) in options" :key="option" class="option">
        <span class="dot" :style="{ background: colours[at] }" />{{ option }}
      </span>
      <span
        v-if="options.length === 0 && colours[0]"
        class="bar"
        :style="{ '--fill': colours[0] }"
      />
      <IconButton :icon="PinOff" :label="`Unpin ${name}`" @click="pins.toggle(name)" />
    </div>
  </div>
</template>

<style scoped>
.legend {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  gap: 4px;
  max-height: 96px;
  padding: 6px 8px;
  overflow: hidden auto;
  font-size: var(--text-small);
}
.entry {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  column-gap: 8px;
  max-width: 100%;
  padding-left: 8px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--bg-panel);
}
.missing {
  color: var(--text-faint);
  text-decoration: line-through;
}
.option {
  display: flex;
  align-items: center;
  gap: 4px;
  color: var(--text-muted);
}
.dot {
  width: 9px;
  height: 9px;
  border-radius: 50%;
}
.bar {
  width: 28px;
  height: 4px;
  border-radius: 2px;
  background: linear-gradient(to right, var(--fill) 65%, var(--border-strong) 65%);
}
.entry .icon-button {
  margin-left: -6px;
}
.entry .icon-button :deep(svg) {
  width: 12px;
}
</style>
