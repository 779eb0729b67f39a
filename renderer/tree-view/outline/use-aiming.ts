import { onBeforeUnmount, ref } from 'vue';

const AIM_MS = 700;

/** Whether the pointer has just moved over the rows. They then hold still, so that one can be clicked. */
export function useAiming() {
  const isAiming = ref(false);
  let timer: ReturnType<typeof setTimeout> | undefined;
  onBeforeUnmount(() => clearTimeout(timer));

  function aim({ movementX, movementY }: PointerEvent): void {
    if (!movementX && !movementY) return;
    isAiming.value = true;
    clearTimeout(timer);
    timer = setTimeout(() => (isAiming.value = false), AIM_MS);
  }
  return { isAiming, aim };
}
