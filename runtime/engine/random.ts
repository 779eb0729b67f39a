// SplitMix32: the state counts up by the golden ratio, and each draw is a hash of it.
// docs/pack.md gives the same steps for ports.

export const RANDOM_STEP = 0x9e3779b9 | 0;

function mix(state: number): number {
  let x = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
}

export function seedFor(worldSeed: number, agent: number): number {
  return mix(mix((worldSeed + RANDOM_STEP) | 0) ^ agent);
}

/** A draw has 30 bits, so that every JavaScript engine holds it without allocating. */
export const DRAWS = 2 ** 30;

export function wholeDrawAt(state: number): number {
  return mix(state) >>> 2;
}

/** The draw, from 0 up to but not including 1, that belongs to a state. */
export function drawAt(state: number): number {
  return wholeDrawAt(state) / DRAWS;
}
