import { describe, expect, test, vi } from 'vitest';
import { filesOf, packOf, textOf } from '../../conformance/testing/bake-run';
import { MAIN } from '../../conformance/testing/case';
import { Dice } from '../../conformance/testing/dice';
import { compileRun } from '../../conformance/testing/engine-run';
import { randomRun, randomSolo, seeds } from '../../conformance/testing/random-run';
import { firstDifference, wholeTrace } from '../../conformance/testing/whole-trace';
import { nodesOf } from '../../document/tree';
import { Pack } from '../../pack-entry';
import { decode } from '../../pack/cbor';
import { keys, n, under } from '../../testing/trees';
import { Baker } from './baker';

const treeIn = (tree) => decode(packOf({ [MAIN]: tree })).trees[0];
const call = (tree) => ({ root: n('Subtree', { tree }) });

/** A random run whose other trees leave some of their keys to the main tree to declare. */
function withUndeclaredKeys(seed) {
  const [run, dice] = [randomRun(seed), new Dice(seed)];
  for (const path of ['one.bt.json', 'two.bt.json']) {
    run.trees[path].keys = run.trees[path].keys.filter(() => dice.chance(0.7));
  }
  return run;
}

test.each([
  ['random trees', randomSolo],
  ['random trees that borrow keys from their host', withUndeclaredKeys],
])('a pack plays as its files do, on %s', (_what, make) => {
  for (const seed of seeds(60)) {
    const run = make(seed);
    const fromPack = wholeTrace(new Pack(packOf(run.trees)).tree(MAIN), run);
    expect(
      firstDifference(fromPack, wholeTrace(compileRun(run), run)),
      `seed ${seed}`,
    ).toBeUndefined();
  }
});

test('layout, comments, detached branches, the order of files and line endings change no byte', () => {
  const { trees } = randomRun(3);
  const lua = { root: n('LuaTask', { script: 'a.lua' }) };
  const plain = packOf({ ...trees, 'lua.bt.json': lua, 'a.lua': 'local a\nreturn a\n' });
  for (const tree of Object.values(trees)) {
    for (const node of nodesOf([tree.root])) node.comment = 'why';
    Object.assign(tree, {
      comment: 'x',
      layout: { [tree.root.id]: [5, 6] },
      detached: [n('loose:Idle')],
    });
  }
  const others = Object.fromEntries(Object.entries(trees).reverse());
  expect(packOf({ 'a.lua': 'local a\r\nreturn a\r\n', 'lua.bt.json': lua, ...others })).toEqual(
    plain,
  );
});

describe("a tree's hashes", () => {
  const tree = ({
    start = 1,
    test = 'hp > 1',
    seconds = 2,
    weight,
    name,
    id = 'w',
    text = 'a',
  } = {}) => ({
    keys: keys({ hp: ['int', start] }),
    root: n(
      'top:RandomSelector',
      {},
      {
        ...under(n('c:Condition', { expression: test }), n(`${id}:Wait`, { seconds })),
        weight,
        name,
      },
      n('l:Log', { message: text }),
    ),
  });
  const base = treeIn(tree());

  test.each([
    [{ name: 'Rest' }, true, true],
    [{ start: 2 }, false, true],
    [{ test: 'hp * 2 < 9' }, false, true],
    [{ seconds: 3 }, false, true],
    [{ weight: 3 }, false, true],
    [{ text: 'b' }, false, true],
    [{ seconds: { key: 'hp' } }, false, false],
    [{ id: 'other' }, false, false],
  ])('after %j, the same content: %s, the same shape: %s', (change, sameContent, sameShape) => {
    const { hash, shape } = treeIn(tree(change));
    expect([hash === base.hash, shape === base.shape]).toEqual([sameContent, sameShape]);
  });

  test('are the same with display names left out, while ids and keys stay', () => {
    const bytes = packOf({ [MAIN]: tree({ name: 'A secret' }) }, false);
    expect(Buffer.from(bytes).includes('A secret')).toBe(false);
    expect(decode(bytes).trees[0]).toEqual(base);
  });
});

