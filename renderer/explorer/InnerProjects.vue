<script setup lang="ts">
import { FolderOpen } from '@lucide/vue';
import { request } from '../shell/host';
import { useProject } from '../shell/project';
import FolderLinks from './FolderLinks.vue';

const project = useProject();
</script>

<template>
  <FolderLinks
    v-if="project.inner.length > 0"
    open
    heading="Projects in this folder"
    :folders="project.inner"
    :icon="FolderOpen"
    :tip="(folder) => `Open ${folder} in a window of its own`"
    @pick="request('project.openInner', $event)"
  />
</template>
