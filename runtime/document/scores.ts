import { isObject } from './json/shape';

export type Curve = readonly (readonly [x: number, y: number])[];

/** One entry of `scores`. A score is the product of its factors. */
export interface Factor {
  /** Gives a number. */
  readonly expression: string;
  /** Straight lines between points of rising x, and level beyond the ends. With none the value stands. */
  readonly curve?: Curve;
}

export function isCurve(value: unknown): value is Curve {
  const isPoint = (point: unknown) =>
    Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);
  return Array.isArray(value) && value.every(isPoint);
}

/** The first point whose x is not above the one before it, or -1. */
export function firstFall(curve: Curve): number {
  return curve.findIndex(([x], i) => i > 0 && x <= curve[i - 1]![0]);
}

/** The factors of `scores` as a file has them: none if any has the wrong shape, which the compiler reports. */
export function factorsOf(scores: unknown): readonly Factor[] {
  const isFactor = (it: unknown) =>
    isObject(it) && typeof it.expression === 'string' && isCurve(it.curve ?? []);
  return Array.isArray(scores) && scores.every(isFactor) ? scores : [];
}
