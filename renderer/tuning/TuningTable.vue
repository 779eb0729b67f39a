<script setup lang="ts">
import { ChevronDown, Table2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { Declaring } from '../../runtime/document/key-set';
import { fileStem } from '../../runtime/document/paths';
import type { SeenKey } from '../../runtime/document/seen';
import { typeLabel, type Value } from '../../runtime/expression/values';
import { setInPreset, setOverride, setStart } from '../../runtime/project/keys/overrides';
import FileLink from '../forms/FileLink.vue';
import { bandsOf, type Band } from '../forms/key-bands';
import { provideTreeEditing } from '../forms/tree-editing';
import { seenAt } from '../project-index/seen';
import EmptyState from '../ui/EmptyState.vue';
import { showMenu } from '../ui/menu';
import SearchField from '../ui/SearchField.vue';
import { presetMenu } from './presets';
import { useTuning } from './store';
import { cellOf, columnsOf, sliderOf, startOf, straysOf } from './table';
import TuningCell from './TuningCell.vue';

const props = defineProps<{ path: string }>();

const PAGE = 60;

const editing = provideTreeEditing(props.path);
const tuning = useTuning();
const shown = ref(PAGE);

const columns = computed(() => columnsOf(editing.seen));
const reach = computed(
  () => new Map(editing.seen.sets.map((set) => [set, new Set([set, ...seenAt(set).sets])])),
);
const hasKey = (file: string, key: SeenKey) => reach.value.get(file)?.has(key.file) ?? true;

/** An entity is known only in a scene, so there is nothing to give it here. */
const keys = computed(() => editing.keys.filter(({ type, item }) => (item ?? type) !== 'entity'));
const rows = computed(() => {
  const wanted = tuning.filter.trim().toLowerCase();
  return keys.value
    .filter(({ name, group }) => [name, group].some((it) => it?.toLowerCase().includes(wanted)))
    .map((key) => {
      const cells = columns.value.map((column) => cellOf(key, column, props.path, hasKey));
      return { key, group: key.group, file: key.file, cells };
    })
    .filter(({ cells }) => !tuning.onlyChanged || cells.some(({ given }) => given !== undefined));
});
/** Keys with ranges are the ones to tune, so their groups come first, and then the other groups. */
const rankOf = (band: Band<{ key: SeenKey }>) =>
  band.keys.some(({ key }) => sliderOf(key)) ? 0 : band.group ? 1 : 2;
const bands = computed(() => {
  let room = shown.value;
  return bandsOf(rows.value, props.path)
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((band) => ({ ...band, keys: band.keys.filter(() => room-- > 0) }))
    .filter((band) => band.keys.length > 0);
});
const strays = computed(() => straysOf(editing.seen, hasKey));

const starting = (key: SeenKey) => (it: Declaring, given: unknown) =>
  key.valueFrom
    ? setOverride(it, key.name, given)
    : setStart(it, key.name, given as Value | undefined);
const inPreset = (preset: string, key: string) => (it: Declaring, given: unknown) =>
  setInPreset(it, preset, key, given);

function forget({ file, preset, key }: (typeof strays.value)[number]) {
  tuning.edit(file, `Remove ${key} from ${preset}`, (it) => inPreset(preset, key)(it, undefined));
}
</script>

<template>
  <EmptyState v-if="keys.length === 0 && columns.length === 0" :icon="Table2">
    {{ fileStem(path) }} has no keys to tune. Add a key, and give it a range for a slider.
  </EmptyState>
  <div v-else class="sheet">
    <table :aria-label="`Tuning of ${fileStem(path)}`">
      <thead>
        <tr>
          <td class="corner">
            <SearchField v-model="tuning.filter" label="Find a key" />
          </td>
          <th scope="col"><span class="title">Starts as</span></th>
          <th v-for="column in columns" :key="column.name" scope="col">
            <button
              type="button"
              class="title"
              aria-haspopup="menu"
              :title="column.layers.map((it) => it.comment ?? `In ${it.file}`).join('\n')"
              @click="showMenu($event, presetMenu(path, column))"
              @contextmenu="showMenu($event, presetMenu(path, column))"
            >
              <span class="truncate">{{ column.name }}</span>
              <ChevronDown :size="13" aria-hidden="true" />
            </button>
          </th>
          <td class="rest" />
        </tr>
      </thead>
      <tbody v-for="band in bands" :key="band.id">
        <tr v-if="bands.length > 1 || band.group || band.file !== path" class="band">
          <th scope="rowgroup" :colspan="columns.length + 3">
            <div>
              <span>{{ band.group || (bands[0]!.group ? 'Other keys' : 'Keys') }}</span>
              <template v-if="band.file !== path">
                <span class="from">in</span>
                <FileLink :path="band.file" />
              </template>
            </div>
          </th>
        </tr>
        <tr v-for="{ key, cells } in band.keys" :key="key.name">
          <th
            scope="row"
            :title="[`${key.name}: ${typeLabel(key)}`, key.comment ?? []].flat().join('\n')"
          >
            <span class="name truncate">{{ key.name }}</span>
          </th>
          <TuningCell :seen="key" :cell="startOf(key)" :label="key.name" :change="starting(key)" />
          <TuningCell
            v-for="(cell, at) in cells"
            :key="columns[at]!.name"
            :seen="key"
            :cell="cell"
            :label="`${key.name} in ${columns[at]!.name}`"
            :change="inPreset(columns[at]!.name, key.name)"
            in-preset
          />
          <td />
        </tr>
      </tbody>
    </table>
    <p v-if="rows.length === 0" class="foot muted">
      {{ tuning.filter ? 'No key has that in its name.' : 'No preset changes a key yet.' }}
    </p>
    <p v-else-if="rows.length > shown" class="foot">
      <button type="button" class="link" @click="shown *= 4">
        Show more of the {{ rows.length }} keys
      </button>
    </p>
    <p v-for="(stray, at) in strays" :key="at" class="foot field-error">
      {{ stray.preset }} has a value for “{{ stray.key }}”, and {{ fileStem(stray.file) }} has no
      such key.
      <button type="button" class="link" @click="forget(stray)">Remove it</button>
    </p>
  </div>
</template>

<style scoped>
.sheet {
  flex: 1;
  height: 100%;
  min-height: 0;
  overflow: auto;
  scroll-padding: 34px 0 0 148px;
}
table {
  width: 100%;
  border-spacing: 0;
  table-layout: fixed;
}
th {
  padding: 0;
  font-weight: 400;
  text-align: left;
}
thead :is(th, td) {
  position: sticky;
  top: 0;
  z-index: 2;
  width: 150px;
  height: 32px;
  border-bottom: 1px solid var(--border);
  background: var(--bg-panel);
}
thead th {
  padding: 0 3px;
}
thead .corner {
  left: 0;
  z-index: 3;
  width: 148px;
  padding: 0 8px;
}
thead .rest {
  width: auto;
}
.title {
  display: flex;
  align-items: center;
  gap: 4px;
  max-width: 100%;
  height: 24px;
  padding: 0 6px;
  border-radius: var(--radius);
  font-weight: 600;
}
.title svg {
  flex: none;
  color: var(--text-muted);
}
button.title:hover {
  background: var(--bg-hover);
}
th[scope='row'] {
  position: sticky;
  left: 0;
  z-index: 1;
  border-bottom: 1px solid var(--border);
  background: var(--bg-panel);
  vertical-align: top;
}
.name {
  display: block;
  padding: 1px 8px 1px 12px;
  line-height: var(--control-height);
}
tbody :deep(td) {
  border-bottom: 1px solid var(--border);
  border-left: 1px solid var(--border);
}
.band th {
  border-bottom: 1px solid var(--border);
  background: var(--bg-hover);
}
.band div {
  position: sticky;
  left: 0;
  display: flex;
  align-items: center;
  gap: 5px;
  width: fit-content;
  height: 24px;
  padding-left: 12px;
  color: var(--text-muted);
  font-size: var(--text-small);
  font-weight: 600;
}
.from {
  font-weight: 400;
}
.foot {
  position: sticky;
  left: 0;
  padding: 6px 12px;
}
</style>
