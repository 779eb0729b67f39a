/**
 * A number in a member that this version does not know, whose spelling a double would lose:
 * `8926484042661614526` or `1.10`. It is plain data, so it crosses ports, and it counts as one
 * value and not as an object.
 */
export interface KeptNumber {
  readonly '\0number': string;
}

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

export const keptNumber = (spelling: string): KeptNumber => ({ '\0number': spelling });

/** How a kept number was written. Nothing for any other value. */
export function spellingOf(value: unknown): string | undefined {
  const spelling = (value as Partial<KeptNumber> | null | undefined)?.['\0number'];
  return typeof spelling === 'string' && JSON_NUMBER.test(spelling) ? spelling : undefined;
}

/** For a parameter that became known after its file was read: the value with ordinary numbers. */
export function withPlainNumbers(value: unknown): unknown {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.some(spellingOf) ? value.map(withPlainNumbers) : value;
  const spelling = spellingOf(value);
  return spelling === undefined ? value : Number(spelling);
}
