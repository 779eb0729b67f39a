// A page is not told whether a wheel event comes from a wheel or from two fingers on a trackpad.
// Chromium gives each event as pixels (`deltaY`) and as notches (`wheelDeltaY`, 120 to a notch, cut
// to a whole number), and the two together give the device away:
//
//             Two fingers            A wheel
//   macOS     notches = 3 × pixels   whole notches, and pixels that grow with its speed
//   Windows   notches = pixels       100 pixels to a notch, at the usual three lines
//   Linux     notches = pixels       the same, but in whole notches
//
// A pinch comes on every system as a wheel with Ctrl held, and -100 × ln(scale) pixels.

/** What scrolling does to a view that pans and zooms. With `auto`, a wheel zooms and fingers pan. */
export type Scrolling = 'auto' | 'zooms' | 'pans';

export type Scroll = Pick<
  WheelEvent,
  'deltaX' | 'deltaY' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'timeStamp'
> & { readonly wheelDeltaY?: number };

/** `pan` is how far the picture moves, in pixels. `zoom` is a factor. */
export type Motion = { readonly pan: readonly [x: number, y: number] } | { readonly zoom: number };

type Device = 'wheel' | 'fingers';

const NOTCH = 120;
/** A wheel with a fine resolution reports eighths of a notch. */
const FINE_NOTCH = NOTCH / 8;
const ZOOM_A_NOTCH = 1.2;
/** A wheel that spins freely must not throw the view to its limit in one frame. */
const MOST_NOTCHES = 4;
const PINCH_PIXELS = 100;
/** Scrolling with two fingers goes further than a pinch does, so it zooms more slowly. */
const SCROLL_PIXELS = 300;
/** A longer pause ends a gesture. */
const PAUSE_MS = 150;

const isMultiple = (value: number, of: number) =>
  value > of / 2 && Math.abs(value - Math.round(value / of) * of) < 0.05;

/** Whether a mouse or a trackpad sent the event. Nothing if it could be either. */
function deviceOf(event: Scroll, platform: string | undefined, zoom: number): Device | undefined {
  if (event.deltaY === 0) return undefined;
  if (event.deltaX !== 0) return 'fingers';
  const pixels = Math.abs(event.deltaY);
  const cutOff = pixels * (platform === 'darwin' ? 3 : 1) - Math.abs(event.wheelDeltaY ?? 0);
  if (cutOff < -0.01 || cutOff > 1.01) return 'wheel';
  if (platform === 'darwin' || platform === 'win32') return 'fingers';
  if (isMultiple(pixels * zoom, NOTCH)) return 'wheel';
  return isMultiple(pixels * zoom, FINE_NOTCH) ? undefined : 'fingers';
}

/**
 * Turns wheel events into motions. A gesture belongs to the first device that it gives away, so one
 * odd event cannot turn a pan into a zoom. Until then it belongs to the device that was used last.
 * `interfaceZoom` gives the window's zoom factor, by which Chromium divides both measures.
 */
export function gestureReader(platform: string | undefined, interfaceZoom: () => number) {
  let device: Device = 'wheel';
  let isDecided = false;
  let lastTime = -Infinity;

  return (event: Scroll, scrolling: Scrolling): Motion => {
    const { deltaX, deltaY, timeStamp } = event;
    const zoom = interfaceZoom();
    const notches = Math.min(MOST_NOTCHES, (Math.abs(event.wheelDeltaY ?? 0) * zoom) / NOTCH);
    if (event.ctrlKey) {
      // A real wheel with Ctrl held looks like a pinch of 100 pixels, which would be far too much.
      const most = ZOOM_A_NOTCH ** Math.max(1, Math.round(notches));
      return {
        zoom: Math.min(most, Math.max(1 / most, Math.exp((-deltaY * zoom) / PINCH_PIXELS))),
      };
    }

    if (timeStamp - lastTime > PAUSE_MS) isDecided = false;
    lastTime = timeStamp;
    const shown = isDecided ? undefined : deviceOf(event, platform, zoom);
    if (shown) [device, isDecided] = [shown, true];

    const zooms = scrolling === 'auto' ? device === 'wheel' : scrolling === 'zooms';
    if (event.metaKey || (zooms && !event.shiftKey && deltaY !== 0)) {
      const byWheel = ZOOM_A_NOTCH ** (-Math.sign(deltaY) * notches);
      return { zoom: device === 'wheel' ? byWheel : Math.exp(-deltaY / SCROLL_PIXELS) };
    }
    const isSideways = event.shiftKey && deltaX === 0;
    return { pan: isSideways ? [-deltaY, 0] : [-deltaX, -deltaY] };
  };
}
