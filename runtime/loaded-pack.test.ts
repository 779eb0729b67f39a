import { expect, test } from 'vitest';
import { packOf } from './conformance/testing/bake-run';
import { addLua, luaNodes } from './lua/index';
import { createWorld, Pack } from './pack-entry';
import { keys, n, served } from './testing/trees';

const TEAM = {
  format: 'espalier-nodes',
  nodes: [
    {
      type: 'Aim',
      kind: 'task',
      params: [
        { name: 'at', type: 'key' },
        { name: 'time', type: 'number', default: 2, max: 5 },
      ],
    },
    { type: 'Look', kind: 'service' },
    { type: 'Greet', kind: 'task', script: 'greet.lua', params: [{ name: 'word', type: 'text' }] },
  ],
};

const BYTES = packOf({
  'team.nodes.json': TEAM,
  'greet.lua': 'function OnStateEntry() print(Params.word, require("lib.name")) end',
  'lib/name.lua': 'return "you"',
  'aim.bt.json': {
    keys: keys({ target: 'string', slow: ['float', 9] }),
    root: served(n('Look'), n('Aim', { at: 'target', time: { key: 'slow' } })),
  },
  'main.bt.json': {
    keys: keys({ foe: ['string', 'Player'] }),
    root: n('Subtree', { tree: 'aim.bt.json', keys: { target: 'foe' } }),
  },
  'talk.bt.json': {
    root: n('Sequence', {}, n('Greet', { word: 'Hello' }), n('LuaTask', { script: 'greet.lua' })),
  },
  'dynamic.bt.json': {
    keys: keys({ plan: ['string', 'main.bt.json'] }),
    root: n('DynamicSubtree', { key: 'plan' }),
  },
});

test("the game's code gets its parameters, with keys named as in the node's own tree", () => {
  const seen = [];
  const pack = new Pack(BYTES.slice().buffer)
    .service('Look', () => {})
    .action('Aim', (agent, { params }) => {
      seen.push({ ...params, holds: agent.get(params.at) });
      return 'success';
    });
  const world = createWorld();
  world.spawn(pack.tree('./main.bt.json'));
  world.step(0.1);
  expect(seen).toEqual([{ at: 'target', time: 5, holds: 'Player' }]);
});

test('a tree whose nodes have no code, or code of another kind, is refused with their names', () => {
  const pack = new Pack(BYTES).condition('Aim', () => true);
  expect(() => pack.tree('main.bt.json')).toThrow(
    'no code for the task "Aim", the service "Look".',
  );
  expect(() => pack.tree('talk.bt.json')).toThrow('the task "Greet", the task "LuaTask"');
  expect(() => pack.tree('gone.bt.json')).toThrow('"gone.bt.json" is missing');
});

test('a dynamic subtree whose nodes have no code fails, and says which', () => {
  const [world, faults] = [createWorld(), []];
  world.on('error', ({ message }) => faults.push(message));
  world.spawn(new Pack(BYTES).tree('dynamic.bt.json'));
  world.step(0.1);
  expect(faults).toEqual([expect.stringMatching(/main.bt.json cannot run here.*the task "Aim"/)]);
});

test('a pack brings its scripts and their modules for Lua', () => {
  const pack = new Pack(BYTES).use(luaNodes);
  const [world, logs] = [createWorld(), []];
  addLua(world, pack);
  world.on('log', ({ message }) => logs.push(message));
  world.spawn(pack.tree('talk.bt.json'));
  world.step(0.1);
  expect(logs).toEqual(['Hello\tyou', 'nil\tyou']);
});

test('what is not a pack is refused as such', () => {
  expect(() => new Pack('ai.pack')).toThrow('A pack is bytes.');
  expect(() => new Pack(Buffer.from('<!doctype html>'))).toThrow('does not begin as a pack does');
  expect(() => new Pack(Buffer.from(Buffer.from(BYTES).toString()))).toThrow('treat it as binary');
});
