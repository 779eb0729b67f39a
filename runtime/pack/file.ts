import { DamageError, decode, encode, type Encoded } from './cbor';
import { PACK_FORMAT, PACK_VERSION, type Pack, type PackedTree } from './format';
import { checksumOf } from './hash';

// A pack and a save are each one map, whose first member is its format and whose last is a checksum.

/** Of a pack or a save. */
export const MAX_PACK_BYTES = 256 * 1024 * 1024;

export type PackContents = Omit<Pack, 'format' | 'version' | 'trees'> & {
  readonly trees: readonly (PackedTree | Encoded)[];
};

export function writePack({ types, trees, calledOnly, scripts }: PackContents): Uint8Array {
  return seal(PACK_FORMAT, PACK_VERSION, { types, trees, calledOnly, scripts });
}

/** The last member is the checksum, so that the file's last four bytes are that of all the others. */
export function seal(format: string, version: number, members: object): Uint8Array {
  return sealed(encode({ format, version, ...members, checksum: new Uint8Array(4) }));
}

/** The bytes of a pack or a save, from either of the forms in which a game may pass them. */
export function bytesOf(given: Uint8Array | ArrayBuffer, noun: string): Uint8Array {
  if (ArrayBuffer.isView(given)) return given;
  if (given instanceof ArrayBuffer) return new Uint8Array(given);
  throw new TypeError(
    `A ${noun} is bytes. Pass a Uint8Array or an ArrayBuffer, not text or a promise.`,
  );
}

/** Fills in the checksum. */
export function sealed(bytes: Uint8Array): Uint8Array {
  endOf(bytes).setUint32(0, checksumOf(bytes.subarray(0, -4)));
  return bytes;
}

/** Whether these bytes begin as a pack of any version does. */
export function looksLikePack(bytes: Uint8Array): boolean {
  return beginsAs(bytes, PACK_FORMAT);
}

/** Whether the file's first member, after the one byte that opens its map, names this format. */
function beginsAs(bytes: Uint8Array, format: string): boolean {
  return encode({ format }).every((byte, i) => i === 0 || bytes[i] === byte);
}

/** The members of a pack's file, not yet verified. Throws a `DamageError`. */
export function unpack(bytes: Uint8Array): Record<string, unknown> {
  return unseal(bytes, PACK_FORMAT, 'pack');
}

/** The counterpart of `seal`. */
export function unseal(bytes: Uint8Array, format: string, noun: string): Record<string, unknown> {
  if (bytes.length > MAX_PACK_BYTES) {
    throw new DamageError(`It is larger than the limit of ${MAX_PACK_BYTES / 1024 / 1024} MB.`);
  }
  if (!beginsAs(bytes, format)) throw new DamageError(`It does not begin as a ${noun} does.`);
  if (endOf(bytes).getUint32(0) !== checksumOf(bytes.subarray(0, -4))) {
    throw new DamageError(
      'Its checksum is wrong: it was cut short, or changed as if it were text.',
    );
  }
  const { checksum, ...members } = decode(bytes) as Record<string, unknown>;
  if (!(checksum instanceof Uint8Array)) throw new DamageError('It has no checksum.');
  return members;
}

function endOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset + bytes.length - 4, 4);
}
