<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed } from 'vue';
import { COMPONENT_NAMES, COMPONENTS } from '../../runtime/arena/components';
import type { ComponentName, SceneEntity } from '../../runtime/arena/scene';
import { keyTypesOf, renameInScene } from '../../runtime/project/refactor/rename-entity';
import PointField from '../forms/scene/PointField.vue';
import { useSurroundings } from '../project-index/surroundings';
import { renameAsTyped } from '../refactoring/typed-name';
import AppButton from '../ui/AppButton.vue';
import FieldRow from '../ui/FieldRow.vue';
import { showMenu } from '../ui/menu';
import NumberField from '../ui/NumberField.vue';
import TextField from '../ui/TextField.vue';
import BackToScene from './BackToScene.vue';
import type { Bench } from './bench';
import { TOOLS } from './commands';
import ComponentSection from './ComponentSection.vue';
import { agreed, nameFault, presetOf, setComponent, update } from './edits';

/** With several entities, it shows what they have in common and changes them all. */
const { bench, indexes } = defineProps<{ bench: Bench; indexes: readonly number[] }>();

const entities = computed(() => indexes.flatMap((index) => bench.scene.entities[index] ?? []));
const lone = computed(() => (indexes.length === 1 ? entities.value[0] : undefined));
const tool = computed(() => TOOLS[agreed(entities.value.map(presetOf)) ?? 'entity']);
const shared = computed(() =>
  COMPONENT_NAMES.filter((name) => entities.value.every((it) => it[name])),
);
const missing = computed(() => COMPONENT_NAMES.filter((name) => !shared.value.includes(name)));
const team = computed(() => agreed(entities.value.map((it) => it.team ?? '')));
/** The field must outlast being emptied by the typing in it. */
const hasComment = computed<boolean>((had) => had || Boolean(lone.value?.comment));

function set(label: string, changes: Partial<SceneEntity>) {
  bench.edit(label, (scene) =>
    indexes.reduce((edited, index) => update(edited, 'entities', index, changes), scene),
  );
}

function rename(typed: string) {
  if (!lone.value) return;
  const [from, to] = [lone.value.name, typed.trim()];
  // A name that two entities share stays with the other.
  if (nameFault(from, bench.scene.entities, indexes[0]!)) return set('Rename entity', { name: to });
  const typeIn = keyTypesOf(useSurroundings());
  return renameAsTyped(
    bench.path,
    { kind: 'renameEntity', scene: bench.path, from, to },
    {
      label: 'Only in this scene',
      rename: (old, name) =>
        bench.edit('Rename entity', (scene) => renameInScene(scene, old, name, typeIn)),
      fault: (name) => nameFault(name, bench.scene.entities, indexes[0]!),
    },
  );
}

function add(component: ComponentName) {
  const [route, another] = bench.scene.routes;
  const settings = component === 'patrolRoute' && route && !another ? { route: route.name } : {};
  bench.edit(`Add ${COMPONENTS[component].title}`, (scene) =>
    setComponent(scene, indexes, component, settings),
  );
}

function offer(event: Event) {
  showMenu(
    event,
    missing.value.map((name) => ({ label: COMPONENTS[name].title, run: () => add(name) })),
  );
}
</script>

<template>
  <div class="panel-section">
    <header>
      <h2>
        <component :is="tool.icon" :size="15" aria-hidden="true" />
        {{ lone ? tool.title : `${indexes.length} entities` }}
        <BackToScene :path="bench.path" />
      </h2>
    </header>
    <FieldRow v-if="lone" label="Name" help="The entity named Player is the one that you steer.">
      <TextField
        :model-value="lone.name"
        label="Name"
        :validate="(name) => nameFault(name, bench.scene.entities, indexes[0]!)"
        @update:model-value="rename"
      />
    </FieldRow>
    <FieldRow
      label="Team"
      help="Senses, broadcasts and scenarios pick out entities by name or by team."
    >
      <TextField
        :model-value="team ?? ''"
        label="Team"
        :placeholder="team === undefined ? 'Mixed' : 'None'"
        @update:model-value="set('Change team', { team: $event.trim() || undefined })"
      />
    </FieldRow>
    <FieldRow v-if="lone" label="Position">
      <PointField
        :model-value="lone.position"
        label="Position"
        @update:model-value="set('Move', { position: $event })"
      />
    </FieldRow>
    <FieldRow label="Facing" help="Clockwise from the right.">
      <NumberField
        :model-value="agreed(entities.map((it) => it.facing ?? 0))"
        label="Facing"
        unit="°"
        placeholder="Mixed"
        :step="15"
        @update:model-value="set('Turn', { facing: $event })"
      />
    </FieldRow>
    <FieldRow v-if="lone && hasComment" label="Comment">
      <TextField
        :model-value="lone.comment ?? ''"
        label="Comment"
        prose
        @update:model-value="set('Change comment', { comment: $event.trim() || undefined })"
      />
    </FieldRow>
    <div v-if="missing.length > 0" class="add">
      <AppButton :icon="Plus" aria-haspopup="menu" @click="offer">Add component</AppButton>
    </div>
  </div>
  <ComponentSection
    v-for="name in shared"
    :key="name"
    :bench="bench"
    :indexes="indexes"
    :component="name"
  />
</template>

<style scoped>
.form header {
  padding-bottom: 0;
}
.add {
  display: grid;
  padding: 6px 12px 2px;
}
</style>
