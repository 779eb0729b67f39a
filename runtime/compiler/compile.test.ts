import { describe, expect, test } from 'vitest';
import { compile, keys, n, play, served, templateOf, under } from '../testing/trees';

const KEYS = keys({ k: ['bool', false], count: ['int', 1], word: 'string' });
const idle = n('Idle');
const call = (tree, params) => n('x:Subtree', { tree, ...params });
const observer = (aborts) => n('x:Blackboard', { key: 'k', aborts });
const machine = (...transitions) => n('x:StateMachine', { transitions }, n('a:Idle'));
const trees = {
  'sub.bt.json': { keys: keys({ size: 'int' }), root: idle },
  'a.bt.json': call('b.bt.json'),
  'b.bt.json': call('a.bt.json'),
  'empty.bt.json': {},
};

function problemsOf(tree) {
  return compile({ keys: KEYS, ...(tree.type ? { root: tree } : tree) }, { trees }).problems;
}

test.each([
  [
    'observer-without-key',
    under(n('x:Condition', { expression: '1 < 2', aborts: 'self' }), idle),
    'observes no key',
  ],
  ['abort-mode', under(observer('both'), idle), 'Under the Root'],
  ...['Parallel', 'StateMachine', 'RandomSelector', 'Switch'].map((type) => [
    'abort-mode',
    n(type, {}, under(observer('lowerPriority'), idle)),
    `Under this ${type}`,
  ]),
  [
    'abort-mode',
    n('SimpleParallel', {}, idle, { ...observer('both'), children: [idle] }),
    'Under this SimpleParallel',
  ],
  [
    'bad-param',
    n('Selector', {}, under(n('x:Cooldown', { aborts: 'self' }), idle)),
    'one of none, lowerPriority',
  ],
  ['simple-parallel-shape', n('x:SimpleParallel', {}, idle), 'has 1'],
  [
    'simple-parallel-shape',
    n('x:SimpleParallel', {}, n('Sequence', {}, idle), idle),
    'must be a task',
  ],
  ['parallel-count', n('x:Parallel', { failOn: 3 }, idle, idle), 'are 2 children'],
  ['bad-param', n('x:Parallel', { succeedOn: 0 }, idle), 'at least 1'],
  ['subtree-cycle', call('a.bt.json'), 'a.bt.json → b.bt.json → a.bt.json'],
  ['missing-tree', call('nowhere.bt.json'), 'nowhere.bt.json'],
  ['outside-project', call('../sub.bt.json'), 'outside the project'],
  ['missing-state', machine({ from: 'a', to: 'b', on: 'E' }), '"b"'],
  ['bad-transition', machine({ from: 'a', to: 'a', on: 'E', after: 'any' }), 'exactly one trigger'],
  ['bad-transition', machine({ from: 'a', to: 'a', after: 'running' }), 'exactly one trigger'],
  ['expression', machine({ from: 'a', to: 'a', when: 'count' }), 'true or false'],
  ['unknown-type', n('x:Wiat'), 'no node type "Wiat"'],
  ['bad-param', n('x:Wait', { seconds: 'soon' }), 'must be a number, but it is "soon"'],
  ['bad-param', n('x:Wait', { seconds: -1 }), 'at least 0'],
  ['bad-param', n('x:Wait', { seconds: null }), 'it is null'],
  ['bad-param', under(n('x:Loop', { count: 1.5 }), idle), 'a whole number'],
  ['bad-param', under(n('x:RandomChance', { probability: 2 }), idle), 'at most 1'],
  ['bad-param', n('x:RandomWait', { min: 2, max: 1 }), 'longer than the longest'],
  ['bad-param', n('x:SetKey', { key: 'k', value: 3 }), 'true or false'],
  ['bad-param', n('x:SetKey', { key: 'k', value: true, expression: 'k' }), 'both'],
  ['bad-param', n('RandomSelector', {}, { ...n('x:Idle'), weight: -1 }), 'weight'],
  ['missing-param', n('x:SetKey', { key: 'k' }), 'nothing to write'],
  ['missing-param', n('x:Check'), 'The parameter "expression" of Check is empty.'],
  ['key-type', n('x:Wait', { seconds: { key: 'word' } }), 'is string'],
  [
    'key-type',
    under(n('x:Blackboard', { key: 'word', test: '<', value: 'a' }), idle),
    'Only numbers',
  ],
  [
    'key-type',
    under(n('x:CompareKeys', { left: 'k', right: 'count' }), idle),
    'cannot be compared',
  ],
  ['key-type', call('sub.bt.json', { keys: { size: 'word' } }), 'is int in sub.bt.json'],
  ['key-value', call('sub.bt.json', { values: { size: 'big' } }), 'cannot start as "big"'],
  ['expression', n('x:SetKey', { key: 'word', expression: 'count + 1' }), 'must be text'],
  ['expression', n('x:Check', { expression: 'count >' }), 'at character 8'],
  ['duplicate-id', { root: n('x:Idle'), detached: [n('x:Idle')] }, 'the id "x"'],
  [
    'mapped-and-valued',
    call('sub.bt.json', { keys: { size: 'count' }, values: { size: 1 } }),
    'both mapped',
  ],
  ['task-children', n('x:Wait', {}, idle), 'cannot have children'],
  ['decorator-children', n('x:Inverter', {}, idle, idle), 'has 2'],
  ['misplaced-node', under(n('x:Wait'), idle), 'is a task'],
  ['misplaced-node', n('Sequence', {}, n('x:UpdateKey')), 'is a service'],
  ['misplaced-node', under(n('Loop'), n('x:Inverter', {}, idle)), 'cannot carry'],
  [
    'bad-param',
    served(n('x:UpdateKey', { key: 'k', expression: 'k', interval: 0 }), idle),
    'above 0',
  ],
  [
    'bad-param',
    served(n('x:UpdateKey', { key: 'k', expression: 'k', deviation: 0.6 }), idle),
    'more than the interval',
  ],
])('%s is refused on its node (%#)', (code, tree, words) => {
  expect(problemsOf(tree)).toEqual([
    expect.objectContaining({
      severity: 'error',
      code,
      node: 'x',
      message: expect.stringContaining(words),
      remedy: expect.stringMatching(/\w/),
    }),
  ]);
});

