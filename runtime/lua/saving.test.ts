import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { libraryOf, packOf } from '../conformance/testing/bake-run';
import { createWorld, Pack } from '../pack-entry';
import { decode, encode } from '../pack/cbor';
import { sealed } from '../pack/file';
import { keys, n, served } from '../testing/trees';
import { addLua, luaNodes } from './index';
import { ESPALIER_VERSION } from './saving';

const MAIN = 'main.bt.json';
const script = (id, type = 'LuaTask') => n(`${id}:${type}`, { script: `${id}.lua` });

const FILES = {
  [MAIN]: {
    keys: keys({ t: ['string', 'sub.bt.json'] }),
    root: served(script('look', 'LuaService'), n('d:DynamicSubtree', { key: 't' })),
  },
  'sub.bt.json': { root: script('work') },
  'work.lua': `
    local next_number, heard = require("helper"), 0
    local count = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i) end end)
    Signal.Connect("tick", CurrentEntity, function(_, data) heard = heard + data.n end)
    function OnStateEntry() print("enter") end
    function OnStateExit() print("exit") end
    function OnStateUpdate() print("work", count(), next_number(), heard) return NodeStatus.Running end`,
  'look.lua': 'function OnStateUpdate(dt) looks = (looks or 0) + 1 print("look", looks, dt) end',
  'helper.lua': 'local n = 0 return function() n = n + 10 return n end',
  'own.lua': `
    function OnCreate() print("create") end
    function OnUpdate() Signal.Emit("tick", CurrentEntity, { n = math.random(9) }) end`,
};

function game(source) {
  const world = createWorld();
  const lua = addLua(world, source.use(luaNodes));
  const logs = [];
  world.on('log', ({ message }) => logs.push(message.replaceAll('\t', ' ')));
  world.on('error', ({ message }) => logs.push(message));
  function steps(count) {
    for (let i = 0; i < count; i++) {
      lua.update(0.25);
      world.step(0.25);
    }
    return logs.splice(0);
  }
  return { world, lua, source, steps };
}

function underWay(files = FILES) {
  const it = game(libraryOf(files));
  it.world.spawn(it.source.compile(MAIN));
  it.lua.attach(7, 'own.lua');
  it.steps(4);
  return it;
}

const AFRESH = ['create', 'look 1 0.5', 'enter', 'work 1 10 0'];

test('variables, coroutines, modules, handlers and generators come along, through a second save too', () => {
  const first = underWay();
  const [second, third] = [game(new Pack(packOf(FILES))), underWay()];
  const report = second.world.load(first.world.save(), second.source);
  expect(report).toEqual({ changes: [], scriptsRestarted: false });
  const logs = first.steps(3);
  expect(logs.slice(0, 2)).toEqual(['look 3 0.5', expect.stringMatching(/^work 5 50 [1-9]/)]);
  expect(second.steps(3)).toEqual(logs);
  third.world.load(second.world.save(), third.source);
  expect(third.steps(5)).toEqual(first.steps(5));
});

test('all scripts start afresh if one that has run is changed, and not for any other', () => {
  const save = underWay().world.save();
  const changed = game(libraryOf({ ...FILES, 'helper.lua': `${FILES['helper.lua']} ` }));
  expect(changed.world.load(save, changed.source).scriptsRestarted).toBe(true);
  expect(changed.steps(1)).toEqual(AFRESH);
  const added = game(libraryOf({ ...FILES, 'new.lua': '' }));
  expect(added.world.load(save, added.source).scriptsRestarted).toBe(false);
});

test('scripts start afresh under another version of Espalier', () => {
  const { world, source, steps } = underWay();
  const data = decode(world.save());
  data.lua.state.build = data.lua.state.build.replace(version, '0.0.1');
  expect(ESPALIER_VERSION).toBe(version);
  expect(world.load(sealed(encode(data)), source).scriptsRestarted).toBe(true);
  expect(steps(1)).toEqual(AFRESH);
});

test("the nodes of an agent that starts over lose their variables, and an entity's script does not", () => {
  const patched = game(
    libraryOf({ ...FILES, 'sub.bt.json': { root: n('Sequence', {}, script('work')) } }),
  );
  expect(patched.world.load(underWay().world.save(), patched.source).scriptsRestarted).toBe(false);
  expect(patched.steps(1)).toEqual(['look 1 0.0', 'enter', 'work 1 10 0']);
  expect(decode(patched.world.save()).lua.state.connections).toHaveLength(1);
});

test('a tuned script keeps its variables, and finds the new numbers in Params', () => {
  const type = {
    type: 'Aim',
    kind: 'task',
    script: 'aim.lua',
    params: [{ name: 'by', type: 'number' }],
  };
  const filesWith = (by) => ({
    [MAIN]: { root: n('Aim', { by }) },
    'a.nodes.json': { format: 'espalier-nodes', nodes: [type] },
    'aim.lua':
      'function OnStateUpdate() sum = (sum or 0) + Params.by print(sum) return NodeStatus.Running end',
    'own.lua': '',
  });
  const patched = game(libraryOf(filesWith(100)));
  patched.world.load(underWay(filesWith(1)).world.save(), patched.source);
  expect(patched.steps(1)).toEqual(['104.0']);
});

test("a fault in Lua's part refuses the load, and leaves the scripts running", () => {
  const [{ world, source, steps }, twin] = [underWay(), underWay()];
  const data = decode(world.save());
  data.lua.state.size = 100;
  expect(() => world.load(sealed(encode(data)), source)).toThrow('lua.state.spans[0] must be');
  expect(steps(2)).toEqual(twin.steps(2));
});
