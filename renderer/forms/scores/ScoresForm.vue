<script setup lang="ts">
import { ChevronsDownUp, ChevronsUpDown, Plus } from '@lucide/vue';
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import type { Factor } from '../../../runtime/document/scores';
import { outputOf } from '../../../runtime/nodes/scores';
import { moved } from '../../../runtime/project/keys/declarations';
import { remembered } from '../../shell/remembered';
import IconButton from '../../ui/IconButton.vue';
import PanelSection from '../../ui/PanelSection.vue';
import { withItem, type Vocabulary } from '../expression/assist';
import { figure } from './curve';
import FactorCard from './FactorCard.vue';
import type { ScoresSubject } from './ranking';
import RankingList from './RankingList.vue';

/** A ranking of up to this many children stays in view while the factors scroll under it. */
const MOST_PINNED = 5;

/** A list of factors, with what the watched agent made of them. It needs `form.css` around it. */
const props = defineProps<{
  subject: ScoresSubject;
  vocabulary: Vocabulary;
  errorAt?: (factor: number) => string | undefined;
  readonly?: boolean;
}>();
const emit = defineEmits<{
  change: [factors: readonly Factor[], label: string];
  /** Another child was clicked. */
  select: [id: string];
}>();

const cards = useTemplateRef('cards');
/** A new factor stays out of the document until it has its expression. */
const isAdding = ref(false);
/** The title of the item whose inputs are shown in place of the best one's. */
const picked = ref<string>();

const folded = remembered('scores.folded', false);

const factors = computed(() => props.subject.factors);
const shown = computed(() =>
  isAdding.value ? [...factors.value, { expression: '' }] : factors.value,
);
const ranking = computed(() => props.subject.ranking);
const ofItems = computed(() => props.subject.place?.param !== undefined);
const list = computed(() => props.subject.list);
const words = computed(() => withItem(props.vocabulary, list.value));
const current = computed(() => {
  const all = ranking.value?.contenders ?? [];
  if (!ofItems.value) return all.find(({ id }) => id === props.subject.own);
  const chosen = all.find(({ title }) => title === picked.value);
  return chosen ?? all.find(({ isBest }) => isBest) ?? all.find(({ absence }) => !absence);
});

function liveAt(at: number) {
  if (!ranking.value || at >= factors.value.length) return undefined;
  const rest = ofItems.value ? ranking.value.contenders.filter((it) => it !== current.value) : [];
  const others = rest.map(({ inputs }) => inputs[at] ?? NaN).filter((x) => !Number.isNaN(x));
  return { input: current.value?.inputs[at], others };
}

/** "weight 2 × 0.50 × 0.80, +15% as it runs" */
const working = computed(() => {
  const own = current.value;
  if (!own || own.absence || own.inputs.includes(undefined)) return undefined;
  const terms = [
    ...(own.weight === 1 ? [] : [`weight ${Number(own.weight.toPrecision(3))}`]),
    ...factors.value.map(({ curve }, at) => figure(outputOf(curve, own.inputs[at]!))),
  ];
  const bonus = own.bonus === 1 ? '' : `, +${Math.round((own.bonus - 1) * 100)}% as it runs`;
  return `${terms.join(' × ') || 'weight 1'}${bonus}`;
});
const note = computed(() => {
  const { contenders, age } = ranking.value!;
  const size = ofItems.value
    ? [`${contenders.length} item${contenders.length === 1 ? '' : 's'}`]
    : [];
  return [...size, ...(age === 0 ? [] : [`${age} s ago`])].join(', ');
});

async function add() {
  isAdding.value = true;
  await nextTick();
  cards.value?.find((card) => card?.$props.at === factors.value.length)?.focus();
}

function put(at: number, factor: Factor, label: string) {
  const isNew = at === factors.value.length;
  if (isNew) isAdding.value = false;
  else if (factor.curve && !factors.value[at]!.curve) folded.value = false;
  emit('change', factors.value.toSpliced(at, 1, factor), isNew ? 'Add factor' : label);
}

function remove(at: number) {
  if (at === factors.value.length) isAdding.value = false;
  else emit('change', factors.value.toSpliced(at, 1), 'Delete factor');
}

function choose(id: string) {
  if (!ofItems.value) return emit('select', id);
  const { title } = ranking.value!.contenders.find((it) => it.id === id)!;
  picked.value = picked.value === title ? undefined : title;
}
</script>

<template>
  <PanelSection :title="subject.title" :count="factors.length" collapsible>
    <template #actions>
      <span v-if="ranking" class="note">{{ note }}</span>
      <IconButton
        v-if="factors.some(({ curve }) => curve)"
        :icon="folded ? ChevronsUpDown : ChevronsDownUp"
        :label="folded ? 'Show the curves' : 'Hide the curves'"
        @click="folded = !folded"
      />
      <IconButton v-if="subject.place && !readonly" :icon="Plus" label="Add factor" @click="add" />
    </template>
    <div
      v-if="ranking"
      class="standing"
      :class="{ pinned: ofItems || ranking.contenders.length <= MOST_PINNED }"
    >
      <RankingList :ranking="ranking" :current="current?.id" @choose="choose" />
      <p
        v-if="ofItems ? factors.length > 1 : subject.place"
        class="working truncate"
        :title="working"
      >
        {{ working }}
      </p>
    </div>
    <template v-if="subject.place">
      <p v-if="shown.length === 0" class="hint">
        {{
          ofItems
            ? 'With no factor, the first item that passes is chosen.'
            : 'With no factor, its score is its weight.'
        }}
        A factor is a number, such as a distance, put through a curve.
      </p>
      <FactorCard
        v-for="(factor, at) in shown"
        ref="cards"
        :key="at"
        :factor="factor"
        :at="at"
        :count="factors.length"
        :vocabulary="words"
        :live="liveAt(at)"
        :error="errorAt?.(at)"
        :folded="folded"
        :readonly="readonly"
        @change="(next, label) => put(at, next, label)"
        @move="emit('change', moved(factors, at, $event), 'Move factor')"
        @remove="remove(at)"
      />
    </template>
  </PanelSection>
</template>

<style scoped>
.note,
.working {
  color: var(--text-muted);
  font-size: var(--text-tiny);
  font-variant-numeric: tabular-nums;
}
.note {
  padding-right: 4px;
}
.standing {
  padding-bottom: 4px;
  background: var(--bg-panel);
}
@media (height > 700px) {
  .pinned {
    position: sticky;
    z-index: 2;
    top: 0;
  }
  /* What takes the focus is scrolled clear of it. */
  .pinned ~ .card :deep(:is(input, button, [tabindex], .cm-content)) {
    scroll-margin-top: 160px;
  }
}
.working {
  height: 20px;
  padding: 0 16px 0 12px;
  line-height: 22px;
  text-align: right;
}
</style>
