<script setup lang="ts">
import { computed, ref, useId } from 'vue';
import AppButton from './AppButton.vue';
import AppDialog from './AppDialog.vue';
import type { Pending } from './ask';
import CheckBox from './CheckBox.vue';
import MessageText from './MessageText.vue';

const { pending } = defineProps<{ pending: Pending }>();
const { question, answer } = pending;

const noteId = useId();
const text = ref('label' in question ? (question.value ?? '') : '');
const isOn = ('label' in question && question.option?.isOn) || ref(false);
const touched = ref(false);
const fault = computed(() =>
  'label' in question && touched.value ? question.validate?.(text.value.trim()) : undefined,
);

function submit() {
  touched.value = true;
  if (!fault.value) answer(text.value.trim());
}
</script>

<template>
  <AppDialog :title="question.title" @close="answer(undefined)">
    <template v-if="'label' in question">
      <label>
        <span class="muted">{{ question.label }}</span>
        <input
          v-model="text"
          class="control"
          autofocus
          :aria-invalid="Boolean(fault)"
          :aria-describedby="noteId"
          @focus="($event.target as HTMLInputElement).select()"
          @input="touched = true"
          @keydown.enter.prevent="$event.isComposing || submit()"
        />
      </label>
      <p :id="noteId" class="note" :class="fault ? 'field-error' : 'muted'" aria-live="polite">
        {{ fault ?? question.hint?.(text.trim()) }}
      </p>
      <CheckBox
        v-if="question.option"
        v-model="isOn"
        class="option"
        :label="question.option.label"
      />
    </template>
    <template v-else>
      <MessageText class="muted" :message="question.message" />
      <ul v-if="question.items">
        <li v-for="item in question.items" :key="item">{{ item }}</li>
      </ul>
    </template>

    <template #actions>
      <template v-if="'label' in question">
        <AppButton @click="answer(undefined)">Cancel</AppButton>
        <AppButton variant="primary" @click="submit">{{ question.confirm }}</AppButton>
      </template>
      <template v-else>
        <AppButton v-if="!question.noCancel" @click="answer(undefined)">Cancel</AppButton>
        <AppButton
          v-for="choice in question.choices.toReversed()"
          :key="choice"
          :variant="choice === question.choices[0] ? 'primary' : undefined"
          :autofocus="choice === question.choices[0]"
          @click="answer(choice)"
        >
          {{ choice }}
        </AppButton>
      </template>
    </template>
  </AppDialog>
</template>

<style scoped>
input {
  height: 30px;
  margin-top: 4px;
}
.note {
  min-height: 1lh;
  margin-top: 6px;
  font-size: var(--text-small);
}
.option {
  margin-top: 8px;
}
ul {
  max-height: 40vh;
  margin-top: 10px;
  padding: 2px 10px;
  overflow-y: auto;
  border-radius: var(--radius);
  background: var(--bg-hover);
}
li {
  padding: 5px 0;
}
li + li {
  border-top: 1px solid var(--border-strong);
}
</style>
