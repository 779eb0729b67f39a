import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Ended, serveThread, startThread } from './thread';
import { Stuck } from './watchdog';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const never = () => new Promise(() => {});

/** Both sides on one thread, under a watchdog that allows a script 1 s and other work 5 s. */
async function pair(api = {}, host = {}) {
  const ears = {};
  const port = (ours, theirs) => ({
    post: (message) => void ears[theirs](structuredClone(message)),
    listen: (hear) => void (ears[ours] = hear),
  });
  const serving = serveThread(port('worker', 'host'), api);
  const [terminate, onFailure, onFault] = [vi.fn(), vi.fn(), vi.fn()];
  const thread = startThread(
    { ...port('host', 'worker'), onFault, terminate },
    { host, onFailure, patience: { script: 1000, other: 5000 } },
  );
  await vi.advanceTimersByTimeAsync(0);
  return { ...serving, thread, terminate, onFailure, breakDown: onFault.mock.calls[0][0] };
}

test('what a worker tells its host arrives before its answer', async () => {
  const told = [];
  const count = (to) => {
    for (let n = 1; n <= to; n++) void host.tell(n);
    return 'done';
  };
  const { thread, host } = await pair({ count }, { tell: (n) => told.push(n) });
  told.push(await thread.call.count(3));
  expect(told).toEqual([1, 2, 3, 'done']);
});

test('a call that throws fails alone', async () => {
  const { thread, onFailure } = await pair({ parse: JSON.parse });
  await expect(thread.call.parse('{')).rejects.toThrow('JSON');
  expect(await thread.call.parse('1')).toBe(1);
  expect(onFailure).not.toHaveBeenCalled();
});

test('a worker that breaks down fails the calls that wait, and later ones', async () => {
  const { thread, breakDown, terminate, onFailure } = await pair({ never });
  const [waiting, fault] = [thread.call.never(), new Error('Out of memory')];
  breakDown(fault);
  await expect(waiting).rejects.toBe(fault);
  await expect(thread.call.never()).rejects.toBe(fault);
  expect([terminate.mock.calls, onFailure.mock.calls]).toEqual([[[]], [[fault]]]);
});

test('an ended worker is no failure, is not heard, and leaves no timer', async () => {
  const tell = vi.fn();
  const { thread, host, breakDown, onFailure } = await pair({ never }, { tell });
  const waiting = thread.call.never();
  thread.end();
  void host.tell();
  breakDown(new Error('Exited'));
  await expect(waiting).rejects.toBeInstanceOf(Ended);
  expect([tell.mock.calls, onFailure.mock.calls, vi.getTimerCount()]).toEqual([[], [], 0]);
});

test('the watchdog names the script that is stuck, not one that ran before it', async () => {
  const { heartbeat, onFailure } = await pair();
  heartbeat.onScript('scripts/a much longer name.lua');
  heartbeat.onScript(undefined);
  heartbeat.onScript('späher.lua');
  vi.advanceTimersByTime(900);
  expect(onFailure).not.toHaveBeenCalled();
  vi.advanceTimersByTime(300);
  expect(onFailure.mock.calls).toEqual([[new Stuck('späher.lua')]]);
});

test('without shared memory a worker still answers, and can be ended', async () => {
  vi.stubGlobal('SharedArrayBuffer', undefined);
  const { thread, terminate } = await pair({ parse: JSON.parse }).finally(vi.unstubAllGlobals);
  expect(await thread.call.parse('1')).toBe(1);
  thread.end();
  expect(terminate).toHaveBeenCalled();
});

test('a worker may rest, or beat, for any time, but a job that stops beating is stuck', async () => {
  const { heartbeat, onFailure } = await pair();
  vi.advanceTimersByTime(60_000);
  heartbeat.during(() => {
    for (let step = 0; step < 10; step++) {
      heartbeat.beat();
      vi.advanceTimersByTime(4000);
    }
    expect(onFailure).not.toHaveBeenCalled();
    vi.advanceTimersByTime(2000);
  });
  expect(onFailure.mock.calls).toEqual([[new Stuck(undefined)]]);
});
