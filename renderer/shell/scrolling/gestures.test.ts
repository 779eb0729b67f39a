import { describe, expect, test } from 'vitest';
import { gestureReader, type Scrolling } from './gestures';

/** An event as Chromium builds it from pixels and notches, in a window zoomed by `zoom`. */
const scroll = (pixels, notches, zoom = 1, more = {}) => ({
  ...{ deltaX: 0, deltaY: pixels / zoom, wheelDeltaY: Math.trunc((-notches * 120) / zoom) },
  ...{ ctrlKey: false, metaKey: false, shiftKey: false, ...more },
});
const FINGER_PIXELS_A_NOTCH = { darwin: 40, win32: 120, linux: 120 };
const WHEEL_PIXELS_A_NOTCH = { darwin: 4.000244, win32: 100, linux: 120 };
const pinch = (scale) => scroll(-100 * Math.log(scale), scale > 1 ? -1 : 1, 1, { ctrlKey: true });

/** Plays each gesture a frame an event, with a pause before it, and answers its motions. */
function player(platform, zoom = 1) {
  const read = gestureReader(platform, () => zoom);
  let timeStamp = 0;
  return (events, scrolling = 'auto') => {
    timeStamp += 500;
    return events.map((event) =>
      read({ ...event, timeStamp: (timeStamp += 16) }, scrolling as Scrolling),
    );
  };
}
const zoomOf = (motions) => motions.reduce((all, { zoom }) => all * zoom, 1);

describe.each(['darwin', 'win32', 'linux'])('on %s', (platform) => {
  const fingers = (pixels, zoom = 1, more = {}) =>
    scroll(pixels, pixels / FINGER_PIXELS_A_NOTCH[platform], zoom, more);
  const wheel = (notches, zoom = 1, more = {}) =>
    scroll(notches * WHEEL_PIXELS_A_NOTCH[platform], notches, zoom, more);

  test.each([1, 1.2, 1.2 ** -1.5])('fingers pan and a wheel zooms at interface size %f', (zoom) => {
    const play = player(platform, zoom);
    const swipe = [1, 7, 40, 120, 240, 30, 2];
    expect(play(swipe.map((pixels) => fingers(pixels, zoom)))).toEqual(
      swipe.map((pixels) => ({ pan: [-0, -pixels / zoom] })),
    );
    expect(zoomOf(play([wheel(-1, zoom), wheel(-2, zoom)]))).toBeCloseTo(1.2 ** 3, 1);
    expect(play([fingers(-3, zoom)])).toEqual([{ pan: [-0, 3 / zoom] }]);
  });

  test('the picture grows as much as a pinch spreads, whatever the setting', () => {
    for (const scrolling of ['auto', 'zooms', 'pans']) {
      const spread = Array(20).fill(pinch(2 ** (1 / 20)));
      expect(zoomOf(player(platform)(spread, scrolling))).toBeCloseTo(2);
    }
  });

  test('the setting overrules the device', () => {
    const play = player(platform);
    expect(zoomOf(play([fingers(-10)], 'zooms'))).toBeCloseTo(1.034);
    expect(play([wheel(1)], 'pans')).toEqual([{ pan: [-0, -WHEEL_PIXELS_A_NOTCH[platform]] }]);
    expect(play([wheel(-1, 1, { metaKey: true })], 'pans')).toEqual([{ zoom: 1.2 }]);
  });

  test('Shift, or a tilted wheel, pans sideways', () => {
    const [play, pixels] = [player(platform), WHEEL_PIXELS_A_NOTCH[platform]];
    expect(play([wheel(1, 1, { shiftKey: true })])).toEqual([{ pan: [-pixels, 0] }]);
    expect(play([scroll(0, 0, 1, { deltaX: 100 })])).toEqual([{ pan: [-100, -0] }]);
  });
});

test('a notch with Ctrl held zooms by a notch, and not as a pinch of that many pixels', () => {
  expect(player('win32')([scroll(-100, -1, 1, { ctrlKey: true })])).toEqual([{ zoom: 1.2 }]);
});

test('a Mac’s wheel keeps zooming when its speed makes an event look like fingers', () => {
  expect(zoomOf(player('darwin')([scroll(-4, -1), scroll(-40.002, -1)]))).toBeCloseTo(1.44);
});

test('a fine wheel zooms, as does one that Windows has set to scroll a line or a page', () => {
  expect(zoomOf(player('win32')(Array(8).fill(scroll(-12.5, -1 / 8))))).toBeCloseTo(1.2);
  expect(zoomOf(player('linux')(Array(8).fill(scroll(-15, -1 / 8))))).toBeCloseTo(1.2);
  expect(player('win32')([scroll(-100 / 3, -1)])).toEqual([{ zoom: 1.2 }]);
  expect(player('win32')([scroll(-1, -1)])).toEqual([{ zoom: 1.2 }]);
});

test('on Linux a start that could be a fine wheel goes to the device that was used last', () => {
  const play = player('linux');
  play([scroll(4, 4 / 120)]);
  expect(play([scroll(15, 15 / 120)])).toEqual([{ pan: [-0, -15] }]);
});
