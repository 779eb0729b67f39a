import { expect, test, vi } from 'vitest';
import { LUA_API } from './reference';
import { scriptTemplate } from './templates';
import { play, shown } from './testing/play';
import { sceneOf } from './testing/scene';
import { Stack } from './vm/stack';
import { Vm } from './vm/vm';

const scene = () => sceneOf({ name: 'Player', agent: 0, velocity: [0, 0], tint: [1, 1, 1, 1] });

const SAMPLES = {
  Vec2: 'Vec2.new()',
  Vec3: 'Vec3.new()',
  Colour: 'Colour.new()',
  Scene: 'CurrentScene',
  Entity: 'CurrentEntity',
  HitResult2D: 'CurrentScene:RayCast2D(Vec2.new(), Vec2.new(9))',
  ...Object.fromEntries(
    ['Transform', 'RigidBody2D', 'Sprite', 'BehaviourTree'].map((name) => [
      name,
      `CurrentEntity:Get${name}Component()`,
    ]),
  ),
};

test('all that the reference lists is there, and is of its kind', () => {
  const entries = LUA_API.filter(({ kind }) => kind !== 'hook');
  const types = entries.map(({ owner, name, kind }) => {
    const holder = kind === 'function' ? owner : (SAMPLES[owner] ?? owner);
    return `type(${holder ? `${holder}.` : ''}${name})`;
  });
  const hit = { entity: 0, point: [5, 0], normal: [1, 0] };
  const found = shown(types.join(), '', { scene: { ...scene(), rayCast: () => hit } }).split(' ');
  const wrong = entries.filter(({ kind }, i) =>
    kind === 'function' || kind === 'method'
      ? found[i] !== 'function'
      : !/^(nu|us|t|b)/.test(found[i]),
  );
  expect(wrong).toEqual([]);
});

test('every function and hook that is there is in the reference', () => {
  const defined = vi.spyOn(Vm.prototype, 'define');
  const pushed = vi.spyOn(Stack.prototype, 'pushString');
  play('').step();
  const functions = defined.mock.calls.map(([name]) => name);
  const hooks = pushed.mock.calls.map(([name]) => name).filter((name) => /^On[A-Z]/.test(name));
  vi.restoreAllMocks();
  const standard = /^(__|math\.|(create|wrap|load|setmetatable)$)/;
  const callable = LUA_API.filter(({ kind }) => kind !== 'global' && kind !== 'field');
  expect(callable.map(({ signature }) => signature.split('(')[0]).sort()).toEqual(
    [...functions.filter((name) => !standard.test(name)), ...hooks].sort(),
  );
});

test('no arguments, however wrong, get more than a clear error out of any function', () => {
  const callables = LUA_API.filter(({ kind }) => kind === 'function' || kind === 'method');
  const calls = callables.map(({ owner, name, kind }) => {
    const self = kind === 'method' ? (SAMPLES[owner] ?? owner) : undefined;
    const fn = owner ? `${self ?? owner}.${name}` : name;
    return `try(${fn}) ${self ? `try(${fn}, ${self})` : ''}`;
  });
  const before = `local junk = table.pack(nil, true, 0 / 0, "k", {}, print, Vec3.new(), CurrentEntity)
    local function try(fn, ...)
      for i = 1, junk.n do for j = 1, junk.n do
        local args = table.pack(...)
        args[args.n + 1], args[args.n + 2] = junk[i], junk[j]
        local fine, message = pcall(fn, table.unpack(args, 1, args.n + 2))
        assert(fine or message:find("must be") or message:find('Key "k" is') or
          message:find("own scripts") or message:find("does not offer"), message)
      end end
    end`;
  const unharmed = (call) => shown('"sound"', `${before} ${call}`, { scene: scene() });
  expect(calls.map(unharmed).filter((said) => said !== 'sound')).toEqual([]);
});

test('whatever an entry returns has members to complete', () => {
  const owners = new Set(LUA_API.map(({ owner }) => owner));
  expect(LUA_API.filter(({ returns }) => !owners.has(returns))).toEqual([]);
});

test('each template runs as it is', () => {
  const roles = ['task', 'service', 'condition', 'entity'];
  const files = Object.fromEntries(roles.map((role) => [`${role}.lua`, scriptTemplate(role)]));
  const root = {
    id: 'task',
    type: 'LuaTask',
    params: { script: 'task.lua' },
    decorators: [{ type: 'LuaCondition', params: { script: 'condition.lua' } }],
    services: [{ type: 'LuaService', params: { script: 'service.lua' } }],
  };
  const game = play(files, { root, scene: scene() });
  game.lua.attach(0, 'entity.lua');
  expect(game.step(4)).toMatchObject({ errors: [], logs: ['Player is here'] });
  expect(game.exits[0]).toBe('success task');
  expect(game.world.get(game.agent, 'playerExists')).toBe(true);
});
