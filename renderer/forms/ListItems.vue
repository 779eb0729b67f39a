<script setup lang="ts">
import { ChevronsUpDown, Plus, X } from '@lucide/vue';
import { computed, nextTick, useTemplateRef } from 'vue';
import { MAX_ITEMS, type Item, type Value } from '../../runtime/expression/values';
import { moved } from '../../runtime/project/keys/declarations';
import AppButton from '../ui/AppButton.vue';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import { orderEntries } from './order-menu';

/** A row for each item, whose control is the slot. A new item starts as `blank`. */
const { list, noun = 'item' } = defineProps<{
  list: unknown;
  label: string;
  blank: Item;
  noun?: string;
}>();
const emit = defineEmits<{ change: [items: readonly Item[]] }>();
defineSlots<{
  default(item: { value: Item; label: string; at: number; set: (value: Value) => void }): unknown;
}>();

const box = useTemplateRef('box');
const items = computed((): readonly Item[] => (Array.isArray(list) ? list : []));

async function focusItem(at: number) {
  await nextTick();
  const control = box.value?.querySelectorAll('li')[at]?.querySelector<HTMLElement>('.control');
  (control ?? box.value?.querySelector<HTMLElement>('.add'))?.focus();
  if (control instanceof HTMLInputElement) control.select();
}

function change(next: readonly Item[], focusAt: number) {
  emit('change', next);
  void focusItem(focusAt);
}

function move(at: number, by: number) {
  const next = moved(items.value, at, by);
  if (next !== items.value) change(next, at + by);
}

const offerMoves = (event: Event, at: number) =>
  showMenu(event, orderEntries(at, items.value.length, (by) => move(at, by)).slice(0, -1));

defineExpose({ focusItem });
</script>

<template>
  <div ref="box" class="list-items">
    <ol v-if="items.length > 0" :aria-label="label">
      <li
        v-for="(item, at) in items"
        :key="at"
        @contextmenu.stop="offerMoves($event, at)"
        @keydown.alt.up.capture.prevent.stop="move(at, -1)"
        @keydown.alt.down.capture.prevent.stop="move(at, 1)"
      >
        <button
          type="button"
          class="place"
          :aria-label="`Move ${noun} ${at + 1}`"
          title="Move up or down (Alt+↑, Alt+↓)"
          aria-haspopup="menu"
          @click="offerMoves($event, at)"
        >
          <ChevronsUpDown :size="12" aria-hidden="true" />
        </button>
        <slot
          :value="item"
          :label="`${label}, ${noun} ${at + 1}`"
          :at="at"
          :set="(value) => emit('change', items.with(at, value as Item))"
        />
        <IconButton
          :icon="X"
          :label="`Remove ${noun} ${at + 1}`"
          @click="change(items.toSpliced(at, 1), at)"
        />
      </li>
    </ol>
    <AppButton
      class="add"
      variant="quiet"
      :icon="Plus"
      :disabled="items.length >= MAX_ITEMS"
      @click="change([...items, blank], items.length)"
    >
      Add {{ noun }}
    </AppButton>
  </div>
</template>

<style scoped>
.list-items {
  flex: 1;
  min-width: 0;
}
ol {
  margin: 0;
  padding: 0;
}
li {
  display: flex;
  align-items: flex-start;
  gap: 4px;
  margin-bottom: 3px;
}
li > .icon-button {
  margin-top: 1px;
}
.place {
  display: grid;
  flex: none;
  place-items: center;
  width: 24px;
  height: var(--control-height);
  margin-right: -4px;
  border-radius: var(--radius);
  color: var(--text-faint);
}
.place:hover {
  background: var(--bg-hover);
}
.add {
  padding-inline: 4px;
  font-size: var(--text-small);
}
</style>
