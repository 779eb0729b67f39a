// Values as a designer types and reads them.
import { numberFault, type NumberRange } from '../../expression/numbers';
import { aboutType, type KeyType } from '../../expression/values';

export { parseNumber, type NumberRange, type Parsed } from '../../expression/numbers';
export { formatValue, INT_RANGE, parseValue } from '../../expression/values';

/** The numbers that a key of this type, or each axis of such a vector, can hold. */
export function rangeOf(type: KeyType): NumberRange {
  return aboutType(type).range ?? {};
}

/** The number one arrow key further, within its range and free of binary noise. */
export function stepNumber(value: number, by: number, range: NumberRange = {}): number {
  const step = range.integer ? Math.sign(by) * Math.max(1, Math.round(Math.abs(by))) : by;
  const next = Number((value + step).toFixed(10));
  const held = Math.min(Math.max(next, range.min ?? -Infinity), range.max ?? Infinity);
  return numberFault(range, held) ? value : held;
}
