// Promises that go by the game's time, and so stand still while the debugger holds it.
import { game } from './state';

const waiting = new Set<{ due: number; resolve(): void }>();

/** Resolves after this many seconds of play, and rejects if the signal aborts first. */
export function after(seconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = { due: game.time + seconds, resolve };
    waiting.add(timer);
    signal.addEventListener('abort', () => waiting.delete(timer) && reject(signal.reason));
  });
}

export function passTime(dt: number): void {
  game.time += dt;
  for (const timer of waiting) if (timer.due <= game.time && waiting.delete(timer)) timer.resolve();
}
