import type { Steps } from '../../../runtime/debug/protocol';

/** The listeners for an element as wide as the window, on which a press or a drag goes to that step. */
export function scrubbing(window: () => Steps, go: (at: number) => void) {
  /** The window as it was at the press: a drag must not chase one that moves. */
  let held: Steps | undefined;

  function pointermove(event: PointerEvent): void {
    if (!held) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const along = Math.max(0, Math.min(1, (event.clientX - left) / width));
    go(Math.round(held.from + along * (held.to - held.from)));
  }

  return {
    pointerdown(event: PointerEvent): void {
      if (event.button !== 0) return;
      held = window();
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      pointermove(event);
    },
    pointermove,
    lostpointercapture: () => (held = undefined),
  };
}
