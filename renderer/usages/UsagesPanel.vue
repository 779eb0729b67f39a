<script setup lang="ts">
import { computed, onMounted, useTemplateRef, watch } from 'vue';
import { fileKind, fileName } from '../../runtime/document/paths';
import type { Named } from '../../runtime/project/index/usages';
import { useAnswer } from '../project-index/answer';
import { useGraph } from '../project-index/graph';
import HitList from '../project-index/HitList.vue';
import { openHit, tallyOf } from '../project-index/hits';
import { useUsages } from '../project-index/usages';
import { preview } from '../refactoring/preview';
import { useCatalogue } from '../shell/catalogue';
import AppButton from '../ui/AppButton.vue';
import ComboField from '../ui/ComboField.vue';
import EmptyState from '../ui/EmptyState.vue';

const usages = useUsages();
const catalogue = useCatalogue();
const bar = useTemplateRef('bar');
const { answer: found, isBehind } = useAnswer(
  'usages',
  () => usages.subject && ([usages.subject] as const),
);
const { answer: names } = useAnswer('names', () => [] as const);

const idOf = ({ of, name, enum: owner }: Named) => JSON.stringify([of, name, owner]);
const nounOf = ({ of, name }: Named) =>
  of === 'file'
    ? (fileKind(name)?.replace('keySet', 'key set') ?? 'file')
    : of === 'type'
      ? 'node type'
      : of;
function titleOf({ of, name, enum: owner }: Named) {
  if (of === 'file') return fileName(name);
  if (of === 'option') return `${owner}.${name}`;
  return (of === 'type' && catalogue.guides.get(name)?.title) || name;
}

const choices = computed(() => {
  const all: Named[] = [...(usages.subject ? [usages.subject] : []), ...(names.value ?? [])];
  return new Map(all.map((it) => [idOf(it), it]));
});
const options = computed(() =>
  [...choices.value].map(([value, it]) => ({
    value,
    label: it.of === 'file' ? it.name : titleOf(it),
    detail: nounOf(it),
  })),
);
const others = computed(() => usages.related.filter((it) => it !== usages.subject));

const action = computed(() => {
  if (!usages.subject) return undefined;
  const { of, name, ...scope } = usages.subject;
  if (of === 'file') return { label: 'Show in graph', run: () => useGraph().show(name) };
  if (of === 'type')
    return { label: 'Replace…', run: () => preview({ kind: 'replaceType', from: name, to: '' }) };
  async function run() {
    const done = await preview({ kind: 'rename', of: of as 'key', from: name, to: name, ...scope });
    if (done?.kind === 'rename')
      [usages.subject, usages.related] = [{ of, name: done.to, ...scope }, []];
  }
  return { label: 'Rename…', run };
});

function choose(id: string) {
  const { of, name, enum: owner } = choices.value.get(id)!;
  usages.find({ of, name, enum: owner });
}

function takeFocus() {
  if (!usages.wantsFocus) return;
  usages.wantsFocus = false;
  bar.value?.querySelector('input')?.focus();
}
onMounted(takeFocus);
watch(() => usages.wantsFocus, takeFocus, { flush: 'post' });
</script>

<template>
  <div ref="bar" class="bar">
    <span class="noun muted"
      >Usages of {{ usages.subject ? `the ${nounOf(usages.subject)}` : '' }}</span
    >
    <ComboField
      class="subject"
      label="Usages of"
      placeholder="Type a name"
      :model-value="usages.subject && idOf(usages.subject)"
      :options="options"
      @update:model-value="choose"
    />
    <AppButton v-if="action" @click="action.run">{{ action.label }}</AppButton>
    <span v-if="others.length > 0" class="also muted">Also:</span>
    <button
      v-for="it in others"
      :key="idOf(it)"
      type="button"
      class="other link truncate"
      @click="usages.subject = it"
    >
      {{ nounOf(it) }} {{ titleOf(it) }}
    </button>
    <span class="tally muted truncate" role="status">{{
      found?.files.length ? tallyOf(found, 'usage') : ''
    }}</span>
  </div>
  <HitList
    v-if="found?.files.length"
    label="Usages"
    :files="found.files"
    :aria-busy="isBehind"
    @open="openHit"
  />
  <EmptyState v-else-if="!usages.subject">
    Pick a key, event, preset or any other name here, or right-click one and choose Find usages.
  </EmptyState>
  <EmptyState v-else-if="isBehind">Looking…</EmptyState>
  <EmptyState v-else>Nothing in the project uses {{ titleOf(usages.subject) }}.</EmptyState>
</template>

<style scoped>
.bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  padding: 4px 12px;
}
.noun {
  flex: none;
}
.subject {
  flex: 0 1 220px;
  min-width: 120px;
}
.also {
  margin-left: 4px;
  font-size: var(--text-small);
}
.other {
  padding-inline: 3px;
  flex-shrink: 10;
  min-height: 24px;
  font-size: var(--text-small);
}
.tally {
  flex: 1 1000 auto;
  font-size: var(--text-small);
  text-align: right;
}
</style>
