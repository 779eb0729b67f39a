import { expect, test } from 'vitest';
import { defineFormat, versionToSave } from './format';
import { BOOL, choice, either, implied, list, map, meaning, NUMBER, object } from './shape';
import { since, TEXT } from './shape';
import { addedIn } from './versions';

const dream = object({
  lucid: since(2, implied(BOOL, false)),
  about: since((it) => (it === 'goats' ? 3 : undefined), choice('sheep', 'goats')),
  length: either(NUMBER, since(2, TEXT)),
});
const NAP = defineFormat({
  name: 'nap',
  noun: 'a nap',
  version: 3,
  migrations: [addedIn(2), addedIn(3)],
  members: { dreams: list(dream), byName: map(meaning(TEXT, () => dream)) },
});

test.each([
  [{ dreams: [{ about: 'sheep', length: 2 }], lucid: true }, 1],
  [{ dreams: [{ lucid: false }] }, 1],
  [{ dreams: [{}, { lucid: true }] }, 2],
  [{ dreams: [{ length: 'long' }] }, 2],
  [{ byName: { first: { lucid: true, about: 'goats' } } }, 3],
])('%j is saved as version %d', (nap, version) => {
  expect(versionToSave(NAP, nap)).toBe(version);
});
