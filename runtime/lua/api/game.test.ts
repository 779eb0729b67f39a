import { expect, test } from 'vitest';
import { createWorld, Library } from '../../index';
import { addLua, luaNodes } from '../index';
import { play, shown, task } from '../testing/play';

test("a game's function gets its caller and plain values", () => {
  const calls = [];
  const functions = { Note: (...args) => void calls.push(args) };
  const script = `Game.Note(1.5, "a", nil, false, Vec2.new(1, 2), CurrentEntity, {7, {8}}, {loud = true}, {})`;
  const { errors } = play(script, { functions }).step();
  expect([errors, calls]).toEqual([
    [],
    [
      [
        { entity: 0, agent: 0 },
        1.5,
        'a',
        undefined,
        false,
        [1, 2],
        0,
        [7, [8]],
        { loud: true },
        [],
      ],
    ],
  ]);
});

test.each([
  [3, 'v', '3'],
  [0.5, 'v', '0.5'],
  [null, 'v', 'nil'],
  [[3, 4], 'v:Length()', '5.0'],
  [{ entity: 0 }, 'v == CurrentEntity', 'true'],
  [{ route: [[1, 2]], name: 'a' }, '#v.route, v.route[1].y, v.name', '1 2.0 a'],
])('a script gets %j', (value, expressions, text) => {
  expect(shown(expressions, 'local v = Game.Get()', { functions: { Get: () => value } })).toBe(
    text,
  );
});

const loop = {};
loop.loop = loop;

test.each([
  ['Game.Do(print)', () => {}, 'Game.Do cannot take a function.'],
  ['Game.Do({1, a = 2})', () => {}, 'a list with no gaps, or with names'],
  ['local t = {} t.t = t Game.Do(t)', () => {}, 'limit of 8 levels of tables'],
  ['Game.Do()', () => loop, 'limit of 8 levels of tables'],
  ['Game.Do()', async () => {}, 'Game.Do returned a promise'],
  ['Game.Do()', () => new Map(), 'not plain data'],
  ['Game.Do()', () => JSON.parse('?'), 'JSON'],
  ['Game.Do = 1', () => {}, 'shared by all scripts'],
])('%s fails the task at its line (%#)', (script, Do, words) => {
  const { errors, exits } = play(`\n${script}`, { functions: { Do } }).step();
  expect([errors.length, exits]).toEqual([1, ['failure task']]);
  expect(errors[0]).toMatch(/^a\.lua:2: /);
  expect(errors[0]).toContain(words);
});

test('with no functions, the name Game is left to the scripts', () => {
  expect(shown('Game')).toBe('nil');
});

test('a checkpoint goes only into a world with functions of the same names', () => {
  const script = 'function OnStateUpdate() print(Game.B()) return NodeStatus.Running end';
  const checkpoint = play(script, { functions: { A() {}, B: () => 1 } })
    .step()
    .world.checkpoint();
  const alike = play(script, { functions: { B: () => 2, A() {} } });
  alike.world.restore(checkpoint);
  expect(alike.step().logs).toEqual(['2']);
  const other = play(script, { functions: { B: () => 3 } });
  expect(() => other.world.restore(checkpoint)).toThrow("(A, B) are not this world's (B)");
  expect(other.step().logs).toEqual(['3']);
});

test("a save keeps scripts' variables while the functions have the same names", () => {
  const library = new Library()
    .use(luaNodes)
    .load(
      'a.lua',
      'n = 0 function OnStateUpdate() n = n + 1 Game.Tell(n) return NodeStatus.Running end',
    )
    .load('a.bt.json', { format: 'espalier-tree', version: 1, root: task('a.lua') });
  const told = [];
  function worldWith(others) {
    const world = createWorld();
    addLua(world, {
      scripts: library.scripts,
      functions: { Tell: (_, n) => told.push(n), ...others },
    });
    return world;
  }
  const first = worldWith({ Ask() {} });
  first.spawn(library.compile('a.bt.json'));
  first.step(0.1);
  const restarts = [worldWith({ Ask() {} }), worldWith({ Yell() {} })].map((world) => {
    const { scriptsRestarted } = world.load(first.save(), library);
    world.step(0.1);
    return scriptsRestarted;
  });
  expect([restarts, told]).toEqual([
    [false, true],
    [1, 2, 1],
  ]);
});

test('what no script could call is refused at once', () => {
  for (const functions of [{ 'play sound'() {} }, { Play: 3 }])
    expect(() => addLua(createWorld(), { scripts: new Map(), functions })).toThrow(
      'must be a function',
    );
});

test('a scene is written only the numbers that the property has', () => {
  const written = [];
  const scene = {
    exists: () => true,
    has: () => true,
    read: () => [0, 0, 0, 0],
    write: (_, property, value) => written.push([property, ...value]),
  };
  const script = `
    CurrentEntity:GetSpriteComponent().Tint = Colour.new(1, 1, 1, 1)
    CurrentEntity:GetTransformComponent().Position.x = 5
    CurrentEntity:GetRigidBody2DComponent():SetLinearVelocity(Vec2.new(2, 3))`;
  play(script, { scene }).step();
  expect(written).toEqual([
    ['tint', 1, 1, 1, 1],
    ['position', 5, 0, 0],
    ['velocity', 2, 3],
  ]);
});
