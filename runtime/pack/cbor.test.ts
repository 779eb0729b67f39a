import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DamageError, decode, encode, Encoded } from './cbor';

const hex = (bytes) => Buffer.from(bytes).toString('hex');
const bytesOf = (text) => Uint8Array.from(Buffer.from(text, 'hex'));

test.each([
  [0, '00'],
  [23, '17'],
  [24, '1818'],
  [1000, '1903e8'],
  [1000000, '1a000f4240'],
  [-1, '20'],
  [-1000, '3903e7'],
  [1.1, 'fb3ff199999999999a'],
  [-0, 'fb8000000000000000'],
  [2 ** 32, 'fb41f0000000000000'],
  [-Infinity, 'fbfff0000000000000'],
  [false, 'f4'],
  [null, 'f6'],
  ['ü', '62c3bc'],
  ['\uFEFF', '63efbbbf'],
  [Uint8Array.of(1, 2), '420102'],
  [{ a: 1, b: [2, 3] }, 'a26161016162820203'],
])('%o is %s in standard CBOR', (data, encoded) => {
  expect(hex(encode(data))).toBe(encoded);
  expect(decode(bytesOf(encoded))).toEqual(data);
});

test('any plain data comes back as it went', () => {
  const data = fc.oneof(fc.jsonValue(), fc.array(fc.double()), fc.string({ unit: 'grapheme' }));
  fc.assert(
    fc.property(data, (it) => void expect(decode(encode(it))).toEqual(it)),
    { seed: 1, numRuns: 300 },
  );
});

test('an item that is encoded already goes in as it is', () => {
  expect(encode([new Encoded(encode({ a: 1, b: undefined }))])).toEqual(encode([{ a: 1 }]));
});

test('a member named __proto__ is a member like any other', () => {
  expect(Object.keys(decode(encode(JSON.parse('{"__proto__": {"a": 1}}'))))).toEqual(['__proto__']);
});

test.each([
  ['', 'ends too soon'],
  ['9affffffff00', 'ends too soon'],
  ['0000', 'should have ended'],
  ['a10101', 'key that is not text'],
  ['61ff', 'not UTF-8'],
  ['9f', 'not in use'],
  ['81'.repeat(700), 'limit of 600'],
])('damaged bytes are refused with the reason: %#', (encoded, reason) => {
  expect(() => decode(bytesOf(encoded))).toThrow(DamageError);
  expect(() => decode(bytesOf(encoded))).toThrow(reason);
});
