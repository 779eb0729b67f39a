<script setup lang="ts">
import { computed } from 'vue';
import '../forms/form.css';
import ProblemList from '../forms/ProblemList.vue';
import { useProblems } from '../shell/problems';
import { activeScenePath, benchOf } from './bench';
import EntityProperties from './EntityProperties.vue';
import FloorProperties from './FloorProperties.vue';
import LineProperties from './LineProperties.vue';

const problems = useProblems();
const bench = computed(() => benchOf(activeScenePath() ?? ''));
const entities = computed(() =>
  bench.value.selected.flatMap(({ list, index }) => (list === 'entities' ? index : [])),
);
/** The one route or wall that all of the selection belongs to. */
const line = computed(() => {
  const [first, ...rest] = bench.value.selected;
  const isAlone = rest.every(({ list, index }) => list === first?.list && index === first.index);
  return first && first.list !== 'entities' && isAlone ? first : undefined;
});
const found = computed(() => {
  const { path, selected } = bench.value;
  return problems
    .of(path)
    .filter(
      ({ path: [list, index] = [] }) =>
        selected.length === 0 ||
        selected.some((part) => part.list === list && part.index === index),
    );
});
</script>

<template>
  <div :key="bench.path" class="form">
    <EntityProperties
      v-if="entities.length > 0"
      :key="entities.join()"
      :bench="bench"
      :indexes="entities"
    />
    <LineProperties v-else-if="line" :key="line.list + line.index" :bench="bench" :part="line" />
    <FloorProperties v-else :bench="bench" />
    <ProblemList :problems="found" />
  </div>
</template>
