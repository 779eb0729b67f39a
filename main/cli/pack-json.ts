import stringify from 'json-stringify-pretty-compact';
import { unpack } from '../../runtime/pack/file';

/** A pack for people to read. JSON has no infinity, so such a number is printed as text. */
export function packAsJson(bytes: Uint8Array): string {
  const replacer = (_: string, value: unknown) =>
    typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
  return stringify(unpack(bytes), { maxLength: 100, replacer });
}
