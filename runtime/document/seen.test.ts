import { expect, test } from 'vitest';
import { keys } from '../testing/trees';
import { emptyKeySet } from './key-set';
import { seenBy } from './seen';
import { emptyTree } from './tree';

const see = (tree, sets = {}) =>
  seenBy(
    { ...emptyTree(), ...tree },
    (path) => sets[path] && { ...emptyKeySet(), ...sets[path] },
    'tree',
  );
const faults = (tree, sets) =>
  see(tree, sets).problems.map(({ code, file, path }) => `${code} ${file} ${path.join('.')}`);

const ALERT = [{ name: 'Alert', options: ['Calm', 'Combat'] }];
const BASE = { keys: keys({ n: ['int', 1] }) };

test('sets come depth first and once, and the later of their values wins', () => {
  const sets = {
    base: BASE,
    left: { uses: ['base'], keys: keys({ l: 'bool' }), values: { n: 2 } },
    right: { uses: ['./base'], values: { n: 3 } },
  };
  const seen = see({ uses: ['left', 'right', 'base'], keys: keys({ own: 'int' }) }, sets);
  expect([seen.sets, seen.problems]).toEqual([['base', 'left', 'right'], []]);
  expect(seen.keys).toMatchObject([
    { name: 'n', file: 'base', value: 3, valueFrom: 'right', declaration: { value: 1 } },
    { name: 'l', file: 'left' },
    { name: 'own', file: 'tree', index: 0 },
  ]);
});

test('a list holds the items of a key type, or the options of an enum', () => {
  const tree = {
    uses: ['set'],
    keys: keys({ a: 'list of vec2', b: 'list of Alert', c: 'enum of Alert' }),
  };
  expect(see(tree, { set: { enums: ALERT } }).keys).toMatchObject([
    { item: 'vec2', enum: undefined },
    { item: 'enum', enum: ALERT[0] },
    { item: undefined, enum: ALERT[0] },
  ]);
});

const hit = [{ name: 'Hit' }];
const preset = (values) => [{ name: 'Hard', values }];

// prettier-ignore
test.each([
  ['missing-key-set tree uses.0', { uses: ['gone'] }, {}],
  ['outside-project tree uses.0', { uses: ['../a'] }, {}],
  ['key-set-cycle b uses.0', { uses: ['a'] }, { a: { uses: ['b'] }, b: { uses: ['a'] } }],
  ['duplicate-key tree keys.0', { uses: ['a'], ...BASE }, { a: BASE }],
  ['duplicate-key both uses.1', { uses: ['both'] }, { both: { uses: ['a', 'b'] }, a: BASE, b: BASE }],
  ['duplicate-enum tree enums.0', { uses: ['a'], enums: ALERT }, { a: { enums: ALERT } }],
  ['duplicate-event tree events.0', { uses: ['a'], events: hit }, { a: { events: hit } }],
  ['duplicate-preset tree presets.1', { presets: [...preset({}), ...preset({})] }, {}],
  ['local-key a keys.0.local', { uses: ['a'] }, { a: { keys: [{ name: 'n', type: 'int', local: true }] } }],
  ['local-key tree keys.0.local', { keys: [{ name: 'n', type: 'int', local: true, squad: true }] }, {}],
  ['unknown-key tree values.n', { ...BASE, values: { n: 2 } }, {}],
  ['unknown-key b values.n', { uses: ['a', 'b'] }, { a: BASE, b: { values: { n: 2 } } }],
  ['key-value tree values.n', { uses: ['a'], values: { n: 'two' } }, { a: BASE }],
  ['unknown-key tree presets.0.values.m', { ...BASE, presets: preset({ m: 2 }) }, {}],
  ['key-value tree presets.0.values.b', { keys: keys({ b: 'bool' }), presets: preset({ b: { times: 2 } }) }, {}],
  ['key-value tree keys.0.value', { enums: ALERT, keys: keys({ e: ['enum of Alert', 'Asleep'] }) }, {}],
  ['key-value tree keys.0.value', { keys: keys({ l: ['list of int', Array(257).fill(0)] }) }, {}],
  ['missing-enum tree keys.0.of', { keys: keys({ e: 'enum of Alert' }) }, {}],
  ['bad-key-type tree keys.0.of', { keys: keys({ l: 'list' }) }, {}],
  ['bad-key-type tree keys.0.of', { keys: keys({ l: 'list of list' }) }, {}],
  ['bad-enum tree enums.0', { enums: [{ name: 'None', options: [] }] }, {}],
  ['bad-enum tree enums.0.options.1', { enums: [{ name: 'Twice', options: ['A', 'A'] }] }, {}],
  ['bad-enum tree enums.0.name', { enums: [{ name: 'int', options: ['A'] }] }, {}],
  ['empty-range tree keys.0.min', { keys: [{ name: 'n', type: 'int', min: 2, max: 1 }] }, {}],
])('%s', (fault, tree, sets) => {
  expect(faults(tree, sets)).toEqual([fault]);
});

test('one file may give an event several rules, and several files may add to a preset', () => {
  const tree = { uses: ['a'], events: [...hit, ...hit], presets: preset({ n: 3 }) };
  const seen = see(tree, { a: { ...BASE, presets: preset({ n: 2 }) } });
  expect([seen.problems, seen.events.length]).toEqual([[], 2]);
  expect(seen.presets.map(({ values }) => values.n)).toEqual([2, 3]);
});

test('a chain of sets without end is refused at its limit', () => {
  const next = (path) => ({ ...emptyKeySet(), uses: [`${+path + 1}`] });
  const { problems, sets } = seenBy({ ...emptyTree(), uses: ['1'] }, next, 'tree');
  expect([problems.map(({ code }) => code), sets.length]).toEqual([['too-many-key-sets'], 256]);
});
