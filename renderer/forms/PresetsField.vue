<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { moved } from '../../runtime/project/keys/declarations';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import SelectField from '../ui/SelectField.vue';
import { orderEntries } from './order-menu';

/** Presets in the order in which they apply. Nothing stands for several lists that disagree. */
const props = defineProps<{
  modelValue: readonly string[] | undefined;
  known: readonly string[];
  /** Who would have the presets, to end "… has no presets". */
  owner: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [names: readonly string[]] }>();

const chosen = computed(() => props.modelValue ?? []);
const options = computed(() =>
  props.known
    .filter((name) => !chosen.value.includes(name))
    .map((value) => ({ value, label: value })),
);

const remove = (at: number) => emit('update:modelValue', chosen.value.toSpliced(at, 1));

function openMenu(event: Event, at: number) {
  const move = (by: number) => emit('update:modelValue', moved(chosen.value, at, by));
  showMenu(event, [
    ...orderEntries(at, chosen.value.length, move, ['Apply earlier', 'Apply later']),
    { label: 'Remove', run: () => remove(at) },
  ]);
}
</script>

<template>
  <div class="presets-field">
    <ol v-if="chosen.length > 0" aria-label="Presets">
      <li v-for="(name, at) in chosen" :key="at" :class="{ unknown: !known.includes(name) }">
        <button
          type="button"
          class="name truncate"
          aria-haspopup="menu"
          :title="
            known.includes(name) ? 'A later preset wins.' : `${owner} has no preset “${name}”.`
          "
          @click="openMenu($event, at)"
          @contextmenu="openMenu($event, at)"
        >
          {{ name }}
        </button>
        <IconButton :icon="X" :label="`Remove ${name}`" @click="remove(at)" />
      </li>
    </ol>
    <SelectField
      v-if="options.length > 0"
      class="muted"
      :model-value="undefined"
      :options="options"
      label="Add a preset"
      :placeholder="modelValue ? 'Add a preset' : 'Mixed'"
      @update:model-value="emit('update:modelValue', [...chosen, $event])"
    />
    <span v-else-if="chosen.length === 0" class="none muted">{{ owner }} has no presets</span>
  </div>
</template>

<style scoped>
.presets-field {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  min-width: 0;
}
ol {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  margin: 1px 0 0;
  padding: 0;
}
li {
  display: flex;
  max-width: 100%;
  border-radius: var(--radius);
  background: var(--accent-soft);
}
.name {
  min-width: 24px;
  padding-left: 8px;
  border-radius: var(--radius);
}
.unknown {
  background: var(--warning-soft);
  text-decoration: line-through;
}
.none {
  padding-block: calc((var(--control-height) - 1lh) / 2);
  font-size: var(--text-small);
}
</style>
