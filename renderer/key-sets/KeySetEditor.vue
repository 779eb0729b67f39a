<script setup lang="ts">
import { KeyRound, Table2 } from '@lucide/vue';
import { computed } from 'vue';
import type { KeySetDocument } from '../../runtime/document/key-set';
import { fileStem } from '../../runtime/document/paths';
import { patched } from '../../runtime/project/edit/rewrite';
import TreeBlackboard from '../blackboard/TreeBlackboard.vue';
import { useUsages } from '../project-index/usages';
import { useDocuments } from '../shell/documents';
import { showTuning } from '../tuning/store';
import AppButton from '../ui/AppButton.vue';
import TextField from '../ui/TextField.vue';
import PresetList from './PresetList.vue';

const props = defineProps<{ path: string; active: boolean }>();

const documents = useDocuments();
const comment = computed(() => documents.get('keySet', props.path)?.comment ?? '');

function setComment(text: string) {
  if (!documents.opened(props.path)) return;
  documents.edit<KeySetDocument>(props.path, 'Change comment', (set) =>
    patched(set, { comment: text.trim() || undefined }),
  );
}
</script>

<template>
  <div class="key-set-editor" tabindex="0" role="group" :aria-label="`Key set ${fileStem(path)}`">
    <div class="page">
      <div class="top">
        <KeyRound :size="16" class="muted" aria-hidden="true" />
        <h2 class="truncate">{{ fileStem(path) }}</h2>
        <AppButton @click="useUsages().find({ of: 'file', name: path })">Find usages</AppButton>
        <AppButton :icon="Table2" @click="showTuning">Tuning table</AppButton>
      </div>
      <div class="comment">
        <TextField
          :model-value="comment"
          label="Comment on the set"
          placeholder="What these keys are for. Each tree that uses this set has them all."
          prose
          @update:model-value="setComment"
        />
      </div>
      <TreeBlackboard :key="path" :path="path" class="sections"><PresetList /></TreeBlackboard>
    </div>
  </div>
</template>

<style scoped>
.key-set-editor {
  container-type: inline-size;
  height: 100%;
  padding: 0 12px;
  overflow-y: auto;
  outline: none;
  background: var(--bg-panel);
}
.page {
  max-width: 1040px;
  margin: 0 auto;
  padding: 8px 0 32px;
}
.top {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 8px 12px 10px;
}
.top h2 {
  flex: 1;
  font-size: 15px;
  font-weight: 600;
}
.comment {
  padding: 0 12px 10px;
}
/* With room to spare, the keys have a column to themselves. */
@container (width >= 760px) {
  .sections {
    display: grid;
    grid-template-columns: minmax(0, 4fr) minmax(0, 3fr);
    grid-template-rows: repeat(4, auto) 1fr;
    column-gap: 24px;
  }
  .sections > :deep(.keys) {
    grid-row: 1 / -1;
    border-top: 1px solid var(--border);
  }
}
</style>
