import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { catalogueOf } from '../../catalogue';
import { n } from '../../testing/trees';
import { ProjectChecker } from './checker';

const file = (format, members) => JSON.stringify({ format, version: 1, ...members }, null, 2);
const tree = (root, keys?) => file('espalier-tree', { keys, root });
const nodes = (...types) => file('espalier-nodes', { nodes: types });
const calling = (path, keys?) => tree(n('call:Subtree', { tree: path }), keys);

const ALERT = { name: 'alert', type: 'bool' };
const SET_ALERT = { at: 0, type: 'set', entity: 'Guard', key: 'alert', value: true };

function checkerOf(files) {
  const checker = new ProjectChecker(catalogueOf);
  for (const [path, source] of Object.entries(files)) checker.set(path, source);
  return checker;
}

function errors(changed) {
  const brief = (problems) =>
    problems.filter((it) => it.severity === 'error').map((it) => `${it.line} ${it.code}`);
  return Object.fromEntries([...changed].map(([path, problems]) => [path, brief(problems)]));
}

test('every kind of file is checked, and every problem has its line', () => {
  const checker = checkerOf({
    'espalier.json': '{ "format": "espalier-project", "version": 9 }',
    'a.bt.json': tree(n('Wait', { seconds: -1 })),
    'b.bt.json': '{\n\n  oops',
    'c.lua': '\nx = = 1',
    'd.nodes.json': nodes({ type: 'Shoot', kind: 'task', script: 'gone.lua' }),
    'e.scene.json': file('espalier-scene', { size: [0, 5] }),
    'f.scenario.json': file('espalier-scenario', { scene: 'gone.scene.json' }),
    'notes.txt': 'oops',
  });
  expect(errors(checker.check())).toEqual({
    'espalier.json': ['1 newer-version'],
    'a.bt.json': ['7 bad-param'],
    'b.bt.json': ['3 syntax'],
    'c.lua': ['2 lua-syntax'],
    'd.nodes.json': ['8 missing-script'],
    'e.scene.json': ['4 out-of-range'],
    'f.scenario.json': ['4 missing-scene'],
  });
});

test('a change reaches the files that use it, and only changed lists come back', () => {
  const checker = checkerOf({ 'a.bt.json': calling('b.bt.json'), 'c.bt.json': tree(n('Nope')) });
  expect(Object.keys(errors(checker.check()))).toEqual(['a.bt.json', 'c.bt.json']);
  checker.set('b.bt.json', tree(n('Idle')));
  checker.set('c.bt.json', tree(n('Nope')));
  expect(errors(checker.check())).toEqual({ 'a.bt.json': [] });
  checker.set('b.bt.json', undefined);
  checker.set('c.bt.json', undefined);
  expect(errors(checker.check())).toEqual({ 'a.bt.json': ['8 missing-tree'], 'c.bt.json': [] });
});

test('new node types reach every tree, and how it is read', () => {
  const checker = checkerOf({ 'a.bt.json': tree(n('shoot')) });
  expect(errors(checker.check())).toEqual({ 'a.bt.json': ['5 unknown-type'] });
  checker.set('team.nodes.json', nodes({ type: 'Shoot', kind: 'task' }));
  expect(errors(checker.check())).toEqual({ 'a.bt.json': [] });
});

test("a subtree's fault is told once, however many call it", () => {
  const called = calling('c.bt.json');
  const checker = checkerOf({ 'a.bt.json': called, 'b.bt.json': called });
  checker.set('c.bt.json', tree(n('Wait', { seconds: 'soon' })));
  expect(errors(checker.check())).toEqual({ 'c.bt.json': ['7 bad-param'] });
});

test('a fault that shows only under a caller names it, and goes with it', () => {
  const checker = checkerOf({
    'a.bt.json': calling('b.bt.json', [{ name: 'k', type: 'string' }]),
    'b.bt.json': tree(n('Wait', { seconds: { key: 'k' } })),
  });
  const errorsInB = () =>
    checker
      .check()
      .get('b.bt.json')
      .filter((it) => it.severity === 'error');
  expect(errorsInB()).toMatchObject([{ message: expect.stringMatching(/^Under a.bt.json: /) }]);
  checker.set('a.bt.json', undefined);
  expect(errorsInB()).toEqual([]);
});

test('a path that differs only in letter case is explained', () => {
  const checker = checkerOf({ 'a.bt.json': calling('flee.bt.json') });
  checker.check();
  checker.set('Flee.bt.json', tree(n('Idle')));
  expect(checker.check().get('a.bt.json')[0].remedy).toContain('Write "Flee.bt.json"');
  checker.set('flee.bt.json', tree(n('Idle')));
  expect(checker.check().get('Flee.bt.json')).toMatchObject([{ code: 'letter-case' }]);
});

