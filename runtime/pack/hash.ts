const FNV_START = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** 32-bit FNV-1a, which any port can write in four lines. */
export function checksumOf(bytes: Uint8Array): number {
  let sum = FNV_START;
  for (let i = 0; i < bytes.length; i++) sum = Math.imul(sum ^ bytes[i]!, FNV_PRIME);
  return sum >>> 0;
}

/**
 * Sixteen hex digits that tell different contents apart. It is no defence against an attacker.
 * Runtimes only ever compare such hashes.
 */
export function hashOf(bytes: Uint8Array): string {
  let other = bytes.length;
  for (let i = 0; i < bytes.length; i++) {
    other = Math.imul(other ^ bytes[i]!, 0x5bd1e995);
    other ^= other >>> 15;
  }
  return [checksumOf(bytes), other >>> 0].map((it) => it.toString(16).padStart(8, '0')).join('');
}
