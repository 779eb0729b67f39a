<script setup lang="ts">
import { ref, useId } from 'vue';
import AppButton from '../../ui/AppButton.vue';
import AppDialog from '../../ui/AppDialog.vue';
import { useCheckOut } from '../check-out';

const checkOut = useCheckOut();
const noteId = useId();
const typed = ref(checkOut.command ?? checkOut.latest ?? '');
const fault = ref<string>();

const close = () => (checkOut.isDialogOpen = false);

async function use(command: string) {
  if (command !== checkOut.command)
    await checkOut.set(command).catch(({ message }: Error) => (fault.value = message));
  if (command === (checkOut.command ?? '')) close();
}
</script>

<template>
  <AppDialog title="Check out read-only files" :width="480" @close="close">
    <p class="muted">
      Before Espalier saves, moves or deletes a file of this project that is read-only, it runs this
      command. The command is kept with your own settings, and the project cannot change it.
    </p>
    <label>
      <span class="muted">Command</span>
      <input
        v-model="typed"
        class="control mono"
        autofocus
        spellcheck="false"
        :aria-invalid="Boolean(fault)"
        :aria-describedby="noteId"
        @input="fault = undefined"
        @keydown.enter.prevent="$event.isComposing || !typed.trim() || use(typed.trim())"
      />
    </label>
    <p :id="noteId" class="note" :class="fault ? 'field-error' : 'muted'" aria-live="polite">
      <template v-if="fault">{{ fault }}</template>
      <template v-else>
        The files’ paths are added at its end. For Perforce it is <code>p4 edit</code>.
      </template>
    </p>
    <template #actions>
      <AppButton v-if="checkOut.command" variant="quiet" class="remove" @click="use('')">
        Use no command
      </AppButton>
      <AppButton @click="close">Cancel</AppButton>
      <AppButton variant="primary" :disabled="!typed.trim()" @click="use(typed.trim())">
        Use this command
      </AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
label {
  display: block;
  margin-top: 12px;
}
input {
  height: 30px;
  margin-top: 4px;
}
.note {
  margin-top: 6px;
  font-size: var(--text-small);
}
code {
  color: var(--text);
  font-family: var(--font-mono);
}
.remove {
  margin: 0 auto 0 -11px;
}
</style>
