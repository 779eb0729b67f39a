import { expect, test } from 'vitest';
import { defineFormat } from './format';
import { loadJson } from './load';
import { readJson } from './read';
import { fileSchema } from './schema';
import { BOOL, NUMBER, required, TEXT } from './shape';
import { writeJson } from './write';

const formatWith = (members, ...migrations) =>
  defineFormat({ name: 'nap', noun: 'a nap', version: migrations.length + 1, migrations, members });

const inSeconds = {
  version: 2,
  from: { msec: required(NUMBER) },
  rewrite: ({ msec, ...rest }) => ({ ...rest, seconds: msec / 1000 }),
};
const inMinutes = {
  version: 3,
  from: { seconds: required(NUMBER) },
  rewrite: ({ seconds, ...rest }) => ({ ...rest, minutes: seconds / 60 }),
};
const adding = (version, member) => ({ version, isUsedBy: (nap) => member in nap });
const NAP = formatWith(
  { minutes: required(NUMBER), dream: TEXT },
  inSeconds,
  inMinutes,
  adding(4, 'dream'),
);

const nap = (version, members) => ({ format: 'nap', version, ...members });
const read = (json, format = NAP) => readJson('a.json', JSON.stringify(json, null, 2), format);
const saved = (json, format = NAP) => JSON.parse(writeJson(read(json, format).document, format));

test.each([
  nap(1, { msec: 120_000 }),
  nap(2, { seconds: 120 }),
  nap(3, { minutes: 2 }),
  nap(4, { minutes: 2 }),
])('a file goes through each later migration once, in the app and in a game: %j', (json) => {
  const latest = { document: nap(4, { minutes: 2 }), problems: [] };
  expect(read(json)).toEqual(latest);
  expect(loadJson('a.json', Object.freeze(json), NAP)).toEqual(latest);
});

test('an old file is forgiven as its own version, and keeps what no version knows', () => {
  const text = '{ "format": "nap", "Version": "1", "MSec": "6e4", "guid": 8926484042661614526 }';
  const { document, problems } = readJson('a.json', text, NAP);
  expect([document.minutes, problems]).toEqual([1, []]);
  expect(writeJson(document, NAP)).toContain('"guid": 8926484042661614526');
});

test('a fault in an old file is named as it stands there, and no migration sees it', () => {
  expect(read(nap(1, { msec: 'long' }))).toEqual({
    problems: [expect.objectContaining({ message: '"msec" cannot be "long".', line: 4 })],
  });
});

test('a file is saved at the oldest version that holds it', () => {
  expect(saved(nap(1, { msec: 60_000 }))).toEqual(nap(3, { minutes: 1 }));
  const grown = formatWith({ dream: TEXT, snores: BOOL }, adding(2, 'dream'), adding(3, 'snores'));
  expect(saved(nap(1, {}), grown)).toEqual(nap(1, {}));
  expect(saved(nap(1, { dream: 'Sheep' }), grown)).toEqual(nap(2, { dream: 'Sheep' }));
  expect(saved(nap(2, { snores: true }), grown)).toEqual(nap(3, { snores: true }));
  expect(saved(nap(3, {}), grown)).toEqual(nap(1, {}));
});

test.each([
  [5, 'newer-version'],
  [0, 'wrong-version'],
  [1.5, 'wrong-version'],
])('version %d is refused', (version, code) => {
  expect(read(nap(version, { minutes: 1 })).problems).toMatchObject([{ code }]);
});

test('the schema allows the versions that have its members', () => {
  expect(fileSchema('Nap', NAP).properties.version).toMatchObject({ minimum: 3, maximum: 4 });
});

test('migrations with a gap, out of order or too few are refused', () => {
  const fault = 'one migration for each version';
  expect(() => formatWith({}, inMinutes)).toThrow(fault);
  expect(() => formatWith({}, inMinutes, inSeconds)).toThrow(fault);
  expect(() => defineFormat({ ...NAP, version: 5 })).toThrow(fault);
});
