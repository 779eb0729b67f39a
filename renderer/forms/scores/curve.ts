import type { Curve } from '../../../runtime/document/scores';
import { outputOf } from '../../../runtime/nodes/scores';

// Edits of a curve. Each keeps its points in order of rising x, and its numbers short.

export type Point = Curve[number];
export type Span = readonly [from: number, to: number];

/** What a plot shows of a curve, and the steps in which its points move there. */
export interface Frame {
  readonly from: number;
  readonly to: number;
  readonly top: number;
  readonly stepX: number;
  readonly stepY: number;
}

/** Each runs from 0 to 1 both ways. */
// prettier-ignore
export const SHAPES: Readonly<Record<string, Curve>> = {
  'Rising': [[0, 0], [1, 1]],
  'Falling': [[0, 1], [1, 0]],
  'Rising late': [[0, 0], [0.5, 0.12], [0.75, 0.42], [1, 1]],
  'Rising early': [[0, 0], [0.25, 0.58], [0.5, 0.88], [1, 1]],
  'Threshold': [[0, 0], [0.45, 0], [0.55, 1], [1, 1]],
  'Peak': [[0, 0], [0.5, 1], [1, 0]],
};

/** Without the noise that sums of decimals leave. */
export const tidy = (value: number) => Number(value.toPrecision(12)) + 0;

const snap = (value: number, step: number) => tidy(Math.round(value / step) * step);

/** The greatest of 1, 2, 5, 10, 20… and their tenths that is not above this. */
function roundStep(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most) + 1e-9);
  return power * ([5, 2].find((times) => times * power <= most * (1 + 1e-9)) ?? 1);
}

export function spanOf(curve: Curve): Span {
  const [from, to] = [curve[0]![0], curve.at(-1)![0]];
  return to > from ? [from, to] : [from - 1, from + 1];
}

export function frameOf(curve: Curve): Frame {
  const [from, to] = spanOf(curve);
  const top = curve.reduce((most, [, y]) => Math.max(most, y), 1);
  return { from, to, top, stepX: roundStep((to - from) / 60), stepY: roundStep(top / 100) };
}

/** From 0 to a round number that has room for this value. */
export function spanAround(value: number): Span {
  if (!Number.isFinite(value) || (value >= 0 && value <= 1)) return [0, 1];
  const step = roundStep(Math.abs(value));
  const end = tidy(Math.ceil(Math.abs(value) / step) * step);
  return value < 0 ? [-end, end] : [0, end];
}

/** The same shape, between other ends. */
export function stretched(curve: Curve, [from, to]: Span): Curve {
  const [start, end] = spanOf(curve);
  return curve.map(([x, y]) => [tidy(from + ((x - start) / (end - start)) * (to - from)), y]);
}

/** Left for right. */
export function mirrored(curve: Curve): Curve {
  const [from, to] = spanOf(curve);
  return curve.map(([x, y]): Point => [tidy(from + to - x), y]).reverse();
}

/** Whether this x keeps a point between its neighbours. */
export function fitsAt(curve: Curve, index: number, x: number): boolean {
  return x > (curve[index - 1]?.[0] ?? -Infinity) && x < (curve[index + 1]?.[0] ?? Infinity);
}

/** Moves a point to the nearest step. It stops short of its neighbours, and never goes below 0. */
export function withMoved(curve: Curve, index: number, [x, y]: Point, frame: Frame): Curve {
  const { stepX, stepY } = frame;
  const [oldX, oldY] = curve[index]!;
  const low = (curve[index - 1]?.[0] ?? -Infinity) + stepX;
  const high = (curve[index + 1]?.[0] ?? Infinity) - stepX;
  const held = x === oldX ? x : tidy(Math.max(low, Math.min(high, snap(x, stepX))));
  const height = y === oldY ? y : Math.max(0, snap(y, stepY));
  return curve.with(index, [fitsAt(curve, index, held) ? held : oldX, height]);
}

/** Adds a point, on the line unless `y` is given. Nothing where there is one already. */
export function withAdded(curve: Curve, frame: Frame, at: number, y?: number) {
  const x = snap(at, frame.stepX);
  if (curve.some(([other]) => other === x)) return undefined;
  const index = curve.filter(([other]) => other < x).length;
  const height = Math.max(0, snap(y ?? outputOf(curve, x), frame.stepY));
  return { curve: curve.toSpliced(index, 0, [x, height]), index };
}

/** A score or an input, in few digits. */
export function figure(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value < 0 ? '−∞' : '∞';
  const size = Math.abs(value);
  if (size > 0 && size < 0.005) return String(Number(value.toPrecision(1)));
  return Number.isInteger(value)
    ? String(value)
    : value.toFixed(size < 9.995 ? 2 : size < 99.95 ? 1 : 0);
}