test('an abort mode on RandomChance is refused', () => {
  const problems = problemsOf(under(n('x:RandomChance', { aborts: 'self' }), idle));
  expect(problems.map(({ code }) => code)).toContain('observer-without-key');
});

test.each([
  ['duplicate-key', { keys: [...KEYS, KEYS[0]] }, ['keys', 3]],
  ['key-value', { keys: keys({ v: ['vec3', [1, 2]] }) }, ['keys', 0, 'value']],
  ['expression', { events: [{ name: 'E', set: { k: '1' } }] }, ['events', 0, 'set', 'k']],
  [
    'missing-timestamp',
    { timestamps: [{ name: 'T', setOn: 'E', clears: 'U' }] },
    ['timestamps', 0, 'clears'],
  ],
])('%s is refused at its declaration', (code, tree, path) => {
  expect(problemsOf(tree)).toMatchObject([{ severity: 'error', code, path }]);
});

test.each([
  ['no-children', n('x:Sequence')],
  ['no-children', n('x:Inverter')],
  ['no-children', call('empty.bt.json')],
  ['undeclared-key', n('x:Check', { expression: 'other' })],
  ['undeclared-key', call('sub.bt.json', { values: { other: 1 } })],
  ['unknown-param', n('x:Wait', { secnds: 2 })],
  ['key-clash', { keys: keys({ size: 'string' }), root: call('sub.bt.json') }],
  [
    'disabled-state',
    n('x:StateMachine', { transitions: [{ from: '*', to: 'b', on: 'E' }] }, idle, {
      ...n('b:Idle'),
      disabled: true,
    }),
  ],
])('%s is a warning (%#)', (code, tree) => {
  expect(problemsOf(tree)).toMatchObject([{ severity: 'warning', code, node: 'x' }]);
});

test('all problems come together, each once and under its own file', () => {
  const broken = { 'broken.bt.json': n('in:Check') };
  const twice = [
    n('Subtree', { tree: 'broken.bt.json' }),
    n('Subtree', { tree: '.\\broken.bt.json' }),
  ];
  const { template, problems } = compile(n('Sequence', {}, n('one:Nope'), ...twice), {
    trees: broken,
  });
  expect(template).toBeUndefined();
  expect(problems.map(({ file, node }) => `${file} ${node}`)).toEqual([
    'main.bt.json one',
    'broken.bt.json in',
  ]);
});

test('what is disabled or detached is not checked', () => {
  const root = n('Sequence', {}, idle, { ...n('Nope'), disabled: true });
  expect(problemsOf({ root, detached: [n('Check')] })).toEqual([]);
});

