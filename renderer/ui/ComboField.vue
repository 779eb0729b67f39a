<script setup lang="ts">
import { ChevronDown, Plus } from '@lucide/vue';
import {
  ComboboxAnchor,
  ComboboxContent,
  ComboboxInput,
  ComboboxItem,
  ComboboxPortal,
  ComboboxRoot,
  ComboboxTrigger,
} from 'reka-ui';
import { computed, ref, useId, useTemplateRef, watch } from 'vue';
import { useDraft } from './drafts';
import type { Option } from './option';

/**
 * One of many choices, found by typing. Enter or Tab takes the best match, and leaving takes a whole
 * name. `createLabel` adds a last entry that emits `create`.
 */
const props = defineProps<{
  modelValue: string | undefined;
  options: readonly Option[];
  /** What cannot be chosen. It is listed once it is typed for, so that its `detail` can say why. */
  unfit?: readonly Option[];
  label: string;
  placeholder?: string;
  error?: string;
  createLabel?: (typed: string) => string;
  /** Any name will do, so leaving the field emits `create` for one that is not listed. */
  openEnded?: boolean;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: string]; create: [typed: string] }>();

const MOST_SHOWN = 100;
/** A tree is browsed more than it is searched. */
const MOST_OF_TREE = 500;
/** Also what `findIndex` answers when nothing can be chosen. */
const CREATE = -1;

const errorId = useId();
const open = ref(false);
const typed = ref<string>();
const input = useTemplateRef<{ $el: HTMLElement }>('input');
const name = computed(() => (typed.value ?? '').trim());
/** The entry that the list marks. It counts only once the user has moved to it after typing. */
const highlighted = ref<unknown>();
let hasMoved = false;

const chosenLabel = computed(
  () => props.options.find(({ value }) => value === props.modelValue)?.label ?? props.modelValue,
);
const matches = computed(() => {
  const wanted = name.value.toLowerCase();
  const rank = ({ label }: Option) =>
    Number(label === name.value) +
    Number(label.toLowerCase() === wanted) +
    Number(label.toLowerCase().startsWith(wanted));
  const unfit = (wanted && props.unfit) || [];
  return [...props.options, ...unfit.map((option) => ({ ...option, disabled: true }))]
    .filter((option) => option.label.toLowerCase().includes(wanted))
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, props.options[0]?.nesting ? MOST_OF_TREE : MOST_SHOWN);
});

/** The option whose whole name has been typed. */
const named = computed(() => {
  const [first] = matches.value;
  const isSame = props.openEnded
    ? first?.label === name.value
    : first?.label.toLowerCase() === name.value.toLowerCase();
  return isSame ? first : undefined;
});
const fault = computed(() => {
  if (typed.value === undefined || open.value) return props.error;
  return named.value
    ? `“${named.value.label}” ${named.value.detail ?? 'cannot be chosen'}.`
    : `“${name.value}” is not in the list.`;
});

/** A tree opens at the node that is chosen. */
const marked = computed(() => {
  const index = matches.value.findIndex((it) => it.nesting && it.value === props.modelValue);
  return typed.value === undefined && index >= 0 ? index : null;
});
const detailOf = ({ detail, nesting }: Option) => (name.value && nesting?.place) || detail;

function choose(index: unknown) {
  const [option, text] = [matches.value[index as number], name.value];
  typed.value = undefined;
  open.value = false;
  if (index === CREATE) emit('create', text);
  else if (option && option.value !== props.modelValue) emit('update:modelValue', option.value);
}

/** Text that names no choice stays in the field, and is explained under it. */
function commit() {
  if (name.value === '') typed.value = undefined;
  else if (named.value && !named.value.disabled) choose(0);
  else if (props.openEnded) choose(CREATE);
}
watch(open, (isOpen) => isOpen || commit());
watch(
  () => props.modelValue,
  () => (typed.value = undefined),
);
useDraft({ text: () => typed.value, field: () => input.value?.$el, commit });

function onInput(event: Event) {
  typed.value = (event.target as HTMLInputElement).value;
  hasMoved = false;
}

