import { encode } from '../../pack/cbor';
import { HEAD_BYTES } from '../wire/frames';

/** A hello's first member, after the one byte that opens its map. */
const HELLO = /* @__PURE__ */ encode({ type: 'hello' }).subarray(1);

/** Cuts a recording's file into its feeds, without decoding them. Gives none if it does not begin with one. */
export function partsOf(bytes: Uint8Array): Uint8Array[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const starts: number[] = [];
  for (let at = 0; at + HEAD_BYTES <= bytes.length; at += HEAD_BYTES + view.getUint32(at)) {
    if (HELLO.every((byte, i) => bytes[at + HEAD_BYTES + 1 + i] === byte)) starts.push(at);
    else if (at === 0) return [];
  }
  return starts.map((start, i) => bytes.subarray(start, starts[i + 1]));
}
