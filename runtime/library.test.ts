import { afterEach, describe, expect, test, vi } from 'vitest';
import { createWorld, Library, ProblemError } from './index';
import * as runtime from './index';
import { addLua, luaNodes } from './lua/index';
import { keys, n, served, under } from './testing/trees';

const tree = (root, declared = {}) => ({
  format: 'espalier-tree',
  version: 1,
  keys: keys(declared),
  root,
});

const warnings = () => vi.spyOn(console, 'warn').mockImplementation(() => {}).mock.calls;
afterEach(() => vi.restoreAllMocks());

function start(library, root, declared, count = 1) {
  const world = createWorld();
  const faults = [];
  world.on('error', (fault) => faults.push(fault));
  const template = library.load('main.bt.json', tree(root, declared)).compile('main.bt.json');
  const agents = Array.from({ length: count }, () => world.spawn(template));
  const steps = (times) => Array.from({ length: times }, () => world.step(0.1));
  return { world, agents, faults, steps };
}

test('the exports are these, each a promise', () => {
  expect(Object.keys(runtime).sort()).toEqual([
    'Library',
    'ProblemError',
    'checkNeeds',
    'createWorld',
    'describeCode',
  ]);
});

describe('an action', () => {
  test('has state for each agent, which starts anew on each entry', () => {
    const calls = [];
    const library = new Library().action('Count', {
      state: { left: 2 },
      enter: (agent, { state }) => void (state.left += agent.id),
      tick: (_agent, { state }) => (--state.left > 0 ? 'running' : 'success'),
      exit: (agent, { state }, ending) => void calls.push(`${agent.id} ${ending} ${state.left}`),
    });
    const { world, steps } = start(library, n('Count'), {}, 2);
    steps(4);
    world.dispose();
    expect(calls).toEqual(['0 success 0', '1 success 0', '0 success 0', '1 aborted 2']);
  });

  test('gets its parameters with defaults, and bound ones as they were on entry', () => {
    const seen = [];
    const library = new Library().action('Go', {
      params: { speed: 1, gait: 'walk' },
      tick: (_agent, { params }) => (seen.push({ ...params }), 'running'),
    });
    const { world, steps } = start(library, n('Go', { speed: { key: 'pace' } }), {
      pace: ['float', 3],
    });
    steps(1);
    world.set(0, 'pace', 9);
    steps(1);
    expect(seen).toEqual(Array(2).fill({ speed: 3, gait: 'walk' }));
  });

  test.each(['enter', 'tick', 'exit'])(
    'that throws in %s harms neither its agent nor another',
    (hook) => {
      const calls = [];
      const failure = new Error('boom');
      const call = (name, answer) => (agent) => {
        calls.push(`${agent.id} ${name}`);
        if (agent.id === 0 && name === hook) throw failure;
        return answer;
      };
      const library = new Library()
        .action('Risky', {
          enter: call('enter'),
          tick: call('tick', 'success'),
          exit: call('exit'),
        })
        .action('Rescue', call('rescue', 'running'));
      const { steps, faults } = start(library, n('Selector', {}, n('r:Risky'), n('Rescue')), {}, 2);
      steps(1);
      const first = {
        enter: 'enter exit rescue',
        tick: 'enter tick exit rescue',
        exit: 'enter tick exit',
      }[hook];
      expect(calls).toEqual([
        ...first.split(' ').map((name) => `0 ${name}`),
        '1 enter',
        '1 tick',
        '1 exit',
      ]);
      expect(faults).toMatchObject([
        { agent: 0, node: { id: 'r' }, message: 'Risky threw: boom', cause: failure },
      ]);
    },
  );

  test("names keys as its own tree does, through a subtree's mapping", () => {
    const library = new Library()
      .action('Copy', (agent) => (agent.set('a', agent.get('b')), 'running'))
      .load('sub.bt.json', tree(n('Copy'), { a: 'int', b: 'int' }));
    const call = n('Subtree', { tree: 'sub.bt.json', keys: { a: 'b', b: 'a' } });
    const { world, steps } = start(library, call, { a: ['int', 1], b: ['int', 2] });
    steps(1);
    expect([world.get(0, 'a'), world.get(0, 'b')]).toEqual([1, 1]);
  });
});

