import { describe, expect, test } from 'vitest';
import { packOf, textOf } from './conformance/testing/bake-run';
import { createWorld, Library, ProblemError } from './index';
import { addLua, luaNodes } from './lua/index';
import { Pack } from './pack-entry';
import { keys, n, served } from './testing/trees';

const TEAM = {
  format: 'espalier-nodes',
  nodes: [
    { type: 'Walk', kind: 'task', params: [{ name: 'speed', type: 'number', default: 1 }] },
    { type: 'Fly', kind: 'task' },
  ],
};
const walking = (speed) => ({ keys: keys({ hp: ['int', 9] }), root: n('w:Walk', { speed }) });
const longer = (speed) => ({ ...walking(speed), root: n('Sequence', {}, walking(speed).root) });
const says = (word) => `function OnStateUpdate() print("${word}") return NodeStatus.Running end`;
const BROKEN = 'function (';

const FILES = {
  'team.nodes.json': TEAM,
  'a.bt.json': walking(1),
  'b.bt.json': walking(2),
  'inner.bt.json': { root: n('w:Walk', { speed: 3 }) },
  'outer.bt.json': {
    keys: keys({ plan: ['string', 'inner.bt.json'] }),
    root: n('d:DynamicSubtree', { key: 'plan' }),
  },
  'talk.lua': says('old'),
  'look.lua': 'print("looks")',
  'talk.bt.json': { root: n('t:LuaTask', { script: 'talk.lua' }) },
  'look.bt.json': {
    root: served(n('s:LuaService', { script: 'look.lua', interval: 0.1 }), n('i:Idle')),
  },
};

/** `edit` gives what `world.reload` takes after these changes to the files. */
function start(kind, ...paths) {
  const said = [];
  const files = { ...FILES };
  const load = (library, contents) =>
    Object.entries(contents).reduce((it, [path, file]) => it.load(path, textOf(file)), library);
  const source = kind === 'library' ? load(new Library(), files) : new Pack(packOf(files));
  source.use(luaNodes).action('Walk', {
    tick: (_, { params }) => (said.push(params.speed), 'running'),
    exit: () => said.push('exit'),
  });
  const treeAt = (path) => (source.tree ?? source.compile).call(source, `${path}.bt.json`);
  const world = createWorld();
  const lua = addLua(world, source);
  world.on('log', ({ message }) => said.push(message));
  world.on('error', ({ message }) => said.push(message));
  const agents = paths.map((path) => world.spawn(treeAt(path)));
  const step = () => (world.step(0.1), said.splice(0));
  const edit = (changes) =>
    kind === 'library' ? load(source, changes) : packOf(Object.assign(files, changes));
  step();
  return { world, lua, source, agents, treeAt, step, edit };
}

const report = (lists) => ({ tuned: [], swapped: [], missing: [], scripts: [], ...lists });

