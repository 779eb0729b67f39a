<script setup lang="ts">
import { FolderSearch } from '@lucide/vue';
import { counted } from '../../runtime/nodes/wording';
import { useProject } from '../shell/project';
import FolderLinks from './FolderLinks.vue';

const project = useProject();

async function search(folder: string): Promise<void> {
  await project.fetch([folder]);
  await project.sync('touched');
}
</script>

<template>
  <FolderLinks
    v-if="project.leftOut.length > 0"
    :heading="`${counted(project.leftOut.length, 'folder')} not searched`"
    help="Engines’ caches and folders that git ignores are left out, except for files that the project uses. Click one to search it."
    :folders="project.leftOut"
    :icon="FolderSearch"
    :tip="
      (folder) =>
        `Search ${folder} too. To have that done always, add !${folder}/ to .espalierignore.`
    "
    @pick="search"
  />
</template>
