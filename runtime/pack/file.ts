import { DamageError, decode, encode, type Encoded } from './cbor';
import { PACK_FORMAT, PACK_VERSION, type Pack, type PackedTree } from './format';
import { checksumOf } from './hash';

export const MAX_PACK_BYTES = 256 * 1024 * 1024;

/** A pack's first member, after the one byte that opens its map. */
const SIGNATURE = /* @__PURE__ */ encode({ format: PACK_FORMAT }).subarray(1);

export type PackContents = Omit<Pack, 'format' | 'version' | 'trees'> & {
  readonly trees: readonly (PackedTree | Encoded)[];
};

/** The last member is the checksum, so that the file's last four bytes are that of all the others. */
export function writePack({ types, trees, calledOnly, scripts }: PackContents): Uint8Array {
  const head = { format: PACK_FORMAT, version: PACK_VERSION };
  const bytes = encode({ ...head, types, trees, calledOnly, scripts, checksum: new Uint8Array(4) });
  return sealed(bytes);
}

/** Fills in the checksum. */
export function sealed(bytes: Uint8Array): Uint8Array {
  endOf(bytes).setUint32(0, checksumOf(bytes.subarray(0, -4)));
  return bytes;
}

/** Whether these bytes begin as a pack of any version does. */
export function looksLikePack(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, i) => bytes[i + 1] === byte);
}

/** The members of a pack's file, not yet verified. Throws a `DamageError`. */
export function unpack(bytes: Uint8Array): Record<string, unknown> {
  if (bytes.length > MAX_PACK_BYTES) {
    throw new DamageError(`It is larger than the limit of ${MAX_PACK_BYTES / 1024 / 1024} MB.`);
  }
  if (!looksLikePack(bytes)) throw new DamageError('It does not begin as a pack does.');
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
