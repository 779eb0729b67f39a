// The part of CBOR (RFC 8949) that packs, saves and the feed use: whole numbers of up to 32 bits, 64-bit
// floats, text, bytes, lists, maps whose keys are text, false, true and null. All lengths are given.

// Browsers, workers and Node all have these, but the language's own typings do not.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new (
  encoding: string,
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };

/** The top three bits of an item's first byte. */
const enum Major {
  Whole = 0,
  Negative = 1,
  Bytes = 2,
  Text = 3,
  List = 4,
  Map = 5,
}

const [FALSE, TRUE, NULL, FLOAT_64] = [0xf4, 0xf5, 0xf6, 0xfb];

/** Enough for the deepest tree, which nests a list and a map for each of its levels. */
export const MAX_NESTING = 600;

/** An item that is encoded already, and goes into a larger one as it is. */
export class Encoded {
  constructor(readonly bytes: Uint8Array) {}
}

/** Says what is wrong with bytes that were to be read, as a sentence. */
export class DamageError extends Error {}

/** Members that are undefined are left out. Equal data, with members in one order, gives equal bytes. */
export function encode(data: unknown): Uint8Array {
  let bytes = new Uint8Array(256);
  let view = new DataView(bytes.buffer);
  let end = 0;
  const utf8 = new TextEncoder();

  /** Makes room for this many bytes, and returns the offset at which they start. */
  function claim(count: number): number {
    if (end + count > bytes.length) {
      const larger = new Uint8Array(2 * (end + count));
      larger.set(bytes);
      view = new DataView((bytes = larger).buffer);
    }
    return (end += count) - count;
  }

  function byte(value: number): void {
    const at = claim(1);
    bytes[at] = value;
  }

  function head(major: Major, size: number): void {
    if (size < 24) return byte((major << 5) | size);
    const width = size < 0x100 ? 0 : size < 0x10000 ? 1 : 2;
    byte((major << 5) | (24 + width));
    for (let shift = 8 * ((1 << width) - 1); shift >= 0; shift -= 8) byte(size >>> shift);
  }

  function raw(part: Uint8Array): void {
    const at = claim(part.length);
    bytes.set(part, at);
  }

  function text(value: string): void {
    // Most text is short and plain, and a call of the encoder costs more than this loop.
    if (/^[ -~]*$/.test(value)) {
      head(Major.Text, value.length);
      const at = claim(value.length);
      for (let i = 0; i < value.length; i++) bytes[at + i] = value.charCodeAt(i);
      return;
    }
    const encoded = utf8.encode(value);
    head(Major.Text, encoded.length);
    raw(encoded);
  }

  function number(value: number): void {
    if (Object.is(value, value >>> 0)) return head(Major.Whole, value);
    if (value < 0 && value === (value | 0)) return head(Major.Negative, -1 - value);
    byte(FLOAT_64);
    const at = claim(8);
    // A computed NaN may have either sign bit, so one fixed NaN is written.
    view.setFloat64(at, Number.isNaN(value) ? NaN : value);
  }

  function item(value: unknown): void {
    if (typeof value === 'string') text(value);
    else if (typeof value === 'number') number(value);
    else if (typeof value === 'boolean') byte(value ? TRUE : FALSE);
    else if (value === null || value === undefined) byte(NULL);
    else if (Array.isArray(value)) {
      head(Major.List, value.length);
      for (const each of value) item(each);
    } else if (value instanceof Encoded) raw(value.bytes);
    else if (value instanceof Uint8Array) {
      head(Major.Bytes, value.length);
      raw(value);
    } else {
      const members = value as Record<string, unknown>;
      const names = Object.keys(members).filter((name) => members[name] !== undefined);
      head(Major.Map, names.length);
      for (const name of names) {
        text(name);
        item(members[name]);
      }
    }
  }

  item(data);
  return bytes.slice(0, end);
}

/** Reads exactly one item, or throws a `DamageError`. Bytes in the result are views of the input. */
export function decode(bytes: Uint8Array): unknown {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  let end = 0;

  function refuse(what: string): never {
    throw new DamageError(`At byte ${end} ${what}.`);
  }

  function take(count: number): number {
    if (count > bytes.length - end) refuse('the data ends too soon');
    return (end += count) - count;
  }

  function text(size: number): string {
    const part = bytes.subarray(take(size), end);
    try {
      return utf8.decode(part);
    } catch {
      return refuse('there is text that is not UTF-8');
    }
  }

  function item(depth: number): unknown {
    if (depth > MAX_NESTING) refuse(`the data nests deeper than the limit of ${MAX_NESTING}`);
    const first = bytes[take(1)]!;
    if (first === FLOAT_64) return view.getFloat64(take(8));
    if (first >= FALSE && first <= NULL) return first === NULL ? null : first === TRUE;
    const major: Major = first >> 5;
    let size = first & 31;
    if (major > Major.Map || size > 26) refuse('there is a kind of item that is not in use');
    if (size === 24) size = view.getUint8(take(1));
    else if (size === 25) size = view.getUint16(take(2));
    else if (size === 26) size = view.getUint32(take(4));

    if (major === Major.Whole) return size;
    if (major === Major.Negative) return -1 - size;
    if (major === Major.Bytes) return bytes.subarray(take(size), end);
    if (major === Major.Text) return text(size);
    // Grown item by item, so that a false length takes no more memory than the data has.
    const items: unknown[] = [];
    while (items.length < size) items.push(major === Major.List ? item(depth + 1) : member(depth));
    return major === Major.List ? items : Object.fromEntries(items as [string, unknown][]);
  }

  function member(depth: number): [string, unknown] {
    const name = item(depth + 1);
    if (typeof name !== 'string') refuse('a map has a key that is not text');
    return [name, item(depth + 1)];
  }

  const data = item(0);
  if (end < bytes.length) refuse('the data should have ended');
  return data;
}
