import type { KeyDeclaration } from './key-set';

/** A value this many times the declared one, or this small a part of it, is more likely a slip than tuning. */
const FAR = 25;

type Declared = Pick<KeyDeclaration, 'min' | 'max' | 'value'>;

const short = (value: number) => Number(value.toPrecision(4));

/** "above its max of 8", for a number outside a key's range. */
export function rangeFault({ min, max }: Declared, value: number): string | undefined {
  // An empty range has a warning of its own.
  if (min !== undefined && max !== undefined && min > max) return undefined;
  if (min !== undefined && value < min) return `below its min of ${min}`;
  return max !== undefined && value > max ? `above its max of ${max}` : undefined;
}

/** "1/100 of the 3.4 that is declared", for a number whose size suggests a misplaced point or another unit. */
export function sizeFault({ min, max, value: usual }: Declared, value: number): string | undefined {
  if (typeof usual !== 'number' || !(value / usual > 0) || !Number.isFinite(value / usual)) return;
  const isLarger = Math.abs(value) > Math.abs(usual);
  // A range that allows the value says that it is meant.
  if ((value > usual ? max : min) !== undefined) return undefined;
  const ratio = short(isLarger ? value / usual : usual / value);
  // 34 for 3.4 is a slip, but 100 for 10 is as likely a choice.
  const hasMovedPoint = ratio === 10 && short(usual).toExponential().includes('.');
  if (ratio < FAR && !hasMovedPoint) return undefined;
  const part = isLarger ? `${Math.round(ratio)} times` : `1/${Math.round(ratio)} of`;
  return `${part} the ${short(usual)} that is declared`;
}
