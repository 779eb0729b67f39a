/** In metres from the middle of the yard, with y downwards. */
export type Point = readonly [x: number, y: number];

export const distance = (a: Point, b: Point) => Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);

export const bearing = (from: Point, to: Point) => Math.atan2(to[1] - from[1], to[0] - from[0]);

export function ahead([x, y]: Point, angle: number, metres: number): Point {
  return [x + Math.cos(angle) * metres, y + Math.sin(angle) * metres];
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** The shortest turn from one angle to another. */
export const turnBetween = (from: number, to: number) =>
  Math.atan2(Math.sin(to - from), Math.cos(to - from));

export const clamp = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));
