import type { Vector } from '../../../runtime/project/layout/cards';
import type { Size } from '../geometry/camera';

/** A gesture under way. Points are in the tree's coordinates. */
export interface Drag {
  move(at: Vector): void;
  drop(at: Vector): void;
  /** Always called last: after `drop`, or alone when the gesture is cancelled. */
  end(): void;
}

export interface Press {
  /** Called once the pointer has moved far enough to mean it. */
  start?(): Drag | undefined;
  click?(): void;
}

export interface Surface {
  /** The pointer's place within the view, in pixels. */
  locate(event: MouseEvent): Vector;
  toWorld(pixel: Vector): Vector;
  size(): Size;
  panBy(dx: number, dy: number): void;
}

const THRESHOLD = 4;
const EDGE = 20;
/** Pixels a millisecond, for each pixel that the pointer is into the edge. */
const EDGE_SPEED = 0.02;

/**
 * Follows a press until it ends as a click, a drop or, on Escape, nothing. A press that starts no
 * drag pans, and a drag at the edge of the view scrolls it. Answers a way to cancel.
 */
export function followPress(down: PointerEvent, surface: Surface, press: Press): () => void {
  const listening = new AbortController();
  const origin = surface.locate(down);
  let pixel = origin;
  let moved = false;
  let drag: Drag | undefined;
  let frame = 0;
  let lastTime: number | undefined;

  function finish() {
    if (listening.signal.aborted) return;
    listening.abort();
    cancelAnimationFrame(frame);
    drag?.end();
  }

  function scrollAtEdge(time: number) {
    const elapsed = Math.min(50, time - (lastTime ?? time));
    lastTime = time;
    const push = (at: number, length: number) =>
      Math.min(2 * EDGE, Math.max(0, EDGE - at)) -
      Math.min(2 * EDGE, Math.max(0, at + EDGE - length));
    const { width, height } = surface.size();
    const [dx, dy] = [push(pixel.x, width), push(pixel.y, height)];
    if (dx || dy) {
      surface.panBy(dx * elapsed * EDGE_SPEED, dy * elapsed * EDGE_SPEED);
      drag?.move(surface.toWorld(pixel));
    }
    frame = requestAnimationFrame(scrollAtEdge);
  }

  function move(event: PointerEvent) {
    const to = surface.locate(event);
    if (!moved) {
      if (Math.hypot(to.x - origin.x, to.y - origin.y) < THRESHOLD) return;
      moved = true;
      drag = press.start?.();
      if (drag) frame = requestAnimationFrame(scrollAtEdge);
    }
    if (drag) drag.move(surface.toWorld(to));
    else if (down.button === 0) surface.panBy(to.x - pixel.x, to.y - pixel.y);
    pixel = to;
  }

  function release(event: PointerEvent) {
    try {
      if (!moved) press.click?.();
      else drag?.drop(surface.toWorld(surface.locate(event)));
    } finally {
      finish();
    }
  }

  /** No command may change the tree from under a drag. */
  function key(event: KeyboardEvent) {
    if (!drag) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'Escape') finish();
  }

  const options = { signal: listening.signal, capture: true };
  window.addEventListener('pointermove', move, options);
  window.addEventListener('pointerup', release, options);
  window.addEventListener('pointercancel', finish, options);
  window.addEventListener('keydown', key, options);
  window.addEventListener('blur', finish, { signal: listening.signal });
  return finish;
}
