<script setup lang="ts">
import HitList from '../project-index/HitList.vue';
import { openHit } from '../project-index/hits';
import { toReview } from '../refactoring/review';
import AppButton from '../ui/AppButton.vue';
</script>

<template>
  <template v-if="toReview">
    <div class="bar">
      <span class="muted truncate"
        >“{{ toReview.title }}” left these as they were. Change those that need it.</span
      >
      <AppButton @click="toReview = undefined">Done</AppButton>
    </div>
    <HitList label="To review" :files="toReview.files" @open="openHit" />
  </template>
</template>

<style scoped>
.bar {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
  padding: 4px 12px;
}
</style>
