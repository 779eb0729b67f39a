/** What typed text means, or a sentence on why it cannot be taken. */
export type Parsed<T> =
  | { readonly value: T; readonly fault?: undefined }
  | { readonly value?: undefined; readonly fault: string };

export interface NumberRange {
  readonly min?: number;
  readonly max?: number;
  /** A bound that is itself refused. */
  readonly above?: number;
  readonly integer?: boolean;
}

/** Why a number does not fit, completing "must be ..."; nothing when it does. */
export function numberFault(range: NumberRange, value: number): string | undefined {
  if (!Number.isFinite(value)) return 'a finite number';
  if (range.integer && !Number.isInteger(value)) return 'a whole number';
  if (range.above !== undefined && value <= range.above) return `above ${range.above}`;
  if (range.min !== undefined && value < range.min) return `at least ${range.min}`;
  if (range.max !== undefined && value > range.max) return `at most ${range.max}`;
  return undefined;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Takes a decimal comma, a typographic minus, full-width digits and a trailing `unit`. */
export function parseNumber(text: string, range: NumberRange = {}, unit = ''): Parsed<number> {
  let digits = text.trim();
  if (unit && digits.endsWith(unit)) digits = digits.slice(0, -unit.length).trim();
  digits = digits.normalize('NFKC').replace(/[−–]/g, '-');
  if (digits === '') return { fault: 'Enter a number.' };
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(digits)) {
    const [whole, fraction] = [digits.replace(',', ''), digits.replace(',', '.')];
    return { fault: `"${digits}" can be read two ways. Write ${whole} or ${fraction}.` };
  }
  digits = digits.replace(',', '.');
  if (!DECIMAL.test(digits)) return { fault: `"${shortened(text.trim())}" is not a number.` };
  const value = Number(digits) + 0;
  const fault = numberFault(range, value);
  return fault ? { fault: `It must be ${fault}.` } : { value };
}

/** Takes `1, 2`, `1 2`, `1,5; 2`, and any of those in brackets. */
export function parseVector(text: string, size: number): Parsed<number[]> {
  const inside = text
    .trim()
    .replace(/^(vec[23])?[[(]|[\])]$/gi, '')
    .trim();
  const parts = inside.split(inside.includes(';') ? ';' : /\s*,\s*|\s+/);
  if (parts.length !== size) {
    return { fault: `Write ${size} numbers, like ${size === 2 ? '1, 2' : '1, 2, 3'}.` };
  }
  return allParsed(parts.map((part) => parseNumber(part)));
}

/** All the values, or the first fault. */
export function allParsed<T>(parts: readonly Parsed<T>[]): Parsed<T[]> {
  const fault = parts.find((part) => part.fault !== undefined)?.fault;
  return fault === undefined ? { value: parts.map((part) => part.value!) } : { fault };
}

/** No more digits than it takes to tell this 32-bit number from its neighbours. */
export function printFloat(value: number): string {
  for (let digits = 1; digits <= 9 && Math.fround(value) === value; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}

function shortened(text: string): string {
  return text.length > 24 ? `${text.slice(0, 24)}…` : text;
}
