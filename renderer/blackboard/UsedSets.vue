<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { normalisePath } from '../../runtime/document/paths';
import { seenBy } from '../../runtime/document/seen';
import { counted } from '../../runtime/nodes/wording';
import { moved } from '../../runtime/project/keys/declarations';
import { setOverride, withMember } from '../../runtime/project/keys/overrides';
import FileLink from '../forms/FileLink.vue';
import { orderEntries } from '../forms/order-menu';
import { useTreeEditing } from '../forms/tree-editing';
import { liesAt, listed } from '../forms/wording';
import { useProject } from '../shell/project';
import IconButton from '../ui/IconButton.vue';
import { showMenu } from '../ui/menu';
import { toast } from '../ui/toasts';

/** The key sets that a file uses, and its `values` for keys that none of them has. */
const editing = useTreeEditing();
const project = useProject();

const rows = computed(() =>
  (editing.tree.uses ?? []).map((written, at) => {
    const path = normalisePath(written) ?? written;
    const notes = editing.problemsOf().filter((problem) => liesAt(problem, 'uses', at));
    return { path, exists: !!project.onDisk(path), notes };
  }),
);
const strays = computed(() =>
  Object.keys(editing.tree.values ?? {}).filter(
    (name) => !editing.keys.some((key) => key.name === name && key.file !== editing.path),
  ),
);

/** The overrides of the keys that go with the set go too. */
function remove(at: number) {
  const before = editing.keys;
  editing.edit('Stop using key set', (tree) => {
    const rest = withMember(tree, 'uses', tree.uses!.toSpliced(at, 1));
    const left = new Set(seenBy(rest, editing.surroundings.keySetAt).keys.map(({ name }) => name));
    const gone = before.map(({ name }) => name).filter((name) => !left.has(name));
    const used = gone.filter((name) => editing.uses.key.has(name));
    if (used.length > 0)
      toast(
        `${counted(used.length, 'key')} of that set ${used.length > 1 ? 'are' : 'is'} still in use: ${listed(used)}.`,
      );
    return gone.reduce((it, name) => setOverride(it, name, undefined), rest);
  });
}

function openMenu(event: Event, at: number) {
  const move = (by: number) =>
    editing.edit('Move key set', (tree) => withMember(tree, 'uses', moved(tree.uses!, at, by)));
  showMenu(event, [
    ...orderEntries(at, rows.value.length, move),
    { label: 'Stop using', run: () => remove(at) },
  ]);
}

const forget = (name: string) =>
  editing.edit(`Remove value of ${name}`, (tree) => setOverride(tree, name, undefined));
</script>

<template>
  <div v-if="rows.length > 0" class="uses" role="group" aria-label="Key sets in use">
    <span class="muted">Uses</span>
    <span
      v-for="({ path, exists }, at) in rows"
      :key="at"
      class="chip"
      @contextmenu="openMenu($event, at)"
    >
      <FileLink v-if="exists" :path="path" />
      <span v-else class="missing truncate">{{ path }}</span>
      <IconButton :icon="X" :label="`Stop using ${path}`" @click="remove(at)" />
    </span>
  </div>
  <p v-for="(note, at) in rows.flatMap(({ notes }) => notes)" :key="at" class="field-error note">
    {{ note.message }} {{ note.remedy }}
  </p>
  <p v-for="name in strays" :key="name" class="field-error note">
    There is a starting value for “{{ name }}”, which no key set here has.
    <button type="button" class="link" @click="forget(name)">Remove it</button>
  </p>
</template>

<style scoped>
.uses {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 4px 6px;
  padding: 0 12px 6px;
  font-size: var(--text-small);
}
.chip {
  display: flex;
  align-items: center;
  min-width: 0;
  padding-left: 7px;
  border-radius: var(--radius);
  background: var(--bg-hover);
}
.missing {
  color: var(--error);
}
.note {
  margin: 0 12px 6px;
}
</style>
