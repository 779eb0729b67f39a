import { expect, test } from 'vitest';
import { renamedKeys } from './key-renames';

const declared = (files) =>
  new Map(Object.entries<string>(files).map(([path, names]) => [path, names.split(' ')]));
const renamed = (before, after) =>
  Object.fromEntries(renamedKeys(declared(before), declared(after)));

test('a key whose name alone has changed was renamed', () => {
  expect(renamed({ a: 'hp ammo' }, { a: 'health ammo' })).toEqual({ hp: ['health'] });
});

test('the old name stays while another file declares it', () => {
  expect(renamed({ a: 'hp', b: 'hp' }, { a: 'life', b: 'hp' })).toEqual({ hp: ['hp', 'life'] });
  expect(renamed({ a: 'hp', b: 'hp' }, { a: 'life', b: 'life' })).toEqual({ hp: ['life'] });
});

test('adding, deleting or reordering keys, or opening a file, renames none', () => {
  for (const after of [{ a: 'hp ammo fear' }, { a: 'ammo' }, { a: 'ammo hp' }, { b: 'x ammo' }])
    expect(renamed({ a: 'hp ammo' }, after)).toEqual({});
});
