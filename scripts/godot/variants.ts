// Godot's binary form of values, as in `var_to_bytes`. Its JSON would round numbers.

const [NIL, BOOL, INT, FLOAT, STRING, NAME] = [0, 1, 2, 3, 4, 21];
const [DICTIONARY, ARRAY, BYTES] = [27, 28, 29];
const IS_WIDE = 1 << 16;

const paddingFor = (length: number) => -length & 3;

export function encodeVariant(whole: unknown): Buffer {
  const parts: Uint8Array[] = [];
  const words = (...all: number[]) => parts.push(new Uint8Array(Uint32Array.from(all).buffer));
  const block = (type: number, bytes: Uint8Array) => {
    words(type, bytes.length);
    parts.push(bytes, new Uint8Array(paddingFor(bytes.length)));
  };
  const write = (value: unknown): void => {
    if (value === null || value === undefined) words(NIL);
    else if (typeof value === 'boolean') words(BOOL, Number(value));
    else if (typeof value === 'number')
      words(FLOAT | IS_WIDE, ...new Uint32Array(Float64Array.of(value).buffer));
    else if (typeof value === 'string') block(STRING, Buffer.from(value));
    else if (value instanceof Uint8Array) block(BYTES, value);
    else if (Array.isArray(value)) {
      words(ARRAY, value.length);
      value.forEach(write);
    } else {
      const members = Object.entries(value).filter(([, member]) => member !== undefined);
      words(DICTIONARY, members.length);
      members.flat().forEach(write);
    }
  };
  write(whole);
  return Buffer.concat(parts);
}

/** `ofNumber` gives what stands for each number. */
export function decodeVariant(bytes: Buffer, ofNumber: (number: number) => unknown): unknown {
  let at = 0;
  const take = (length: number) => (at += length) - length;
  const word = () => bytes.readUInt32LE(take(4));
  const block = () => {
    const length = word();
    const start = take(length + paddingFor(length));
    return bytes.subarray(start, start + length);
  };
  const read = (): unknown => {
    const head = word();
    switch (head) {
      case NIL:
        return null;
      case BOOL:
        return word() !== 0;
      case INT:
        return ofNumber(word() | 0);
      case FLOAT:
        return ofNumber(bytes.readFloatLE(take(4)));
      case FLOAT | IS_WIDE:
        return ofNumber(bytes.readDoubleLE(take(8)));
      case STRING:
      case NAME:
        return block().toString();
      case BYTES:
        return new Uint8Array(block());
      case ARRAY:
        return Array.from({ length: word() }, read);
      case DICTIONARY:
        return Object.fromEntries(Array.from({ length: word() }, () => [read(), read()]));
      default:
        throw new Error(`Godot wrote a value of the unknown type ${head}.`);
    }
  };
  return read();
}