test('a decorator over a disabled node goes with it, as a row or standing', () => {
  const off = { ...n('Idle'), disabled: true };
  for (const first of [under(n('Inverter'), off), n('Inverter', {}, off)]) {
    expect(play(n('Sequence', {}, first, n('a:Idle'))).step()).toBe('enter a');
  }
});

test('names that every object has are ordinary names', () => {
  const root = n('constructor:SetKey', { key: '__proto__', expression: 'toString + 1' });
  const run = play({
    keys: [
      { name: '__proto__', type: 'int' },
      { name: 'toString', type: 'int', value: 2 },
    ],
    root,
  });
  expect([run.step(), run.get('__proto__')]).toEqual(['enter constructor, success constructor', 3]);
});

describe('limits', () => {
  const nest = (levels, node) => (levels === 1 ? node : n('Sequence', {}, nest(levels - 1, node)));

  test('256 levels run, and one more through a subtree is refused by name', () => {
    const main = nest(200, n('Subtree', { tree: 'deep.bt.json' }));
    const withLevels = (levels) => ({ trees: { 'deep.bt.json': nest(levels, n('a:Idle')) } });
    expect(play(main, withLevels(57)).step()).toBe('enter a');
    expect(compile(main, withLevels(58)).problems).toMatchObject([
      { code: 'too-deep', message: expect.stringContaining('256') },
    ]);
  });

  test('subtrees that double at each call are refused without being spliced in full', () => {
    const twice = (i) =>
      n('Sequence', {}, ...[0, 1].map(() => n('Subtree', { tree: `${i}.bt.json` })));
    const doubling = Object.fromEntries(
      Array.from({ length: 60 }, (_, i) => [`${i}.bt.json`, twice(i + 1)]),
    );
    const { problems } = compile(twice(0), { trees: { ...doubling, '60.bt.json': idle } });
    expect(problems).toMatchObject([
      { code: 'too-many-nodes', message: expect.stringContaining('100000') },
    ]);
  });

  test('an endless stack of decorators is refused', () => {
    expect(problemsOf(under(Array(5000).fill(n('Inverter')), idle))).toMatchObject([
      { code: 'too-deep' },
    ]);
  });
});

describe('the template', () => {
  test('is in pre-order, and each node knows its parent', () => {
    const { nodes } = templateOf(
      n('a:Selector', {}, under(n('b:Loop'), n('c:Sequence', {}, n('d:Idle'))), n('e:Idle')),
    );
    expect(nodes.map(({ info, index, parent }) => [info.id, index, parent?.info.id])).toEqual([
      ['a', 0, undefined],
      ['b', 1, 'a'],
      ['c', 2, 'b'],
      ['d', 3, 'c'],
      ['e', 4, 'a'],
    ]);
  });

  test('sizes a block by what can run together', () => {
    const bytes = (type, count) =>
      templateOf(n(type, {}, ...Array(count).fill(n('Wait')))).blockBytes;
    expect(bytes('Sequence', 1000)).toBe(bytes('Sequence', 2));
    expect(bytes('Parallel', 1000)).toBeGreaterThan(8000);
  });
});

test('trees that all call each other are refused once a call, not once a way round', () => {
  const files = [...'abcdefghijklmnopqrst'].map((name) => `${name}.bt.json`);
  const callsAll = () => n('Sequence', {}, ...files.map((tree) => n('Subtree', { tree })));
  const trees = Object.fromEntries(files.map((file) => [file, callsAll()]));
  const { problems } = compile(callsAll(), { trees });
  expect([...new Set(problems.map(({ code }) => code))]).toEqual(['subtree-cycle']);
  expect(problems.length).toBeLessThanOrEqual(files.length ** 2);
});

test('a subtree that is too large is refused at its call, before it is spliced', () => {
  const callOf = (i) => n('Subtree', { tree: `${i}.bt.json` });
  const doubling = Array.from({ length: 40 }, (_, i) => [
    `${i}.bt.json`,
    i < 39 ? n('Sequence', {}, callOf(i + 1), callOf(i + 1)) : n('Idle'),
  ]);
  const { problems } = compile(callOf(0), { trees: Object.fromEntries(doubling) });
  expect(problems).toMatchObject([{ code: 'too-many-nodes', file: 'main.bt.json' }]);
});

test('an abort mode on a Random Chance is one problem, with one remedy', () => {
  const { problems } = compile(under(n('RandomChance', { aborts: 'both' }), n('Idle')));
  expect(problems.map(({ remedy }) => remedy)).toEqual(['Remove aborts.']);
});