describe('a condition', () => {
  const running =
    (seen) =>
    (_agent, { params }) => (seen.push(params.name), 'running');
  const mark = (name) => n('Mark', { name });
  const marking = (seen) =>
    new Library().action('Mark', { params: { name: '' }, tick: running(seen) });

  test('observes the keys that it says it reads, and keeps its state between tests', () => {
    const seen = [];
    const library = marking(seen).condition('Third', {
      reads: ['k'],
      state: { tests: 1 },
      test: (_agent, { state }) => state.tests++ >= 3,
    });
    const root = n(
      'Selector',
      {},
      under(n('Third', { aborts: 'both' }), mark('high')),
      mark('low'),
    );
    const { world, steps } = start(library, root, { k: 'int' });
    for (const k of [1, 1, 2, 3]) {
      world.set(0, 'k', k);
      steps(1);
    }
    expect(seen).toEqual(['low', 'low', 'low', 'high']);
  });

  test('that throws refuses, even when inverted', () => {
    const seen = [];
    const library = marking(seen).condition('Broken', () => JSON.parse('?'));
    const { steps, faults } = start(
      library,
      n('Selector', {}, under(n('Broken', { invert: true }), mark('high')), mark('low')),
    );
    steps(1);
    expect([seen, faults.length]).toEqual([['low'], 1]);
  });
});

test('a service runs on its interval, with state that a checkpoint holds', () => {
  const library = new Library().service('Tally', {
    state: { runs: 0 },
    run: (agent, { state }) => agent.set('runs', ++state.runs),
  });
  const { world, steps } = start(library, served(n('Tally', { interval: 0.2 }), n('Idle')), {
    runs: 'int',
  });
  steps(3);
  const checkpoint = world.checkpoint();
  steps(10);
  world.restore(checkpoint);
  steps(2);
  expect(world.get(0, 'runs')).toBe(3);
});

test("a team's node type runs the game's code in place of its stand-in", () => {
  const nodes = [
    {
      type: 'Aim',
      kind: 'task',
      params: [{ name: 'at', type: 'key', access: 'write' }],
      standIn: { result: 'running' },
    },
  ];
  const library = new Library().load(
    'team.nodes.json',
    JSON.stringify({ format: 'espalier-nodes', version: 1, nodes }),
  );
  const aimed = () => {
    const { world, steps } = start(library, n('Aim', { at: 'spot' }), { spot: 'int' });
    steps(1);
    return world.get(0, 'spot');
  };
  const warned = warnings();
  expect(aimed()).toBe(0);
  library.action('Aim', (agent, { params }) => (agent.set(params.at, 5), 'success'));
  expect([aimed(), warned.length]).toEqual([5, 1]);
});

test('a stand-in that a tree uses is told of once, with the code that may be meant for it', () => {
  const warned = warnings();
  const nodes = [
    { type: 'HasKeycard', kind: 'condition' },
    { type: 'Open', kind: 'task' },
    { type: 'Unused', kind: 'task' },
    { type: 'Group', kind: 'composite' },
  ];
  const library = new Library()
    .load('team.nodes.json', { format: 'espalier-nodes', version: 1, nodes })
    .load('door.bt.json', tree(n('Open')))
    .condition('HasKeyCard', () => false);
  const root = n('Group', {}, under(n('HasKeycard'), n('DynamicSubtree', { key: 'plan' })));
  for (let i = 0; i < 2; i++) start(library, root, { plan: ['string', 'door.bt.json'] }).steps(1);
  expect(warned.flat()).toEqual([
    'Espalier: The game has no code for the condition "HasKeycard", so its stand-in runs. Is "HasKeyCard" meant for it?',
    'Espalier: The game has no code for the task "Open", so its stand-in runs.',
  ]);
});

test('the remedy for a missing type is code, and not a stand-in', () => {
  expect(() => start(new Library(), n('Bark'))).toThrow('"Bark". Register its code with action');
});

test('compiling tells once of a script that Lua cannot read', () => {
  const warned = warnings();
  const library = new Library().use(luaNodes).load('a.lua', '\nif').load('b.lua', 'return 1');
  for (let i = 0; i < 2; i++) start(library, n('LuaTask', { script: 'a.lua' }));
  expect(warned).toEqual([[expect.stringMatching(/^Espalier: a\.lua:2:.*lua-syntax/)]]);
});