describe.each(['library', 'pack'])('a reload from a %s', (kind) => {
  test('tunes where it can, swaps where it must, and names only those concerned', () => {
    const { world, agents, step, edit } = start(kind, 'a', 'b', 'outer', 'talk');
    world.set(agents[1], 'hp', 4);
    const done = world.reload(edit({ 'a.bt.json': walking(5), 'b.bt.json': longer(6) }));
    expect(done).toEqual(report({ tuned: [agents[0]], swapped: [agents[1]] }));
    expect(step()).toEqual(['exit', 5, 6, 3, 'old']);
    expect(world.get(agents[1], 'hp')).toBe(4);
    expect(world.reload(edit({}))).toEqual(report({}));
  });

  test('follows a dynamic subtree', () => {
    const { world, agents, step, edit } = start(kind, 'outer');
    const inner = (root) => edit({ 'inner.bt.json': { root } });
    expect(world.reload(inner(walking(7).root))).toEqual(report({ tuned: agents }));
    expect(step()).toEqual([7]);
    expect(world.reload(inner(longer(8).root))).toEqual(report({ swapped: agents }));
    expect(step()).toEqual(['exit', 8]);
  });

  test("restarts a changed script's running task, and only points a service at its new text", () => {
    const { world, agents, step, edit } = start(kind, 'talk', 'look', 'a');
    const done = world.reload(edit({ 'talk.lua': says('new'), 'look.lua': 'print("peers")' }));
    expect({ ...done, scripts: done.scripts.sort() }).toEqual(
      report({ swapped: [agents[0]], tuned: [agents[1]], scripts: ['look.lua', 'talk.lua'] }),
    );
    expect(step()).toEqual(['new', 'peers', 1]);
  });

  test('gives later agents the new trees, even from a template that the game kept', () => {
    const { world, treeAt, step, edit } = start(kind, 'outer');
    const kept = treeAt('a');
    world.reload(edit({ 'a.bt.json': walking(5), 'new.bt.json': walking(6) }));
    world.spawn(kept);
    world.spawn(treeAt('new'));
    world.swap(world.spawn(treeAt('b')), kept);
    expect(step()).toEqual([3, 5, 6, 5]);
  });

  test.each(['a', 'b', 'inner'])('changes nothing if the tree "%s" cannot run', (broken) => {
    const { world, treeAt, step, edit } = start(kind, 'a', 'outer', 'talk');
    const [unused, talk] = [treeAt('b'), treeAt('talk')];
    const root = n(kind === 'pack' ? 'Fly' : 'Swim');
    const sound = { 'a.bt.json': walking(5), 'talk.lua': says('new') };
    const next = edit({ ...sound, [`${broken}.bt.json`]: { root } });
    expect(() => world.reload(next)).toThrow(new RegExp(`${broken}.bt.json.*"${root.type}"`));
    world.spawn(unused);
    world.spawn(talk);
    expect(step()).toEqual([1, 3, 'old', 2, 'old']);
  });

  test('outlasts a load', () => {
    const { world, source, treeAt, step, edit } = start(kind, 'a');
    const [kept, save] = [treeAt('a'), world.save()];
    world.reload(edit({ 'a.bt.json': walking(5) }));
    world.load(save, source);
    world.spawn(kept);
    expect(step()).toEqual([5, 5]);
  });

  test('is undone by a checkpoint from before it, and can then be done again', () => {
    const { world, source, agents, step, edit } = start(kind, 'a');
    const before = world.checkpoint();
    world.reload(edit({ 'a.bt.json': walking(5) }));
    world.restore(before);
    expect(step()).toEqual([1]);
    expect(world.reload(source)).toEqual(report({ tuned: agents }));
    expect(step()).toEqual([5]);
  });
});

test('an agent whose tree, or running dynamic subtree, has gone goes on as it was', () => {
  const { world, agents, step } = start('pack', 'a', 'outer', 'b');
  const { 'a.bt.json': _a, 'inner.bt.json': _inner, ...rest } = FILES;
  const outer = { ...FILES['outer.bt.json'], keys: keys({ plan: ['string', 'b.bt.json'] }) };
  const done = world.reload(packOf({ ...rest, 'outer.bt.json': outer }));
  expect(done).toEqual(report({ missing: agents.slice(0, 2) }));
  expect(step()).toEqual([1, 3, 2]);
});

test('refused bytes leave the pack as it was', () => {
  const { world, source, treeAt, edit } = start('pack', 'a');
  const before = treeAt('a');
  expect(() => world.reload(edit({}).subarray(0, 200))).toThrow(ProblemError);
  expect(() => world.reload(edit({ 'a.bt.json': { root: n('Fly') } }))).toThrow('no code');
  expect(source.tree('a.bt.json')).toBe(before);
});

test("a pack can take over a library's code, and then the world's trees", () => {
  const { world, source, treeAt, step } = start('library', 'a');
  const bytes = packOf({ ...FILES, 'a.bt.json': walking(5) });
  expect(() => world.reload(bytes)).toThrow('new Pack(bytes, library)');
  world.reload(new Pack(bytes, source));
  world.spawn(treeAt('a'));
  expect(step()).toEqual([5, 5]);
  world.reload(packOf({ ...FILES, 'a.bt.json': walking(6) }));
  expect(step()).toEqual([6, 6]);
});

