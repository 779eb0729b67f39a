import { describe, expect, test } from 'vitest';
import { libraryOf } from '../../conformance/testing/bake-run';
import { createWorld } from '../../index';
import { decode, encode } from '../../pack/cbor';
import { sealed } from '../../pack/file';
import { keys, n, under } from '../../testing/trees';

const MAIN = 'main.bt.json';

/** A world with one agent on `main.bt.json`, or else with a loaded save. */
function game(files, { save, code = (it) => it } = {}) {
  const library = code(libraryOf(files.root ? { [MAIN]: files } : files));
  const world = createWorld();
  const lines = [];
  world.trace('all');
  world.on('trace', ({ event, node, status, agent }) => {
    if (node?.kind === 'task' && event !== 'abort')
      lines.push(`${agent}:${status ?? event} ${node.id}`);
  });
  const report = save ? world.load(save, library) : void world.spawn(library.compile(MAIN));
  const step = (budget) => (world.step(0.25, budget), lines.splice(0).join(', '));
  return { world, library, report, step };
}

const idle = { root: n('a:Idle') };

describe('a load', () => {
  test('keeps ids, entities, and the order in which slots are used again', () => {
    const { world, library } = game(idle);
    const tree = library.compile(MAIN);
    for (let i = 0; i < 4; i++) world.spawn(tree, 70 + i);
    for (const agent of [3, 0, 2]) world.despawn(agent);
    world.despawn(world.spawn(tree));
    const other = game(idle, { save: world.save() }).world;
    const after = (it) => [1, 2, 3, 4].map(() => it.spawn(tree)).concat(it.entityOf(4));
    expect(other.agents()).toEqual([1, 4]);
    expect(after(other)).toEqual(after(world));
  });

  test('keeps values to the bit, and the keys that the game made or cleared', () => {
    const files = { ...idle, keys: keys({ d: ['double', 1], v: 'list of vec2', e: 'entity' }) };
    const { world } = game(files);
    world.set(0, 'v', [[1, 1]]);
    const values = { d: -0, v: [[-0, NaN]], e: null, far: -Infinity, ['__proto__']: 'é', gone: 3 };
    for (const [key, value] of Object.entries(values)) world.set(0, key, value);
    world.clear(0, 'gone');
    const other = game(files, { save: world.save() }).world;
    expect(Object.keys(values).map((key) => other.get(0, key))).toEqual([
      ...Object.values(values).slice(0, -1),
      0,
    ]);
    expect([other.isSet(0, 'e'), other.isSet(0, 'gone')]).toEqual([true, false]);
    expect(other.save()).toEqual(world.save());
  });

  test("keeps a budget's turn and the time that each agent is owed", () => {
    const files = { root: n('a:Wait', { seconds: 0.6 }) };
    const first = game(files);
    for (let i = 0; i < 4; i++) first.world.spawn(first.library.compile(MAIN));
    [2, 2].forEach(first.step);
    const second = game(files, { save: first.world.save() });
    const budgets = [2, 1, undefined, 3, 2, undefined];
    expect(budgets.map(second.step)).toEqual(budgets.map(first.step));
    expect(second.world.save()).toEqual(first.world.save());
  });

  test("keeps the game's own numbers by name, and enters nothing", () => {
    const seen = [];
    const codeWith = (state) => (library) =>
      library
        .condition('Gate', {
          state: { asked: 10 },
          test: (_, it) => seen.push(++it.state.asked) > 0,
        })
        .action('Work', {
          state,
          enter: () => seen.push('enter'),
          tick: (_, it) => (it.state.done++, seen.push({ ...it.state }), 'running'),
        });
    const files = { root: under(n('Gate', { continuous: true }), n('a:Work')) };
    const first = game(files, { code: codeWith({ done: 0, old: 1 }) });
    first.step();
    seen.length = 0;
    game(files, { save: first.world.save(), code: codeWith({ added: 7, done: 0 }) }).step();
    expect(seen).toEqual([12, { added: 7, done: 2 }]);
  });

  test('tells apart two nodes whose ids spell one address', () => {
    const call = n('x:Subtree', { tree: 'sub.bt.json' });
    const files = {
      [MAIN]: { root: n('Parallel', {}, n('x/y:Wait', { seconds: 0.25 }), call) },
      'sub.bt.json': { root: n('y:Wait', { seconds: 0.5 }) },
    };
    const first = game(files);
    first.step();
    const { step } = game(files, { save: first.world.save() });
    expect([step(), step()]).toEqual(['0:success x/y', '0:success y']);
  });
});

