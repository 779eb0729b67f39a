<script setup lang="ts">
import { ListOrdered } from '@lucide/vue';
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';
import type { Item, Value } from '../../runtime/expression/values';
import IconButton from '../ui/IconButton.vue';
import ListItems from './ListItems.vue';

/** A list, item by item. When `compact`, the `text` slot shows it, and a button opens the items. */
defineProps<{ modelValue: unknown; label: string; blank: Item; compact?: boolean }>();
const emit = defineEmits<{ 'update:modelValue': [items: readonly Item[]] }>();
defineSlots<{
  text(): unknown;
  item(item: { value: Item; label: string; set: (value: Value) => void }): unknown;
}>();
</script>

<template>
  <div class="list-field">
    <PopoverRoot v-if="compact">
      <slot name="text" />
      <PopoverTrigger as-child>
        <IconButton class="opener" :icon="ListOrdered" :label="`Items of ${label}`" />
      </PopoverTrigger>
      <PopoverPortal>
        <PopoverContent
          class="popup list-popup"
          align="end"
          :side-offset="4"
          :collision-padding="8"
          :aria-label="`Items of ${label}`"
        >
          <ListItems
            v-slot="item"
            :list="modelValue"
            :label="label"
            :blank="blank"
            @change="emit('update:modelValue', $event)"
          >
            <slot name="item" v-bind="item" />
          </ListItems>
        </PopoverContent>
      </PopoverPortal>
    </PopoverRoot>
    <ListItems
      v-else
      v-slot="item"
      :list="modelValue"
      :label="label"
      :blank="blank"
      @change="emit('update:modelValue', $event)"
    >
      <slot name="item" v-bind="item" />
    </ListItems>
  </div>
</template>

<style>
.list-popup {
  width: 280px;
  max-height: min(360px, var(--reka-popover-content-available-height));
  padding: 6px;
  overflow-y: auto;
}
</style>

<style scoped>
.list-field {
  display: flex;
  flex: 1;
  align-items: flex-start;
  min-width: 0;
}
.opener {
  margin-top: 1px;
}
</style>