test('a compiled tree does not change when a file is loaded again', () => {
  const library = new Library().load('plan.bt.json', tree(n('SetKey', { key: 'k', value: 1 })));
  const { world, steps } = start(library, n('DynamicSubtree', { key: 'plan' }), {
    plan: ['string', 'plan.bt.json'],
    k: 'int',
  });
  library.load('plan.bt.json', tree(n('SetKey', { key: 'k', value: 2 })));
  steps(1);
  expect(world.get(0, 'k')).toBe(1);
});

test.each([
  [(library) => library.load('a.bt.json', '{ "format": '), 'a.bt.json: error'],
  [(library) => library.load('a.bt.json', { ...tree(), version: 99 }), 'version 99'],
  [(library) => library.load('a.txt', ''), 'cannot load'],
  [(library) => library.load('../a.bt.json', tree()), 'cannot load'],
  [(library) => library.compile('a.bt.json'), 'is missing'],
  [
    (library) =>
      library
        .load('a.bt.json', tree(n('Sequence', {}, n('x:Bark'), n('y:Check'))))
        .compile('a.bt.json'),
    /node "x".*\n.*node "y"/,
  ],
])('bad input is a ProblemError that names the place (%#)', (act, words) => {
  expect(() => act(new Library())).toThrow(ProblemError);
  expect(() => act(new Library())).toThrow(words);
});

test('wrong calls say what is wanted', () => {
  expect(() => new Library().action('Wait', () => 'success')).toThrow('built-in');
  expect(() => new Library().action('Bark', { run() {} })).toThrow('tick function');
  expect(() => createWorld().spawn(tree())).toThrow('not a compiled tree');
});

test('code that declares no parameters gets those that the tree gives', () => {
  const seen = [];
  const library = new Library().action('MoveTo', (_agent, { params }) => {
    seen.push({ ...params });
    return 'running';
  });
  const root = n('MoveTo', { key: 'goal', speed: { key: 'pace' } });
  start(library, root, { pace: ['float', 3] }).steps(1);
  expect(seen).toEqual([{ key: 'goal', speed: 3 }]);
});

test.each([
  ['failure', () => 'failure'],
  ['a promise', async () => false],
])('a condition that answers %s refuses, and is reported', (_, answer) => {
  const library = new Library().condition('Near', answer);
  const root = under(n('Near'), n('SetKey', { key: 'went', value: true }));
  const { world, faults, steps } = start(library, root, { went: 'bool' });
  steps(1);
  expect(world.get(0, 'went')).toBe(false);
  expect(faults[0].message).toMatch(/must return true or false/);
});

test.each([
  [
    /state "path" of "Go" must be a number/,
    (it) => it.action('Go', { state: { path: [] }, tick() {} }),
  ],
  [/"foe" of "Go" needs/, (it) => it.action('Go', { params: { foe: null }, tick() {} })],
  [/every service has/, (it) => it.service('Look', { params: { interval: 2 }, run() {} })],
  [/given as bytes/, (it) => it.load('a.bt.json', new Uint8Array(2))],
  [/given as a promise/, (it) => it.load('a.bt.json', Promise.resolve('{}'))],
  [/no "signals" events, only signal, log/, () => createWorld().on('signals', () => {})],
  [/not a checkpoint/, () => createWorld().restore({ bytes: 0 })],
  [/A seed is a whole number/, () => createWorld({ seed: 0.37 })],
])('a slip in a call is named at once: %s', (message, call) => {
  expect(() => call(new Library())).toThrow(message);
});

test("a team type's script must be loaded, under any spelling of its path", () => {
  const nodes = [{ type: 'Howl', kind: 'task', script: './lua/howl.lua' }];
  const library = new Library()
    .use(luaNodes)
    .load('team.nodes.json', { format: 'espalier-nodes', version: 1, nodes })
    .load('a.bt.json', { format: 'espalier-tree', version: 1, root: { type: 'Howl' } });
  expect(() => library.compile('a.bt.json')).toThrow(/howl\.lua.*missing-script/);

  const world = createWorld();
  addLua(world, library.load('lua/howl.lua', 'Blackboard:SetInt("howls", 1)'));
  const wolf = world.spawn(library.compile('a.bt.json'));
  world.step(0.1);
  expect(world.get(wolf, 'howls')).toBe(1);
});