test("a team's type is packed as the operation that it plays, with the team's defaults", () => {
  const playsAs = { type: 'Loop', params: { count: 3 } };
  const nodes = [
    { type: 'Thrice', kind: 'decorator', playsAs },
    { type: 'Aim', kind: 'task', params: [{ name: 'time', type: 'number', default: 2 }] },
    { type: 'Unused', kind: 'task' },
  ];
  const { trees, types } = decode(
    packOf({
      [MAIN]: { root: under(n('Thrice'), n('Aim')) },
      'a.nodes.json': { format: 'espalier-nodes', nodes },
    }),
  );
  expect(trees[0].root).toMatchObject({
    type: 'Aim',
    args: { time: 2 },
    decorators: [{ type: 'Thrice', op: 'Loop', args: { count: 3, onFailure: 'stop' } }],
  });
  expect(types).toMatchObject([{ name: 'Aim', kind: 'task', params: [{ name: 'time' }] }]);
});

test('a tree that works only under its caller is baked into that, and says so when asked for', () => {
  const gate = n('Blackboard', { key: 'k', aborts: 'lowerPriority' });
  const react = { keys: keys({ k: 'bool' }), root: under(gate, n('Idle')) };
  const main = { root: n('Selector', {}, call('react.bt.json').root, n('Idle')) };
  const pack = new Pack(packOf({ [MAIN]: main, 'react.bt.json': react }));
  expect(pack.trees).toEqual([MAIN]);
  expect(() => pack.tree('react.bt.json')).toThrow('Under the Root there are no lower priorities');
  expect(() => packOf({ 'react.bt.json': react })).toThrow('no lower priorities');
});

test.each([
  ['a tree that cannot be read', { 'b.bt.json': '{ "root": ' }, /b\.bt\.json:1:\d+: error/],
  ['an error in any tree', { 'b.bt.json': call('gone.bt.json') }, /b\.bt\.json:1:\d+: .*gone/],
  ['node types that cannot be read', { 'a.nodes.json': '[' }, /a\.nodes\.json:1/],
  [
    'a broken module, once any tree runs Lua',
    { 'b.bt.json': { root: n('LuaTask', { script: 'a.lua' }) }, 'a.lua': '', 'module.lua': 'if' },
    /module\.lua:1/,
  ],
])('%s keeps a project from having a pack', (_what, more, error) => {
  expect(() => packOf({ [MAIN]: { root: n('Idle') }, ...more })).toThrow(error);
});

test('after any changes it gives what a fresh baker would', () => {
  const dice = new Dice(5);
  const contents = { ...withUndeclaredKeys(0).trees };
  const files = filesOf(contents);
  const baker = new Baker(files);
  const extras = {
    'lua.bt.json': [{ root: n('LuaTask', { script: 'a.lua' }) }],
    'a.lua': ['return 1', 'return 2', 'return 3', 'if'],
    'a.nodes.json': [{ format: 'espalier-nodes', nodes: [{ type: 'Aim', kind: 'task' }] }],
  };
  let sound = 0;
  for (let round = 1; round < 80; round++) {
    const { trees } = withUndeclaredKeys(round);
    trees[MAIN].keys.find(({ name }) => name === 'time').type = dice.pick('double', 'float');
    const path = dice.pick(...Object.keys(trees), ...Object.keys(extras));
    if (dice.chance(path in extras ? 0.3 : 0.03)) delete contents[path];
    else contents[path] = trees[path] ?? dice.pick(...extras[path]);
    files.set(path, contents[path] && textOf(contents[path]));
    baker.forget(path);
    const fresh = new Baker(filesOf(contents));
    const errors = fresh.errors();
    expect(baker.errors()).toEqual(errors);
    if (errors.length > 0) continue;
    expect(Buffer.compare(baker.bytes(), fresh.bytes()), `round ${round}`).toBe(0);
    sound++;
  }
  expect(sound).toBeGreaterThan(20);
});

test('after one edit it reads only that tree, its callers and the settings', () => {
  const others = Array.from({ length: 50 }, (_, i) => [`${i}.bt.json`, { root: n('Idle') }]);
  const files = filesOf({ ...Object.fromEntries(others), [MAIN]: call('7.bt.json') });
  const baker = new Baker(files);
  baker.errors();
  files.set('7.bt.json', textOf({ root: n('Wait') }));
  baker.forget('7.bt.json');
  const get = vi.spyOn(files, 'get');
  baker.errors();
  expect(new Set(get.mock.calls.map(([, path]) => path))).toEqual(
    new Set(['7.bt.json', MAIN, 'espalier.json']),
  );
});
