import type { World, WorldOptions } from './engine/api';
import { Engine } from './engine/world';

export function createWorld(options?: WorldOptions): World {
  const seed = options?.seed ?? 0;
  // Every `Math.random()` would otherwise be the seed 0.
  if (!Number.isInteger(seed)) throw new RangeError(`A seed is a whole number, not ${seed}.`);
  return new Engine(options);
}
