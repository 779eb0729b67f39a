import { shallowRef } from 'vue';
import type { Point } from '@dagrejs/dagre';
import type { Card } from './layout';

/** A transition that is being drawn. */
export interface Linking {
  readonly from: Card;
  readonly at: Point;
  /** The state under the pointer. */
  readonly to: Card | undefined;
}

const holds = ({ box }: Card, { x, y }: Point) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/**
 * Turns a drag from one card to another into a call of `link`. The drag begins where the pointer
 * leaves its card, so one that comes back makes a loop, and a shaky click makes nothing.
 */
export function useLinking(
  cards: () => readonly Card[],
  pointOf: (event: PointerEvent) => Point,
  link: (from: string, to: string) => void,
) {
  const linking = shallowRef<Linking>();
  let pressed: Card | undefined;

  function cancel(): void {
    pressed = linking.value = undefined;
  }

  return {
    linking,
    cancel,
    handlersFor: (card: Card) => ({
      pointerdown(event: PointerEvent): void {
        if (event.button !== 0) return;
        pressed = card;
        (event.currentTarget as Element).setPointerCapture(event.pointerId);
      },
      pointermove(event: PointerEvent): void {
        if (!pressed) return;
        const at = pointOf(event);
        if (!linking.value && holds(pressed, at)) return;
        linking.value = { from: pressed, at, to: cards().find((it) => it.state && holds(it, at)) };
      },
      pointerup(): void {
        const { from, to } = linking.value ?? {};
        cancel();
        if (from && to) link(from.id, to.id);
      },
      lostpointercapture: cancel,
    }),
  };
}
