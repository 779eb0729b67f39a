<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { computed } from 'vue';
import type { Route, Wall } from '../../runtime/arena/scene';
import PointField from '../forms/scene/PointField.vue';
import CheckBox from '../ui/CheckBox.vue';
import FieldRow from '../ui/FieldRow.vue';
import IconButton from '../ui/IconButton.vue';
import PanelSection from '../ui/PanelSection.vue';
import TextField from '../ui/TextField.vue';
import BackToScene from './BackToScene.vue';
import type { Bench } from './bench';
import { TOOLS } from './commands';
import { nameFault, renameRoute, update } from './edits';
import { distance, type Part } from './parts';

const { bench, part } = defineProps<{ bench: Bench; part: Part }>();

const route = computed(() => (part.list === 'routes' ? bench.scene.routes[part.index] : undefined));
const wall = computed(() => (part.list === 'walls' ? bench.scene.walls[part.index] : undefined));
const walkers = computed(() =>
  bench.scene.entities
    .filter((it) => it.patrolRoute?.route === route.value?.name)
    .map(({ name }) => name),
);

function setRoute(label: string, changes: Partial<Route>) {
  bench.edit(label, (scene) => update(scene, 'routes', part.index, changes));
}

function setWall(changes: Partial<Wall>) {
  bench.edit('Move', (scene) => update(scene, 'walls', part.index, changes));
}

function addPoint({ points }: Route) {
  const [x, y] = points.at(-1) ?? [0, 0];
  setRoute('Add route point', { points: [...points, [x + 2, y]] });
}
</script>

<template>
  <template v-if="route">
    <div class="panel-section">
      <header>
        <h2>
          <component :is="TOOLS.route.icon" :size="15" aria-hidden="true" />Route
          <BackToScene :path="bench.path" />
        </h2>
        <p v-if="walkers.length > 0">Walked by {{ walkers.join(', ') }}.</p>
        <p v-else>Nobody walks it yet. Give an entity a Patrol Route component.</p>
      </header>
      <FieldRow label="Name">
        <TextField
          :model-value="route.name"
          label="Name"
          :validate="(name) => nameFault(name, bench.scene.routes, part.index)"
          @update:model-value="
            bench.edit('Rename route', (scene) => renameRoute(scene, part.index, $event.trim()))
          "
        />
      </FieldRow>
      <FieldRow label="Direction" help="Walk to its end and back, rather than round and round.">
        <CheckBox
          :model-value="route.backAndForth ?? false"
          label="Back and forth"
          @update:model-value="setRoute('Change direction', { backAndForth: $event || undefined })"
        />
      </FieldRow>
    </div>
    <PanelSection title="Points" :count="route.points.length">
      <template #actions>
        <IconButton :icon="Plus" label="Add point" @click="addPoint(route)" />
      </template>
      <FieldRow v-for="(point, at) in route.points" :key="at" :label="`Point ${at + 1}`">
        <PointField
          :model-value="point"
          :label="`Point ${at + 1}`"
          @update:model-value="setRoute('Move', { points: route.points.with(at, $event) })"
        />
        <IconButton
          :icon="X"
          :label="`Remove point ${at + 1}`"
          :disabled="route.points.length === 1"
          @click="setRoute('Remove route point', { points: route.points.toSpliced(at, 1) })"
        />
      </FieldRow>
    </PanelSection>
  </template>
  <div v-else-if="wall" class="panel-section">
    <header>
      <h2>
        <component :is="TOOLS.wall.icon" :size="15" aria-hidden="true" />Wall
        <BackToScene :path="bench.path" />
      </h2>
      <p>
        {{ distance(wall.from, wall.to).toFixed(1) }} m long. It blocks movement and sight, but not
        sound.
      </p>
    </header>
    <FieldRow label="From">
      <PointField
        :model-value="wall.from"
        label="From"
        @update:model-value="setWall({ from: $event })"
      />
    </FieldRow>
    <FieldRow label="To">
      <PointField :model-value="wall.to" label="To" @update:model-value="setWall({ to: $event })" />
    </FieldRow>
  </div>
</template>
