import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileOf, mergerWith } from './testing/texts';

const RUNS = Number(process.env.MERGE_RUNS ?? 150);
const { merge, settled } = mergerWith();

const [KEYS, PRESETS, OPTIONS] = [
  ['a', 'b', 'values'],
  ['Easy', 'Hard'],
  ['p', 'q', 'r', 's'],
];

/** Facts are "the thing at this name has this value". Each is one member of a file. */
const FACTS = [
  ...KEYS.flatMap((key) => [
    `start ${key}`,
    `values ${key}`,
    ...PRESETS.map((it) => `${it} ${key}`),
  ]),
  ...OPTIONS.flatMap((option) => [`option ${option}`, `uses ${option}`]),
  'score 0',
  'score 1',
  'list 0',
];
const VALUES = [undefined, 1, 2, [], ['p'], ['p', 'q'], ['r', 'p'], { times: 2 }, { times: 3 }];
const isFlag = (fact) => /^(option|uses)/.test(fact);
const BASE = Object.fromEntries(
  FACTS.map((fact, at) => [fact, isFlag(fact) ? at % 3 > 0 : VALUES[at % 7]]),
);

function textOf(format, facts) {
  const values = (prefix) =>
    Object.fromEntries(KEYS.map((key) => [key, facts[`${prefix} ${key}`]]));
  const scores = [0, 1].map((at) => ({ expression: `s${at}`, note: facts[`score ${at}`] }));
  const set = { id: 'set', type: 'SetKey', params: { key: 'a', value: facts['list 0'] }, scores };
  return fileOf(format, {
    uses: OPTIONS.filter((it) => facts[`uses ${it}`]),
    enums: [{ name: 'E', options: OPTIONS.filter((it) => facts[`option ${it}`]) }],
    keys: KEYS.map((name) => ({ name, type: 'list', of: 'E', value: facts[`start ${name}`] })),
    values: values('values'),
    presets: PRESETS.map((name) => ({ name, values: values(name) })),
    ...(format === 'tree' && { root: { id: 'top', type: 'UtilitySelector', children: [set] } }),
  });
}

function factIn(document, fact) {
  const [kind, name] = fact.split(' ');
  const node = document.root?.children[0];
  if (kind === 'option') return document.enums[0].options.includes(name);
  if (kind === 'uses') return document.uses?.includes(name) ?? false;
  if (kind === 'start') return document.keys.find((it) => it.name === name).value;
  if (kind === 'score') return node.scores[name].note;
  if (kind === 'list') return node.params.value;
  return (kind === 'values' ? document : document.presets.find((it) => it.name === kind)).values?.[
    name
  ];
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

test.each([
  ['keys', FACTS.slice(0, -3)],
  ['tree', FACTS],
])(
  'a merge of a %s file keeps each change whole, or has a conflict',
  (format, facts) => {
    const edit = fc.tuple(fc.constantFrom(...facts), fc.constantFrom(...VALUES));
    const side = fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => {
      const changes = edits.map(([fact, value]) => [fact, isFlag(fact) ? !BASE[fact] : value]);
      return { ...BASE, ...Object.fromEntries(changes) };
    });
    let clean = 0;
    fc.assert(
      fc.property(side, side, (ours, theirs) => {
        const merged = merge(...[BASE, ours, theirs].map((it) => textOf(format, it)));
        if (merged.conflicts)
          return void expect(settled(merged, 'theirs').conflicts).toBeUndefined();
        clean++;
        for (const fact of facts) {
          const changed = [ours, theirs]
            .map((it) => it[fact])
            .filter((it) => !same(it, BASE[fact]));
          for (const value of changed.length > 0 ? changed : [BASE[fact]])
            expect(factIn(merged, fact), fact).toEqual(value);
        }
      }),
      { seed: 5, numRuns: RUNS },
    );
    expect(clean / RUNS).toBeGreaterThan(0.6);
  },
  RUNS * 1000,
);