/** The list marks its first entry only some time after a key, so Enter and Tab do not rely on it. */
function onKey(event: KeyboardEvent) {
  const { key } = event;
  if (event.isComposing || typed.value === undefined) return;
  if (key === 'Escape') {
    typed.value = undefined;
    if (!open.value) event.stopPropagation();
  }
  hasMoved ||= ['ArrowUp', 'ArrowDown', 'Home', 'End'].includes(key);
  if (key !== 'Enter' && key !== 'Tab') return;
  const best = name.value ? matches.value.findIndex(({ disabled }) => !disabled) : undefined;
  const index =
    hasMoved && open.value ? highlighted.value : named.value?.disabled ? undefined : best;
  if (key === 'Enter') {
    event.preventDefault();
    event.stopPropagation();
  }
  const mayCreate = key === 'Enter' && props.createLabel;
  const isOwnName = key === 'Tab' && props.openEnded && !hasMoved;
  if (index !== undefined && !isOwnName && (index !== CREATE || mayCreate)) choose(index);
  else open.value = false;
}
</script>

<template>
  <ComboboxRoot
    v-model:open="open"
    class="combo-field"
    :model-value="marked"
    ignore-filter
    open-on-click
    :reset-search-term-on-blur="false"
    :reset-search-term-on-select="false"
    @update:model-value="choose"
    @highlight="highlighted = $event?.value"
  >
    <ComboboxAnchor class="anchor" @keydown.capture="onKey">
      <ComboboxInput
        ref="input"
        class="control"
        :model-value="typed ?? chosenLabel ?? ''"
        :aria-label="label"
        :aria-invalid="Boolean(fault)"
        :aria-describedby="fault ? errorId : undefined"
        :data-committed="typed === undefined ? '' : undefined"
        :placeholder="placeholder"
        @input="onInput"
        @focus="$event.target.select()"
      />
      <ComboboxTrigger class="trigger" :aria-label="`Show choices for ${label}`">
        <ChevronDown :size="14" aria-hidden="true" />
      </ComboboxTrigger>
    </ComboboxAnchor>
    <p v-if="fault" :id="errorId" class="field-error">{{ fault }}</p>
    <ComboboxPortal>
      <ComboboxContent
        class="popup combo-list"
        position="popper"
        align="start"
        :side-offset="4"
        :collision-padding="8"
        :aria-label="label"
        @pointermove="hasMoved = true"
      >
        <ComboboxItem
          v-for="(option, index) in matches"
          :key="`${index} ${option.value}`"
          class="popup-item"
          :value="index"
          :disabled="option.disabled"
        >
          <span
            v-if="option.nesting?.depth && !name"
            class="indent"
            :style="{ '--depth': option.nesting.depth }"
          />
          <span class="truncate">{{ option.label }}</span>
          <span v-if="detailOf(option)" class="detail">{{ detailOf(option) }}</span>
        </ComboboxItem>
        <ComboboxItem v-if="createLabel" class="popup-item" :value="CREATE">
          <Plus :size="14" aria-hidden="true" />{{ createLabel(name) }}
        </ComboboxItem>
        <p v-else-if="matches.length === 0" class="popup-item muted">Nothing matches</p>
      </ComboboxContent>
    </ComboboxPortal>
  </ComboboxRoot>
</template>

<style>
.combo-field {
  flex: 1;
  min-width: 0;

  .anchor {
    position: relative;
    display: flex;
  }
  .control {
    padding-right: 24px;
    text-overflow: ellipsis;
  }
  .trigger {
    position: absolute;
    inset: 0 0 0 auto;
    display: grid;
    place-items: center;
    width: 24px;
    color: var(--text-muted);
  }
}
.combo-list {
  min-width: var(--reka-combobox-trigger-width);
  max-width: 420px;
  max-height: min(320px, var(--reka-combobox-content-available-height));
  overflow-y: auto;

  .popup-item {
    flex: none;
  }
  .indent {
    flex: none;
    align-self: stretch;
    width: calc(var(--depth) * 12px - 8px);
    margin-left: 3px;
    background: repeating-linear-gradient(to right, var(--border-strong) 0 1px, #0000 0 12px);
  }
  [data-state='checked'] {
    font-weight: 600;
  }
  &:has(.indent) {
    width: 420px;
  }
  .detail {
    flex: none;
    margin-left: auto;
    color: var(--text-muted);
    font-size: var(--text-small);
  }
}
</style>
