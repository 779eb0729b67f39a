import { defineStore } from 'pinia';
import { PAGES } from 'virtual:manual';
import { computed, shallowRef } from 'vue';
import { pageOf, type Topic } from '../shell/help-topics';

interface Visit {
  readonly topic: Topic;
  /** The search that led here, whose words are marked. */
  readonly query?: string;
  /** Where the reader has scrolled to, for coming back. */
  scrollTop?: number;
}

/** What the manual's window shows, and has shown. */
export const useManual = defineStore('manual', () => {
  const visits = shallowRef<readonly Visit[]>([
    { topic: decodeURIComponent(location.hash.slice(1)) },
  ]);
  const at = shallowRef(0);
  const visit = computed(() => visits.value[at.value]!);
  const page = computed(
    () => PAGES.find(({ name }) => name === pageOf(visit.value.topic)) ?? PAGES[0]!,
  );

  return {
    visit,
    page,
    query: shallowRef(''),
    canGoBack: computed(() => at.value > 0),
    canGoForward: computed(() => at.value < visits.value.length - 1),
    go: (by: 1 | -1) => (at.value += by),
    show(topic: Topic, query?: string): void {
      visits.value = [...visits.value.slice(0, at.value + 1), { topic, query }];
      at.value++;
    },
  };
});
