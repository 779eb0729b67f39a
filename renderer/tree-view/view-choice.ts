import { defineStore } from 'pinia';
import { computed, onBeforeUnmount, onMounted, shallowRef, type Ref } from 'vue';
import { remembered } from '../shell/remembered';

export type ViewKind = 'canvas' | 'outline';

/** In pixels. A pane narrower than this has room for two cards side by side. */
const NARROW = 620;

/** What the user chose, apart for where the canvas has room and for where it is cramped. */
const useChoices = defineStore('view-choices', () => {
  const page = location.pathname.split('/').at(-1);
  return {
    roomy: remembered<ViewKind>(`view.roomy:${page}`, 'canvas'),
    cramped: remembered<ViewKind>(`view.cramped:${page}`, 'outline'),
    /** The width of the pane on show, which is the same for every tab of a window. */
    width: shallowRef(Infinity),
  };
});

/** Canvas or outline, for the tree in this pane. Setting it is the user's choice, and is remembered. */
export function useViewChoice(
  pane: Readonly<Ref<HTMLElement | null>>,
  isLarge: () => boolean,
  isShown = () => true,
) {
  const choices = useChoices();
  const measure = () => (choices.width = pane.value!.clientWidth || choices.width);
  // A frame later, since a change of view must not resize anything while sizes are being told.
  const resizes = new ResizeObserver(() => requestAnimationFrame(() => pane.value && measure()));
  onMounted(() => {
    measure();
    resizes.observe(pane.value!);
  });
  onBeforeUnmount(() => resizes.disconnect());

  const room = computed(() => (choices.width < NARROW || isLarge() ? 'cramped' : 'roomy'));
  return computed<ViewKind>({
    get(before) {
      if (before && !isShown()) return before;
      return choices[room.value] === 'outline' ? 'outline' : 'canvas';
    },
    set: (kind) => (choices[room.value] = kind),
  });
}
