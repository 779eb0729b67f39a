import { afterEach, expect, test, vi } from 'vitest';
import { watchSyncEffect } from 'vue';

afterEach(() => void vi.unstubAllGlobals());

test('a canvas is drawn again for each screen that its window moves to', async () => {
  const listeners = new Map();
  vi.stubGlobal('devicePixelRatio', 1);
  vi.stubGlobal('matchMedia', (query) => ({
    addEventListener: (_name, call) => listeners.set(query, call),
  }));
  const { cleared } = await import('./canvas');
  const canvas = { width: 0, getContext: () => ({ setTransform() {}, clearRect() {} }) };
  const stop = watchSyncEffect(() => cleared(canvas as never, 100, 50));

  const widths = [2, 1.25, 1].map((next) => {
    const left = `(resolution: ${devicePixelRatio}dppx)`;
    vi.stubGlobal('devicePixelRatio', next);
    listeners.get(left)();
    return canvas.width;
  });
  stop();
  expect(widths).toEqual([200, 125, 100]);
});
