<script setup lang="ts" generic="T">
import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, useTemplateRef } from 'vue';

/** A scrolling list of rows of one height, of which only those in view exist. */
const props = defineProps<{
  items: readonly T[];
  rowHeight: number;
  /** Lets a few rows be taller, by no more in all than the overscan covers. */
  topOf?: (index: number) => number;
}>();
const top = (index: number) => props.topOf?.(index) ?? index * props.rowHeight;
defineSlots<{ default(row: { item: T; index: number }): unknown }>();

const scroller = useTemplateRef<HTMLElement>('scroller');
const virtualizer = useVirtualizer(
  computed(() => ({
    count: props.items.length,
    getScrollElement: () => scroller.value,
    estimateSize: () => props.rowHeight,
    overscan: 8,
  })),
);

defineExpose({
  scrollTo: (index: number) => virtualizer.value.scrollToIndex(index),
  focus: () => scroller.value?.focus(),
});
</script>

<template>
  <div ref="scroller" class="virtual-list">
    <div role="none" class="rows" :style="{ height: `${top(items.length)}px` }">
      <div
        v-for="{ index } in virtualizer.getVirtualItems()"
        :key="index"
        role="none"
        class="slot"
        :style="{ top: `${top(index)}px`, height: `${top(index + 1) - top(index)}px` }"
      >
        <slot v-if="index < items.length" :item="items[index] as T" :index="index" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.virtual-list {
  flex: 1;
  min-height: 0;
  overflow: hidden auto;
}
.rows {
  position: relative;
}
.slot {
  position: absolute;
  inset-inline: 0;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
}
</style>
