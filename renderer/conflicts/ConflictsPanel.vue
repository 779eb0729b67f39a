<script setup lang="ts">
import { computed } from 'vue';
import type { Conflict } from '../../runtime/document/conflicts';
import { fileName } from '../../runtime/document/paths';
import { conflictWords, thirdValueWords } from '../../runtime/project/diff/words';
import { settle, type Choice } from '../../runtime/project/merge/settle';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useTabs } from '../shell/tabs';
import AppButton from '../ui/AppButton.vue';
import { toast } from '../ui/toasts';
import { openConflicts, otherFilesInConflict } from './open-conflicts';

const catalogue = useCatalogue();
const documents = useDocuments();
const tabs = useTabs();
const SIDES = { ours: 'Ours', theirs: 'Theirs' };

const rows = computed(() =>
  openConflicts().map((conflict) => {
    const document = documents.documentAt(tabs.active!);
    return {
      conflict,
      words: conflictWords(document, conflict, catalogue.guides),
      third: thirdValueWords(document, conflict, catalogue.guides),
    };
  }),
);

// The next conflict moves up under the pointer and the focus. So the second click of a double click
// does nothing, and nor does a key that is held down.
function ignoreRepeat(event: KeyboardEvent): void {
  if (event.repeat) event.preventDefault();
}

function take(event: MouseEvent, conflict: Conflict, choice: Choice): void {
  if (event.detail > 1) return;
  const label = choice === 'current' ? 'Keep as it is now' : `Take ${choice}`;
  documents.edit<object>(tabs.active!, label, (document) =>
    settle(document, conflict, choice, catalogue.types),
  );
  if (openConflicts().length === 0) tellSettled();
}

function tellSettled(): void {
  const [next, ...more] = otherFilesInConflict();
  if (next === undefined) return toast('All conflicts are settled. Save to finish.');
  const rest = more.length > 0 ? `${more.length + 1} other files have` : `${fileName(next)} has`;
  toast(`This file is settled, and needs saving. ${rest} conflicts too.`, {
    action: { label: 'Open', run: () => tabs.open(next) },
  });
}
</script>

<template>
  <div class="conflicts">
    <p class="muted">
      Both sides of a merge changed these. Click the one to keep, or make your own change and keep
      that. Each choice can be undone.
    </p>
    <ul aria-label="Conflicts" @keydown.enter="ignoreRepeat">
      <li
        v-for="({ conflict, words, third }, index) in rows"
        :key="index"
        :aria-label="words.subject"
      >
        <button
          v-if="conflict.node !== undefined"
          class="link subject"
          @click="tabs.open(tabs.active!, { node: conflict.node })"
        >
          {{ words.subject }}
        </button>
        <span v-else class="subject">{{ words.subject }}</span>
        <AppButton
          v-for="(title, side) in SIDES"
          :key="side"
          class="side"
          :title="words[side]"
          @click="take($event, conflict, side)"
        >
          <span class="muted">{{ title }}</span>
          <span class="words">{{ words[side] }}</span>
        </AppButton>
        <AppButton class="side" @click="take($event, conflict, 'current')">
          <span :class="{ muted: third }">Keep as it is now</span>
          <span v-if="third" class="words">{{ third }}</span>
        </AppButton>
      </li>
    </ul>
  </div>
</template>

<style scoped>
.conflicts {
  min-height: 0;
  padding: 6px 12px 10px;
  overflow-y: auto;
}
p {
  font-size: var(--text-small);
}
ul {
  margin: 0;
  padding: 0;
}
li {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  align-items: center;
  gap: 8px;
  padding-top: 6px;
}
.subject {
  justify-self: start;
  overflow-wrap: anywhere;
  text-align: left;
}
li .side {
  justify-content: start;
  align-items: baseline;
  align-self: stretch;
  height: auto;
  padding-block: 4px;
  white-space: normal;
}
.side > :first-child {
  flex: none;
}
.words {
  overflow-wrap: anywhere;
  text-align: left;
}
</style>
