import { computed, onBeforeUnmount, onMounted, ref } from 'vue';
import { ROW_HEIGHT } from './rows';

/** The size of the element that scrolls the rows, and how far it has scrolled, in pixels. */
export function useViewport(scroller: () => HTMLElement) {
  const scrolled = ref(0);
  const height = ref(0);
  const width = ref(0);

  // A hidden tab has no size, and keeps its last.
  function measure(): void {
    height.value = scroller().clientHeight || height.value;
    // With its scroll bar, which comes and goes.
    width.value = scroller().offsetWidth || width.value;
  }
  const resizes = new ResizeObserver(measure);
  onMounted(() => {
    measure();
    resizes.observe(scroller());
  });
  onBeforeUnmount(() => resizes.disconnect());

  function scrollTo(pixels: number): void {
    scroller().scrollTop = pixels;
    scrolled.value = scroller().scrollTop;
  }

  /** How many rows fit. */
  const room = computed(() => Math.max(1, Math.floor(height.value / ROW_HEIGHT)));
  return { scrolled, height, width, room, scrollTo };
}
