import { defineStore } from 'pinia';
import { ref } from 'vue';

export const useGraph = defineStore('graph', () => {
  const isOpen = ref(false);
  /** The file whose users and uses stand out. */
  const chosen = ref<string>();

  function show(path?: string): void {
    chosen.value = path;
    isOpen.value = true;
  }

  return { isOpen, chosen, show };
});
