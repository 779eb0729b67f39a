<script setup lang="ts" generic="T extends Choice">
import { Search } from '@lucide/vue';
import {
  computed,
  nextTick,
  onBeforeUnmount,
  onMounted,
  ref,
  useId,
  useTemplateRef,
  watch,
} from 'vue';
import NodeIcon from '../../ui/NodeIcon.vue';
import { search, type Choice } from './choices';

/** A searchable list at a point of the window, open for as long as it is mounted. */
const props = defineProps<{ label: string; choices: readonly T[]; at: { x: number; y: number } }>();
const emit = defineEmits<{ pick: [choice: T]; close: [] }>();

const [WIDTH, HEIGHT, MARGIN] = [320, 420, 8];
const PAGE = 8;

const dialog = useTemplateRef('dialog');
const prefix = useId();
const query = ref('');
const index = ref(0);
const found = computed(() => search(props.choices, query.value));
const current = computed(() => found.value[index.value]?.choice);

const box = computed(() => {
  const within = (at: number, size: number, room: number) =>
    `${Math.max(MARGIN, Math.min(at, room - size - MARGIN))}px`;
  return {
    left: within(props.at.x, WIDTH, innerWidth),
    top: within(props.at.y, HEIGHT, innerHeight),
    width: `${WIDTH}px`,
    maxHeight: `${Math.min(HEIGHT, innerHeight - 2 * MARGIN)}px`,
  };
});

onMounted(() => dialog.value?.showModal());
onBeforeUnmount(() => dialog.value?.close());
watch(query, () => void highlight(0));

async function highlight(to: number) {
  index.value = Math.max(0, Math.min(to, found.value.length - 1));
  await nextTick();
  document.getElementById(`${prefix}-${index.value}`)?.scrollIntoView({ block: 'nearest' });
}

/** The focus goes back first, so that the owner is free to move it. */
function finish(choice?: T) {
  dialog.value?.close();
  if (choice) emit('pick', choice);
  emit('close');
}

function onKey(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE }[event.key];
  if (step) void highlight(index.value + step);
  else if (event.key === 'Escape' || event.key === 'Tab') finish();
  else if (event.key !== 'Enter' || event.isComposing) return;
  else if (current.value) finish(current.value);
  event.preventDefault();
}
</script>

<template>
  <Teleport to="body">
    <dialog
      ref="dialog"
      class="popup search-menu"
      :style="box"
      :aria-label="label"
      @keydown.stop="onKey"
      @pointerdown.self="finish()"
      @contextmenu.prevent
    >
      <label class="field">
        <Search :size="14" aria-hidden="true" />
        <input
          v-model="query"
          role="combobox"
          aria-expanded="true"
          :aria-label="label"
          :placeholder="label"
          :aria-controls="`${prefix}-list`"
          :aria-activedescendant="current && `${prefix}-${index}`"
          :aria-describedby="`${prefix}-help`"
          autofocus
        />
      </label>
      <div
        :id="`${prefix}-list`"
        class="list"
        role="listbox"
        :aria-label="label"
        @mousedown.prevent
      >
        <template v-for="({ choice, alias, heading }, i) in found" :key="i">
          <div v-if="heading" class="heading" aria-hidden="true">{{ heading }}</div>
          <div
            :id="`${prefix}-${i}`"
            class="popup-item"
            role="option"
            :aria-label="choice.title"
            :aria-selected="i === index"
            :data-highlighted="i === index || undefined"
            @pointermove="index = i"
            @click="finish(choice)"
          >
            <NodeIcon :icon="choice.icon" :kind="choice.kind" />
            <span class="truncate">{{ choice.title }}</span>
            <span class="aside truncate">{{
              alias ? `also “${alias}”` : query && choice.group
            }}</span>
          </div>
        </template>
      </div>
      <p :id="`${prefix}-help`" class="help" role="status">
        {{ current ? current.help : `Nothing matches “${query}”. Try fewer letters.` }}
      </p>
    </dialog>
  </Teleport>
</template>

<style scoped>
.search-menu[open] {
  position: fixed;
  display: flex;
  flex-direction: column;
  margin: 0;
  padding: 0;
  overflow: hidden;
}
.search-menu::backdrop {
  background: none;
}
.field {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 0 12px;
  border-bottom: 1px solid var(--border);
  color: var(--text-faint);
}
input {
  flex: 1;
  min-width: 0;
  height: 36px;
  padding: 0;
  border: 0;
  outline: none;
  background: none;
  color: var(--text);
}
.list {
  padding: 4px;
  overflow-y: auto;
  scroll-padding: 30px 0 4px;
}
.list:empty {
  display: none;
}
.heading {
  padding: 6px 8px 3px;
  color: var(--text-faint);
  font-size: var(--text-tiny);
  font-weight: 600;
}
.aside {
  flex: 1;
  color: var(--text-muted);
  font-size: var(--text-small);
  text-align: right;
}
.help {
  flex: none;
  min-height: 84px;
  max-height: 50%;
  padding: 8px 12px;
  overflow: hidden;
  border-top: 1px solid var(--border);
  background: var(--bg-panel);
  color: var(--text-muted);
  font-size: var(--text-small);
  overflow-wrap: anywhere;
}
</style>