test('a world with no agent yet can be told where its trees come from', () => {
  const pack = new Pack(packOf(FILES));
  const world = createWorld();
  world.reload(pack);
  world.reload(packOf({ 'only.bt.json': { root: n('Idle') } }));
  expect(pack.trees).toEqual(['only.bt.json']);
  expect(() => createWorld().reload('game.pack')).toThrow("a Library, a Pack or a pack's bytes");
});

test('a world that has only loaded a save knows where its trees come from', () => {
  const { world, source, edit } = start('pack', 'a');
  const later = createWorld();
  later.load(world.save(), source);
  expect(later.reload(edit({ 'a.bt.json': walking(5) })).tuned).toEqual([0]);
});

test('a tree that was compiled after a reload is spawned as it is', () => {
  const { world, source, treeAt, step, edit } = start('library');
  world.reload(source);
  edit({ 'a.bt.json': walking(5) });
  world.spawn(treeAt('a'));
  expect(step()).toEqual([5]);
});

test("every agent is reloaded before a listener's error is thrown", () => {
  const { world, step, edit } = start('library', 'a', 'a');
  world.trace('all');
  const stop = world.on('trace', () => {
    throw new Error('Deaf');
  });
  expect(() => world.reload(edit({ 'a.bt.json': longer(5) }))).toThrow('Deaf');
  stop();
  expect(step()).toEqual(['exit', 'exit', 5, 5]);
});

describe.each([
  ['world.reload', ({ world, source }) => problemsFrom(() => world.reload(source))],
  ['lua.reload', ({ lua, source }) => lua.reload(source.scripts)],
])('%s of a library', (_, reload) => {
  test('keeps every old script, for new agents too, until the broken one is mended', () => {
    const game = start('library');
    const trees = ['talk', 'look'].map(game.treeAt);
    const newcomersSay = () => {
      const agents = trees.map((tree) => game.world.spawn(tree));
      const said = game.step();
      for (const agent of agents) game.world.despawn(agent);
      return said;
    };
    game.edit({ 'talk.lua': says('new'), 'look.lua': BROKEN });
    expect(reload(game)).toMatchObject([{ code: 'lua-syntax', file: 'look.lua' }]);
    expect(newcomersSay()).toEqual(['old', 'looks']);
    game.edit({ 'look.lua': 'print("peers")' });
    expect(reload(game)).toEqual([]);
    expect(newcomersSay()).toEqual(['new', 'peers']);
  });

  test('checks a script that is new', () => {
    const game = start('library');
    game.edit({ 'new.lua': BROKEN });
    expect(reload(game)).toMatchObject([{ code: 'lua-syntax', file: 'new.lua' }]);
  });
});

test('scripts that are loaded after addLua are found without a reload', () => {
  const { world, treeAt, step, edit } = start('library');
  edit({
    'late.lua': says('late'),
    'late.bt.json': { root: n('LuaTask', { script: 'late.lua' }) },
  });
  world.spawn(treeAt('late'));
  expect(step()).toEqual(['late']);
});

test("a reload keeps the scripts that the game gave to Lua beside its pack's", () => {
  const pack = new Pack(packOf(FILES));
  const [world, said] = [createWorld(), []];
  world.reload(pack);
  const lua = addLua(world, { scripts: new Map([...pack.scripts, ['own.lua', 'print("own")']]) });
  world.on('log', ({ message }) => said.push(message));
  world.reload(packOf({ ...FILES, 'talk.lua': says('new') }));
  lua.attach(7, 'own.lua');
  lua.update(0.1);
  expect(said).toEqual(['own']);
});

function problemsFrom(action) {
  try {
    action();
    return [];
  } catch (error) {
    return error.problems;
  }
}
