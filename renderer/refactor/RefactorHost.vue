<script setup lang="ts">
import { previewing } from '../refactoring/preview';
import RefactorDialog from './RefactorDialog.vue';
</script>

<template>
  <RefactorDialog
    v-if="previewing"
    :refactoring="previewing.refactoring"
    :narrower="previewing.narrower"
    @close="previewing.close"
  />
</template>
