import type { Camera } from '../../../renderer/tree-view/geometry/camera';

/*
 * These run inside the window, so each must stand alone. They send DOM events themselves, one a
 * frame: input sent from outside would add a constant to both sides and flatter the ratio.
 */

/** Puts a point of the tree in the middle of the view at a zoom, by the wheel. */
export async function aim({ x, y, zoom, zoomY }: Camera): Promise<void> {
  const pane = document.querySelector('.vue-flow__pane')!;
  const { left, top, width, height } = pane.getBoundingClientRect();
  const camera = () =>
    new DOMMatrix(
      pane.querySelector<HTMLElement>('.vue-flow__transformationpane')!.style.transform,
    );
  const wheel = async (deltaX: number, deltaY: number) => {
    const at = { clientX: left + width / 2, clientY: top + height / 2 };
    pane.dispatchEvent(
      new WheelEvent('wheel', { ...at, deltaX, deltaY, bubbles: true, cancelable: true }),
    );
    await new Promise((done) => setTimeout(done, 200));
  };
  await wheel(0, -500 * Math.log2(zoom / camera().a) + 1e-3);
  const { a, e, f } = camera();
  if (Math.abs(a / zoom - 1) > 0.01) throw new Error(`The zoom is ${a}, not ${zoom}.`);
  await wheel(e + x * a - width / 2 || 1e-3, f + y * zoomY - height / 2);
}

export type Gesture = 'pan' | 'zoom' | 'drag';

/** Makes a gesture from the middle of the view, to and fro. Answers the mean time of a frame. */
export async function gesture({
  kind,
  frames,
}: {
  kind: Gesture;
  frames: number;
}): Promise<number> {
  const pane = document.querySelector('.vue-flow__pane')!;
  const { left, top, width, height } = pane.getBoundingClientRect();
  const init = (dx: number) => ({
    clientX: left + width / 2 + dx,
    clientY: top + height / 2,
    button: kind === 'pan' ? 1 : 0,
    buttons: kind === 'pan' ? 4 : 1,
    bubbles: true,
    cancelable: true,
    view: window,
  });
  const send = (phase: string, dx: number) =>
    pane.dispatchEvent(
      kind === 'pan'
        ? new MouseEvent(`mouse${phase}`, init(dx))
        : new PointerEvent(`pointer${phase}`, init(dx)),
    );
  const look = () => {
    const view = pane.closest('.tree-view')!;
    return view.querySelector<HTMLCanvasElement>('canvas.layer')?.toDataURL() ?? pane.innerHTML;
  };

  const before = look();
  if (kind !== 'zoom') send('down', 0);
  let dx = 0;
  const start = await new Promise<number>((done) =>
    requestAnimationFrame(() => done(performance.now())),
  );
  for (let frame = 0; frame < frames; frame++) {
    const sign = Math.floor((frame + 15) / 30) % 2 ? -1 : 1;
    if (kind !== 'zoom') send('move', (dx += 20 * sign));
    else pane.dispatchEvent(new WheelEvent('wheel', { ...init(0), deltaY: -10.5 * sign }));
    await new Promise(requestAnimationFrame);
  }
  const elapsed = performance.now() - start;
  if (look() === before) throw new Error(`The ${kind} changed nothing on screen.`);
  if (kind === 'drag')
    pane.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
  if (kind !== 'zoom') send('up', dx);
  return elapsed / frames;
}

/** Presses a key on the canvas. Answers the time until the frame that shows its effect is painted. */
export async function keyToPaint(key: KeyboardEventInit): Promise<number> {
  const surface = document.querySelector('.surface')!;
  const look = () =>
    [...surface.querySelectorAll('.tree-card')].map((card) => card.outerHTML).join();
  const before = look();
  const start = performance.now();
  surface.dispatchEvent(new KeyboardEvent('keydown', { ...key, bubbles: true, cancelable: true }));
  await new Promise(requestAnimationFrame);
  // A message sent during a frame arrives once that frame has been painted.
  await new Promise((done) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    channel.port2.postMessage(null);
  });
  const elapsed = performance.now() - start;
  if (look() === before) throw new Error(`The key ${key.key} changed no card.`);
  return elapsed;
}
