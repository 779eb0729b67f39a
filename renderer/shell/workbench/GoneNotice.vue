<script setup lang="ts">
import AppButton from '../../ui/AppButton.vue';
import { toastError } from '../../ui/toasts';
import { findProject, saveProjectElsewhere } from '../documents/moved-project';
import { useProject } from '../project';
import NoticeBar from './NoticeBar.vue';

const project = useProject();
</script>

<template>
  <NoticeBar v-if="project.isGone" tone="error">
    <p>
      The project’s folder, {{ project.current?.root }}, has been moved, renamed or deleted. Your
      edits are still here.
    </p>
    <AppButton variant="primary" @click="findProject().catch(toastError)"
      >Find the folder…</AppButton
    >
    <AppButton @click="saveProjectElsewhere().catch(toastError)"
      >Save the project elsewhere…</AppButton
    >
  </NoticeBar>
</template>
