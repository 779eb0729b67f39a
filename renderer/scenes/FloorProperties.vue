<script setup lang="ts">
import { Map as MapIcon } from '@lucide/vue';
import { computed } from 'vue';
import { FLOOR_SIDE } from '../../runtime/arena/components';
import { componentOf } from '../../runtime/arena/scene';
import { fileStem } from '../../runtime/document/paths';
import { counted } from '../../runtime/nodes/wording';
import PointField from '../forms/scene/PointField.vue';
import { useSelection } from '../shell/selection';
import FieldRow from '../ui/FieldRow.vue';
import PanelSection from '../ui/PanelSection.vue';
import TextField from '../ui/TextField.vue';
import type { Bench } from './bench';
import { TOOLS } from './commands';
import { presetOf } from './edits';
import { allParts, distance, idOf, nameOf, type Part } from './parts';

const { bench } = defineProps<{ bench: Bench }>();

const TITLES = { entities: 'Entities', routes: 'Routes', walls: 'Walls' } as const;

function rowOf(part: Part) {
  const { scene } = bench;
  const row = { part, id: idOf(part), name: nameOf(scene, part) };
  if (part.list === 'routes') {
    const { length } = scene.routes[part.index]!.points;
    return {
      ...row,
      icon: TOOLS.route.icon,
      detail: counted(length, 'point'),
    };
  }
  if (part.list === 'walls') {
    const { from, to } = scene.walls[part.index]!;
    return { ...row, icon: TOOLS.wall.icon, detail: `${distance(from, to).toFixed(1)} m` };
  }
  const entity = scene.entities[part.index]!;
  const copies = entity.spawner ? `× ${componentOf(entity, 'spawner').count}  ` : '';
  return {
    ...row,
    icon: TOOLS[presetOf(entity)].icon,
    detail: copies + fileStem(entity.behaviourTree?.tree ?? ''),
  };
}

const lists = computed(() =>
  Map.groupBy(allParts(bench.scene).map(rowOf), ({ part }) => part.list),
);

function select(part: Part) {
  useSelection().select(bench.path, [idOf(part)]);
}
</script>

<template>
  <div class="panel-section">
    <header>
      <h2><MapIcon :size="15" aria-hidden="true" />Scene</h2>
      <p v-if="bench.selected.length > 1">
        {{ bench.selected.length }} routes, walls or points are selected.
      </p>
      <p v-else>Select an entity to give it components.</p>
    </header>
    <FieldRow label="Floor" help="Its width and height in metres. Nothing solid leaves it.">
      <PointField
        :model-value="bench.scene.size"
        label="Floor"
        :axes="['w', 'h']"
        :range="FLOOR_SIDE"
        @update:model-value="bench.edit('Resize floor', (scene) => ({ ...scene, size: $event }))"
      />
    </FieldRow>
    <FieldRow label="Comment">
      <TextField
        :model-value="bench.scene.comment ?? ''"
        label="Comment"
        placeholder="What this scene is for"
        prose
        @update:model-value="
          bench.edit('Change comment', (scene) => ({
            ...scene,
            comment: $event.trim() || undefined,
          }))
        "
      />
    </FieldRow>
  </div>
  <PanelSection
    v-for="[list, rows] in lists"
    :key="list"
    :title="TITLES[list]"
    :count="rows.length"
    collapsible
  >
    <ul>
      <li v-for="row in rows" :key="row.id">
        <button type="button" class="line-button" @click="select(row.part)">
          <component :is="row.icon" :size="14" class="muted" aria-hidden="true" />
          <span class="name truncate">{{ row.name }}</span>
          <span class="detail truncate">{{ row.detail }}</span>
        </button>
      </li>
    </ul>
  </PanelSection>
</template>

<style scoped>
ul {
  padding: 0 6px;
}
</style>
