<script setup lang="ts">
import { CaseSensitive, FileSearch, Replace, WholeWord } from '@lucide/vue';
import { computed, onMounted, useTemplateRef, watch, watchEffect } from 'vue';
import { FIELDS } from '../../runtime/project/search/texts';
import { useAnswer } from '../project-index/answer';
import HitList from '../project-index/HitList.vue';
import { openHit, tallyOf } from '../project-index/hits';
import { preview } from '../refactoring/preview';
import AppButton from '../ui/AppButton.vue';
import EmptyState from '../ui/EmptyState.vue';
import IconButton from '../ui/IconButton.vue';
import SearchField from '../ui/SearchField.vue';
import SelectField from '../ui/SelectField.vue';
import { useSearch } from './store';

const PLACES = [
  { value: 'all' as const, label: 'Everywhere' },
  ...FIELDS.map((value) => ({ value, label: `In ${value === 'keys' ? 'blackboards' : value}` })),
];
const TOGGLES = [
  { flag: 'matchCase', icon: CaseSensitive, label: 'Match case' },
  { flag: 'wholeWord', icon: WholeWord, label: 'Whole word' },
  { flag: 'onlyOpenFile', icon: FileSearch, label: 'Only the open file' },
  { flag: 'isReplacing', icon: Replace, label: 'Replace' },
] as const;

const search = useSearch();
const bar = useTemplateRef('bar');
const list = useTemplateRef('list');
const { answer: found, isBehind } = useAnswer(
  'search',
  () => search.query && ([search.query] as const),
);
const hasHits = computed(() => Boolean(found.value?.files.length));

watchEffect(
  () => (search.tally = found.value && hasHits.value ? tallyOf(found.value, 'result') : ''),
);

function takeFocus() {
  if (!search.wantsFocus) return;
  search.wantsFocus = false;
  bar.value?.querySelector('input')?.focus();
  bar.value?.querySelector('input')?.select();
}
onMounted(takeFocus);
watch(() => search.wantsFocus, takeFocus, { flush: 'post' });

function replace() {
  const { query, replacement } = search;
  return query && hasHits.value && preview({ kind: 'replaceText', query, to: replacement });
}
</script>

<template>
  <div ref="bar" class="bar">
    <SearchField
      v-model="search.text"
      class="field"
      label="Search the project"
      @keydown.down.prevent="list?.focus()"
      @keydown.enter.prevent="$event.isComposing || list?.focus()"
    />
    <SelectField v-model="search.field" class="where" label="Where to search" :options="PLACES" />
    <IconButton
      v-for="{ flag, icon, label } in TOGGLES"
      :key="flag"
      :icon="icon"
      :label="label"
      :aria-pressed="search[flag]"
      @click="search[flag] = !search[flag]"
    />
    <template v-if="search.isReplacing">
      <input
        v-model="search.replacement"
        class="control field"
        aria-label="Replace with"
        placeholder="Replace with"
        @keydown.enter.prevent="$event.isComposing || replace()"
      />
      <AppButton :disabled="!hasHits" @click="replace">Replace…</AppButton>
    </template>
  </div>
  <HitList
    v-if="found && hasHits"
    ref="list"
    label="Search results"
    :files="found.files"
    :aria-busy="isBehind"
    @open="openHit"
  />
  <EmptyState v-else-if="!search.query">
    Search the names, types, parameters, comments and keys of every tree, and every script.
  </EmptyState>
  <EmptyState v-else-if="!found">Searching…</EmptyState>
  <EmptyState v-else>Nothing matches “{{ search.text }}”.</EmptyState>
</template>

<style scoped>
.bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 4px;
  padding: 4px 12px 4px 8px;
}
.field {
  flex: 0 1 240px;
  min-width: 90px;
}
.where {
  flex: 0 0 128px;
}
</style>
