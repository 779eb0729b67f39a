import { GCProfiler } from 'node:v8';

function collect(): void {
  // Buffers are freed a collection after their objects.
  for (let i = 0; i < 2; i++) globalThis.gc!();
}

/** The heap and buffers that what `make` returns keeps alive. */
export function retained<T>(make: () => T): [made: T, bytes: number] {
  const used = () => {
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = used();
  const made = make();
  return [made, used() - before];
}

/** The bytes that `work` allocates on the heap, garbage included. */
export function allocated(work: () => void): number {
  collect();
  const profiler = new GCProfiler();
  profiler.start();
  const before = process.memoryUsage().heapUsed;
  work();
  const after = process.memoryUsage().heapUsed;
  const { statistics } = profiler.stop();
  const collected = statistics.map(
    ({ beforeGC, afterGC }) =>
      beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
  );
  return collected.reduce((sum, bytes) => sum + bytes, after - before);
}

export const ROUNDS = 11;
const ROUND_MS = 80;

export const median = (times: readonly number[]) =>
  times.toSorted((a, b) => a - b)[times.length >> 1]!;

/** The nanoseconds that a job takes, over one round. `now` is in milliseconds. */
export function timeRound(job: () => void, now = () => performance.now()): number {
  const start = now();
  let runs = 0;
  do job();
  while (++runs && now() - start < ROUND_MS);
  return ((now() - start) * 1e6) / runs;
}

/**
 * The median nanoseconds that each job takes. They take turns, so that a slow spell of the machine
 * falls on all of them alike.
 */
export function medians<Name extends string>(jobs: Record<Name, () => void>): Record<Name, number> {
  const entries = Object.entries<() => void>(jobs).map(([name, job]) => ({
    name,
    job,
    times: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { job, times } of entries) times.push(timeRound(job));
  }
  const pairs = entries.map(({ name, times }) => [name, median(times)]);
  return Object.fromEntries(pairs) as Record<Name, number>;
}