test('of two folders that differ only in letter case, the files of the smaller are warned of', () => {
  const checker = checkerOf({ 'ai/a.lua': '', 'ai/b.lua': '', 'AI/deep/c.lua': '' });
  expect(Object.fromEntries(checker.check())).toMatchObject({
    'AI/deep/c.lua': [
      { code: 'letter-case', message: expect.stringContaining('AI differs from ai') },
    ],
  });
  for (const path of ['ai/a.lua', 'ai/b.lua']) checker.set(path, undefined);
  expect([...checker.check()]).toEqual([['AI/deep/c.lua', []]]);
});

test('a require that finds nothing is warned of, until the script is there', () => {
  const checker = checkerOf({ 'ai/a.lua': '-- require "no"\nlocal aim = require("lib.aim")' });
  expect(checker.check().get('ai/a.lua')).toMatchObject([{ code: 'missing-module', line: 2 }]);
  checker.set('ai/lib/aim.lua', '');
  expect(checker.check().get('ai/a.lua')).toEqual([]);
});

test('checking one file reads only what it uses', () => {
  const checker = checkerOf({
    'a.bt.json': calling('b.bt.json'),
    'b.bt.json': () => '',
    'c.bt.json': () => expect.unreachable(),
  });
  expect(errors(checker.check(['a.bt.json']))).toEqual({
    'a.bt.json': ['8 missing-tree'],
    'b.bt.json': ['1 syntax'],
  });
});

test.each([
  ['b.lua', 'Blackboard:SetBool("alert", true)'],
  ['b.bt.json', tree(n('SetKey', { key: 'alert', value: true }), [ALERT])],
  ['b.scenario.json', file('espalier-scenario', { inputs: [SET_ALERT] })],
])('a key that %s writes does not count as never written', (path, text) => {
  const checker = checkerOf({ 'a.bt.json': tree(n('Check', { expression: 'alert' }), [ALERT]) });
  const codes = () =>
    checker
      .check()
      .get('a.bt.json')
      .map(({ code }) => code);
  expect(codes()).toEqual(['never-written']);
  checker.set(path, text);
  expect(codes()).toEqual([]);
  checker.set(path, undefined);
  expect(codes()).toEqual(['never-written']);
});

/** Each problem's file and code, as they stand after all the checks so far. */
function following(checker) {
  const all = new Map();
  return (changed = checker.check()) => {
    for (const [path, problems] of changed) all.set(path, problems);
    return [...all.values()]
      .flat()
      .map(({ file, code }) => `${file} ${code}`)
      .sort();
  };
}

const scene = (tree, values?) =>
  file('espalier-scene', {
    entities: [{ name: 'Guard', position: [0, 0], behaviourTree: { tree, values } }],
  });
const call = (path, params?) => n('Subtree', { tree: path, ...params });
const under = (type, path) => tree({ type, children: [call(path), n('Idle')] }, [ALARM]);
const ALARM = { name: 'alarm', type: 'bool', value: false };
const REACT = tree(
  { type: 'Idle', decorators: [n('Condition', { expression: 'alarm', aborts: 'both' })] },
  [ALARM],
);
const REFUSED = ['react.bt.json abort-mode'];

describe('a tree that is only ever called is judged under its callers', () => {
  test('and by itself as soon as nothing calls it, or something runs it', () => {
    const checker = checkerOf({ 'react.bt.json': REACT });
    const now = following(checker);
    expect(now()).toEqual(REFUSED);
    checker.set('main.bt.json', under('Selector', 'react.bt.json'));
    expect(now()).toEqual([]);
    for (const [path, text] of [
      ['a.scene.json', scene('react.bt.json')],
      ['a.scenario.json', file('espalier-scenario', { scene: 'react.bt.json' })],
      [
        'a.bt.json',
        tree(n('DynamicSubtree', { key: 'k' }), [
          { name: 'k', type: 'string', value: 'react.bt.json' },
        ]),
      ],
      ['b.bt.json', under('Parallel', 'react.bt.json')],
    ]) {
      checker.set(path, text);
      expect(now()).toContain(REFUSED[0]);
      checker.set(path, undefined);
      expect(now()).toEqual([]);
    }
    checker.set('main.bt.json', tree({ ...call('react.bt.json'), disabled: true }));
    expect(now()).toEqual(REFUSED);
  });

  test('through a tree between them, and when it alone is checked', () => {
    const files = {
      'react.bt.json': REACT,
      'middle.bt.json': calling('react.bt.json'),
      'main.bt.json': tree({ type: 'Selector', children: [call('middle.bt.json'), n('Nope')] }),
    };
    expect(following(checkerOf(files))()).toEqual(['main.bt.json unknown-type']);
    const checker = checkerOf(files);
    expect([checker.check(['react.bt.json']).size, checker.checkedCount]).toEqual([0, 1]);
  });

  test('but trees that only call each other are still refused', () => {
    const checker = checkerOf({
      'a.bt.json': calling('b.bt.json'),
      'b.bt.json': calling('a.bt.json'),
    });
    expect(following(checker)()).toContain('a.bt.json subtree-cycle');
  });
});

