<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue';
import { FILE_ENDINGS, fileStem, folderOf } from '../../runtime/document/paths';
import { movableKeys } from '../refactoring/move-keys';
import { pathFor } from '../shell/file-names';
import { useProject } from '../shell/project';
import { usualFolder } from '../shell/usual-folders';
import CheckBox from '../ui/CheckBox.vue';
import SelectField from '../ui/SelectField.vue';

/** Chooses among the own keys of `file`, and the key set that they go to. */
const { file } = defineProps<{ file: string }>();
const keys = defineModel<readonly string[]>('keys', { required: true });
const to = defineModel<string>('to', { required: true });
defineEmits<{ submit: [] }>();

const NEW = 'new';

const offered = movableKeys(file);
const sets = useProject()
  .filesOf('keySet')
  .filter((path) => path !== file);
const options = [
  { value: NEW, label: 'A new key set' },
  ...sets.map((path) => ({ value: path, label: fileStem(path), detail: folderOf(path) })),
];
const chosen = ref(sets.includes(to.value) ? to.value : NEW);
const name = ref(fileStem(to.value));
const hasAll = computed(() => keys.value.length === offered.length);

watchEffect(() => {
  const typed = pathFor(usualFolder('keySet'), name.value.trim(), FILE_ENDINGS.keySet);
  to.value = chosen.value === NEW ? typed : chosen.value;
});

function tick(key: string, isTicked: boolean) {
  keys.value = offered.filter((it) => (it === key ? isTicked : keys.value.includes(it)));
}
</script>

<template>
  <div class="choices">
    <span class="muted">To</span>
    <div class="target">
      <SelectField v-model="chosen" label="Key set" :options="options" />
      <input
        v-if="chosen === NEW"
        v-model="name"
        class="control"
        aria-label="Name of the new key set"
        autofocus
        @focus="($event.target as HTMLInputElement).select()"
        @keydown.enter.prevent="$event.isComposing || $emit('submit')"
      />
    </div>
    <span class="muted">Keys</span>
    <div class="keys" role="group" aria-label="Keys to move">
      <CheckBox
        v-for="key in offered"
        :key="key"
        :model-value="keys.includes(key)"
        :label="key"
        @update:model-value="tick(key, $event)"
      />
    </div>
    <button type="button" class="link all" @click="keys = hasAll ? [] : offered">
      {{ hasAll ? 'Choose none' : 'Choose all' }}
    </button>
  </div>
</template>

<style scoped>
.choices {
  display: grid;
  flex: none;
  grid-template-columns: auto 1fr;
  align-items: baseline;
  gap: 8px 10px;
  margin-top: 4px;
}
.target {
  display: grid;
  grid-template-columns: 220px 220px;
  gap: 8px;
}
.keys {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 0 10px;
  max-height: 22vh;
  overflow: hidden auto;
}
.all {
  grid-column: 2;
  justify-self: start;
  min-height: 24px;
  margin-top: -6px;
  font-size: var(--text-small);
}
</style>
