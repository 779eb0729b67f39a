<script setup lang="ts">
import { CircleAlert, Info, X } from '@lucide/vue';
import AppButton from './AppButton.vue';
import { pendingQuestions } from './ask';
import IconButton from './IconButton.vue';
import MenuHost from './MenuHost.vue';
import MessageText from './MessageText.vue';
import QuestionDialog from './QuestionDialog.vue';
import { dismissToast, toasts, type Toast } from './toasts';

function act({ id, action }: Toast) {
  dismissToast(id);
  return action?.run();
}
</script>

<template>
  <MenuHost />
  <QuestionDialog
    v-if="pendingQuestions[0]"
    :key="pendingQuestions[0].id"
    :pending="pendingQuestions[0]"
  />
  <section class="toasts" aria-label="Notifications" aria-live="polite">
    <div
      v-for="shown in toasts"
      :key="shown.id"
      class="popup toast"
      :class="shown.tone"
      :role="shown.tone === 'error' ? 'alert' : 'status'"
    >
      <component :is="shown.tone === 'error' ? CircleAlert : Info" :size="16" aria-hidden="true" />
      <MessageText :message="shown.message" />
      <AppButton v-if="shown.action" @click="act(shown)">{{ shown.action.label }}</AppButton>
      <IconButton :icon="X" label="Dismiss" @click="dismissToast(shown.id)" />
    </div>
  </section>
</template>

<style scoped>
.toasts {
  position: fixed;
  right: 16px;
  bottom: 16px;
  z-index: 90;
  display: grid;
  justify-items: end;
  gap: 8px;
  pointer-events: none;
}
.toast {
  display: flex;
  align-items: center;
  gap: 10px;
  max-width: 460px;
  padding: 8px 8px 8px 12px;
  pointer-events: auto;
}
.toast:has(pre) {
  align-items: flex-start;
}
.toast:has(pre) > svg {
  margin-top: 2px;
}
.toast > svg {
  color: var(--accent);
}
.error > svg {
  color: var(--error);
}
</style>
