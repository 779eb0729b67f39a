<script setup lang="ts">
import { ArrowRight, Ellipsis } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import type { Transition } from '../../runtime/document/tree';
import { patched } from '../../runtime/project/edit/rewrite';
import ExpressionField from './expression/ExpressionField.vue';
import { orderEntries } from './order-menu';
import EventPicker from './params/EventPicker.vue';
import { useTreeEditing } from './tree-editing';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import type { Option } from '../ui/option';
import SelectField from '../ui/SelectField.vue';

const props = defineProps<{
  transition: Transition;
  at: number;
  count: number;
  states: readonly Option[];
  error?: string;
  /** Without the menu that moves and deletes it. */
  bare?: boolean;
}>();
const emit = defineEmits<{ change: [transition: Transition]; move: [by: number]; remove: [] }>();

type Trigger = 'on' | 'when' | 'after';

const TRIGGERS: Option<Trigger>[] = [
  { value: 'on', label: 'On', detail: 'an event' },
  { value: 'when', label: 'When', detail: 'an expression is true' },
  { value: 'after', label: 'After', detail: 'the state finishes' },
];
const ENDINGS: Option<NonNullable<Transition['after']>>[] = [
  { value: 'success', label: 'it succeeds' },
  { value: 'failure', label: 'it fails' },
  { value: 'any', label: 'it finishes either way' },
];

const editing = useTreeEditing();
/** The old trigger stays in the document until the new one has its event or expression. */
const wanted = ref<Trigger>();
const saved = computed(() => TRIGGERS.find(({ value }) => value in props.transition)?.value);
const trigger = computed(() => wanted.value ?? saved.value);
watch(saved, () => (wanted.value = undefined));

const change = (patch: Partial<Transition>) => emit('change', patched(props.transition, patch));

function setTrigger(patch: Pick<Transition, Trigger>) {
  change({ on: undefined, when: undefined, after: undefined, ...patch });
}

function chooseTrigger(chosen: Trigger) {
  wanted.value = chosen;
  if (chosen === 'after') setTrigger({ after: props.transition.after ?? 'success' });
}

function openMenu(event: Event) {
  showMenu(event, [
    ...orderEntries(props.at, props.count, (by) => emit('move', by)),
    { label: 'Delete transition', run: () => emit('remove') },
  ]);
}
</script>

<template>
  <div class="card" role="group" :aria-label="`Transition ${at + 1}`">
    <div class="line">
      <SelectField
        :model-value="transition.from"
        :options="[{ value: '*', label: 'Any state' }, ...states]"
        label="From"
        @update:model-value="change({ from: $event })"
      />
      <ArrowRight :size="14" class="arrow" aria-hidden="true" />
      <SelectField
        :model-value="transition.to"
        :options="states"
        label="To"
        @update:model-value="change({ to: $event })"
      />
      <IconButton
        v-if="!bare"
        :icon="Ellipsis"
        label="More"
        aria-haspopup="menu"
        @click="openMenu"
      />
    </div>
    <div class="line">
      <SelectField
        class="trigger"
        :model-value="trigger"
        :options="TRIGGERS"
        label="Trigger"
        @update:model-value="chooseTrigger"
      />
      <EventPicker
        v-if="trigger === 'on'"
        :model-value="transition.on"
        label="Event"
        @update:model-value="setTrigger({ on: $event })"
      />
      <ExpressionField
        v-else-if="trigger === 'when'"
        :model-value="String(transition.when ?? '')"
        label="Expression"
        placeholder="Like health < 30"
        :vocabulary="editing.vocabulary"
        wanted="bool"
        @update:model-value="setTrigger({ when: $event })"
      />
      <SelectField
        v-else-if="trigger === 'after'"
        :model-value="transition.after"
        :options="ENDINGS"
        label="Result"
        @update:model-value="setTrigger({ after: $event })"
      />
    </div>
    <p v-if="error && trigger !== 'when'" class="field-error">{{ error }}</p>
  </div>
</template>

<style scoped>
.line > .trigger {
  flex: 0 0 72px;
}
.arrow {
  height: var(--control-height);
  color: var(--text-muted);
}
</style>