describe('after a patch', () => {
  const soldier = (seconds, start, ...more) => ({
    keys: keys({ ammo: ['int', 6], aim: ['float', start] }),
    root: n('s:Sequence', {}, n('a:Wait', { seconds }), ...more),
  });

  function saved(files) {
    const { world, step } = game(files);
    world.set(0, 'ammo', 2);
    step();
    return world.save();
  }

  test('a tuned tree carries on with its new numbers', () => {
    const { world, report, step } = game(soldier(0.5, 2), { save: saved(soldier(9, 1)) });
    expect(report.changes).toEqual([{ tree: MAIN, outcome: 'tuned', agents: [0] }]);
    expect([step(), step()]).toEqual(['', '0:success a']);
    expect([world.get(0, 'ammo'), world.get(0, 'aim')]).toEqual([2, 2]);
  });

  test('a changed tree keeps its keys and starts over', () => {
    const { world, report, step } = game(soldier(9, 1, n('Idle')), { save: saved(soldier(9, 1)) });
    expect(report.changes).toEqual([{ tree: MAIN, outcome: 'swapped', agents: [0] }]);
    expect([step(), world.get(0, 'ammo')]).toEqual(['0:enter a', 2]);
  });

  test('the agents of a tree that is gone wait with their keys, through another save too', () => {
    const others = { 'other.bt.json': soldier(9, 1) };
    const { world, report, step } = game(others, { save: saved(soldier(9, 1)) });
    const again = game(others, { save: world.save() });
    for (const { changes } of [report, again.report])
      expect(changes).toEqual([{ tree: MAIN, outcome: 'missing', agents: [0] }]);
    expect(step()).toBe('');
    again.world.swap(0, again.library.compile('other.bt.json'));
    expect([again.step(), again.world.get(0, 'ammo')]).toEqual(['0:enter a', 2]);
  });

  test.for([
    ['changed', { 'sub.bt.json': { root: n('b:Idle') } }],
    ['gone', {}],
  ])('an agent starts over if its running dynamic subtree is %s', ([, patch]) => {
    const main = {
      keys: keys({ t: ['string', 'sub.bt.json'] }),
      root: n('DynamicSubtree', { key: 't' }),
    };
    const save = saved({ [MAIN]: main, 'sub.bt.json': idle });
    const { world, report } = game({ [MAIN]: main, ...patch }, { save });
    expect(report.changes).toEqual([{ tree: MAIN, outcome: 'swapped', agents: [0] }]);
    expect([world.running(0), world.get(0, 'ammo')]).toEqual([[], 2]);
  });

  test('the token of an agent that starts over goes to a member that was waiting for it', () => {
    const attack = under(n('Token', { tag: 'attack', aborts: 'lowerPriority' }), n('a:Idle'));
    const waiter = { root: n('s:Selector', {}, attack, n('b:Idle')) };
    const { world, library, step } = game({ [MAIN]: waiter, 'waiter.bt.json': waiter });
    world.spawn(library.compile('waiter.bt.json'));
    for (const agent of [0, 1]) world.setSquad(agent, 'red');
    expect([step(), step()]).toEqual(['0:enter a, 1:enter b', '']);
    const patched = game(
      { [MAIN]: { root: n('c:Idle') }, 'waiter.bt.json': waiter },
      { save: world.save() },
    );
    expect(patched.step()).toBe('0:enter c, 1:aborted b, 1:enter a');
  });

  test('a tree with an error refuses the load, which changes nothing', () => {
    const { world } = game(idle);
    const before = world.save();
    const broken = libraryOf({ [MAIN]: { root: n('Subtree', { tree: 'gone.bt.json' }) } });
    expect(() => world.load(saved(soldier(9, 1)), broken)).toThrow('"gone.bt.json" is missing');
    expect(world.save()).toEqual(before);
  });
});

describe('a refusal names its cause', () => {
  const files = {
    keys: keys({ k: ['int', 1] }),
    root: n('s:Sequence', {}, n('a:Idle'), n('b:Idle')),
  };

  test.for([
    [(it) => (it.version = 2), 'too new. It is of version 2, and this runtime reads up to 1.'],
    [(it) => (it.keys[0].type = 'quat'), 'too new. It needs the key type "quat"'],
    [(it) => (it.format = 'espalier-pack'), 'damaged. It does not begin as a save does.'],
    [(it) => (it.agents[0].keys[0][1] = 'x'), 'agents[0].keys[0][1] must be a number.'],
    [(it) => (it.agents[0].id = 1), 'agents[0].id must be the only one in its slot'],
    [(it) => (it.agents[0].instances[0].running.b = {}), 'must be nodes that can run together.'],
    [
      (it) => (it.agents[0].instances[0].running.s.child = 2),
      'child must be a whole number below 2',
    ],
  ])('%$: $1', ([change, message]) => {
    const { world, library, step } = game(files);
    step();
    const data = decode(world.save());
    change(data);
    expect(() => world.load(sealed(encode(data)), library)).toThrow(message);
  });

  test('for a bit that is flipped anywhere', () => {
    const { world, library } = game(files);
    const save = world.save();
    save.forEach((byte, at) => {
      expect(() => world.load(save.with(at, byte ^ (1 << (at % 8))), library)).toThrow(
        'damaged-save',
      );
    });
  });

  test('for a call that is wrong', () => {
    const { world, library } = game(files);
    expect(() => world.load('text', library)).toThrow('A save is bytes.');
    expect(() => world.load(world.save())).toThrow('Pass the Library or the Pack');
    world.on('trace', () => world.save());
    expect(() => world.step(1)).toThrow('world.save cannot be called from a node or listener.');
  });
});
