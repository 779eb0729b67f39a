import { tmpdir } from 'node:os';
import { join } from 'node:path';
import watcher from '@parcel/watcher';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { FolderWatch } from './watch';

let subscribe, listener;

beforeEach(() => {
  vi.useFakeTimers();
  subscribe = vi.spyOn(watcher, 'subscribe').mockResolvedValue({ unsubscribe: async () => {} });
  listener = { onTouched: vi.fn(), onError: vi.fn() };
});
afterEach(() => void vi.useRealTimers().restoreAllMocks());

async function started(platform) {
  const watch = new FolderWatch(tmpdir(), listener, platform);
  // The window answers each hint with a sync, which asks for the watch again.
  listener.onTouched.mockImplementation(() => watch.watchAllBut([]));
  watch.watchAllBut([]);
  await vi.advanceTimersByTimeAsync(0);
  return watch;
}
const tell = (...what) => subscribe.mock.lastCall[1](...what);

test.each([
  ['win32', 'windows'],
  ['darwin', 'fs-events'],
  ['linux', 'inotify'],
])('on %s the backend is named, so that Watchman is not tried', async (platform, backend) => {
  await started(platform);
  expect(subscribe.mock.lastCall[2].backend).toBe(backend);
});

test('after an error it watches again, and says that anything may have changed', async () => {
  await started('win32');
  listener.onTouched.mockClear();
  tell(new Error('Buffer overflow. Some events may have been lost.'));
  await vi.advanceTimersByTimeAsync(1000);
  expect(subscribe).toHaveBeenCalledTimes(2);
  tell(null, [{ path: join(tmpdir(), 'trees', 'a.lua') }]);
  expect(listener.onTouched.mock.calls).toEqual([[], [['trees/a.lua']]]);
  expect(listener.onError).not.toHaveBeenCalled();
});

test.each([
  ['cannot be watched', () => Promise.reject(new Error('Invalid handle'))],
  ['fails as soon as it is watched', async (_, hear) => void setTimeout(hear, 1, new Error())],
])('a share that %s is told of once, and tried ever more seldom', async (_, attempt) => {
  subscribe.mockImplementation(attempt);
  const watch = await started('win32');
  await vi.advanceTimersByTimeAsync(3_600_000);
  const attempts = subscribe.mock.calls.length;
  expect(attempts).toBeGreaterThan(10);
  expect(attempts).toBeLessThan(30);
  expect(listener.onError).toHaveBeenCalledOnce();
  await watch.stop();
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect(subscribe).toHaveBeenCalledTimes(attempts);
});