describe('a path for a Dynamic Subtree', () => {
  const PLAN = { name: 'plan', type: 'string' };
  const DYNAMIC = n('DynamicSubtree', { key: 'plan' });
  const after = (node, keys = [PLAN]) =>
    tree({ type: 'Sequence', children: [node, DYNAMIC] }, keys);
  const setting = (value) => n('SetKey', { key: 'plan', value });

  test.each([
    ['the key', (value) => ({ 'x.bt.json': tree(DYNAMIC, [{ ...PLAN, value }]) })],
    ["a caller's key", (value) => ({ 'x.bt.json': calling('host.bt.json', [{ ...PLAN, value }]) })],
    [
      'a mapped key',
      (value) => ({
        'x.bt.json': tree(call('host.bt.json', { keys: { plan: 'mine' } }), [
          { ...PLAN, name: 'mine', value },
        ]),
      }),
    ],
    [
      "a call's values",
      (value) => ({ 'x.bt.json': tree(call('host.bt.json', { values: { plan: value } })) }),
    ],
    ['a Set Key', (value) => ({ 'x.bt.json': after(setting(value)) })],
    [
      "a subtree's Set Key",
      (value) => ({
        'x.bt.json': tree(setting(value), [PLAN]),
        'top.bt.json': after(call('x.bt.json')),
      }),
    ],
    [
      'an event',
      (value) => ({
        'x.bt.json': file('espalier-tree', {
          keys: [PLAN],
          events: [{ name: 'Go', set: { plan: `"${value}"` } }],
          root: DYNAMIC,
        }),
      }),
    ],
    ['a scene', (value) => ({ 'x.scene.json': scene('host.bt.json', { plan: value }) })],
    [
      'a scenario',
      (value) => ({
        'top.scene.json': scene('host.bt.json'),
        'x.scenario.json': file('espalier-scenario', {
          scene: 'top.scene.json',
          inputs: [{ ...SET_ALERT, key: 'plan', value }],
        }),
      }),
    ],
  ])('must lead to a tree when %s gives it', (_, filesWith) => {
    const checkerWith = (value) =>
      checkerOf({ 'host.bt.json': tree(DYNAMIC, [PLAN]), ...filesWith(value) });
    const missing = (codes) => codes.filter((it) => it.includes('missing-tree'));
    expect(missing(following(checkerWith(''))())).toEqual([]);
    const checker = checkerWith('./flee.bt.json');
    const now = following(checker);
    expect(missing(now())).toEqual([expect.stringMatching(/^x\./)]);
    checker.set('flee.bt.json', tree(n('Idle')));
    expect(missing(now())).toEqual([]);
  });

  test('is not looked for in a key of the same name that the subtree keeps to itself', () => {
    const checker = checkerOf({
      'host.bt.json': tree(DYNAMIC, [{ ...PLAN, local: true, value: '' }]),
      'x.bt.json': calling('host.bt.json', [{ ...PLAN, value: 'words' }]),
    });
    expect(following(checker)()).toEqual([]);
  });
});

describe('checking in turns', () => {
  const TEXTS = [
    undefined,
    REACT,
    under('Selector', 'a.bt.json'),
    under('Parallel', 'b.bt.json'),
    calling('c.bt.json'),
    tree(n('Check', { expression: 'alert' }), [ALERT]),
    tree(n('SetKey', { key: 'alert', value: true }), [ALERT]),
    tree(n('Wait', { seconds: -1 })),
  ];

  test('begins with the open file, reads no other, and holds back what another may take away', () => {
    const children = [n('Check', { expression: 'alert' }), n('Wait', { seconds: -1 })];
    const checker = checkerOf({
      'a.bt.json': tree({ ...JSON.parse(REACT).root, type: 'Selector', children }, [ALERT, ALARM]),
      'b.bt.json': () => expect.unreachable(),
    });
    expect(following(checker)(checker.checkSome(['a.bt.json']))).toEqual(['a.bt.json bad-param']);
    expect(checker.leftCount).toBe(1);
  });

  test('ends with the problems of a fresh check, whatever is edited meanwhile', () => {
    const path = fc.constantFrom('a.bt.json', 'b.bt.json', 'c.bt.json', 'd.bt.json');
    const step = fc.tuple(
      path,
      fc.constantFrom(...TEXTS),
      fc.array(path, { maxLength: 1 }),
      fc.nat(2),
    );
    const property = fc.property(fc.array(step, { minLength: 3 }), (steps) => {
      const [checker, files, all] = [checkerOf({}), {}, new Map()];
      function turn(first, count) {
        for (const [path, problems] of checker.checkSome(first, () => count-- > 0))
          all.set(path, problems);
      }
      for (const [path, text, first, count] of steps) {
        checker.set(path, (files[path] = text));
        turn(first, count);
      }
      while (checker.leftCount > 0) turn([], 1);
      expect(new Map([...all].filter(([, it]) => it.length > 0))).toEqual(checkerOf(files).check());
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
