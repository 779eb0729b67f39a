import type { Curve } from '../document/scores';
import type { FactorValue } from '../engine/trace';
import { evaluate, result, type Reader } from '../expression/evaluate';
import type { Program } from '../expression/program';

// Numbers travel in arrays here, because one that passes through a call is allocated.

export interface CompiledFactor<Code extends Program = Program> {
  readonly expression: Code;
  /** The x and y of each point in turn. Empty where the value stands. */
  readonly curve: Float64Array;
}

export type { FactorValue };

export function flatCurve(curve: Curve = []): Float64Array {
  return Float64Array.from(curve.flat());
}

export function pointsOf(flat: Float64Array): Curve {
  return Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i]!, flat[2 * i + 1]!]);
}

/**
 * Multiplies `scores[at]`, which holds the weight, by each factor. The score is never negative or
 * NaN. `values` is for a debugger, and is given one entry for each factor.
 */
export function applyFactors(
  factors: readonly CompiledFactor[],
  reader: Reader,
  scores: Float64Array,
  at: number,
  values?: FactorValue[],
): void {
  for (let i = 0; i < factors.length; i++) {
    const { expression, curve } = factors[i]!;
    evaluate(expression, reader);
    const input = result[0]!;
    shape(curve, result);
    scores[at]! *= result[0]!;
    values?.push([input, result[0]!]);
  }
  // Infinity times zero is NaN.
  if (!(scores[at]! > 0)) scores[at] = 0;
}

/** What a factor with this curve makes of a value. For editors: it allocates. */
export function outputOf(curve: Curve | undefined, input: number): number {
  const value = Float64Array.of(input);
  shape(flatCurve(curve), value);
  return value[0]!;
}

/** Puts `value[0]` through the curve. What is below zero or NaN counts as zero. */
function shape(curve: Float64Array, value: Float64Array): void {
  const x = value[0]!;
  let y = x;
  if (curve.length > 0 && x === x) {
    let next = 0;
    while (next < curve.length && curve[next]! <= x) next += 2;
    if (next === 0) y = curve[1]!;
    else if (next === curve.length) y = curve[next - 1]!;
    else {
      const x0 = curve[next - 2]!;
      const y0 = curve[next - 1]!;
      y = y0 + ((x - x0) / (curve[next]! - x0)) * (curve[next + 1]! - y0);
    }
  }
  value[0] = y > 0 ? y : 0;
}
