<script setup lang="ts">
import { useGraph } from '../project-index/graph';
import GraphDialog from './GraphDialog.vue';

const graph = useGraph();
</script>

<template>
  <GraphDialog v-if="graph.isOpen" />
</template>
