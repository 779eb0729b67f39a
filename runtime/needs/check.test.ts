import { describe, expect, test } from 'vitest';
import { packOf } from '../conformance/testing/bake-run';
import { formatProblem } from '../document/problem';
import { Library } from '../library';
import { Pack } from '../loaded-pack';
import { luaNodes } from '../lua/nodes';
import { checkNeeds } from './check';

const tree = (root, more = {}) => ({ format: 'espalier-tree', version: 2, root, ...more });
const nodes = (...list) => ({ format: 'espalier-nodes', version: 1, nodes: list });
const done = () => 'success';

const FILES = {
  'game.nodes.json': nodes(
    { type: 'HasKeycard', kind: 'condition' },
    { type: 'Dance', kind: 'task' },
    { type: 'Swim', kind: 'task' },
    {
      type: 'Open',
      kind: 'task',
      params: [
        { name: 'speed', type: 'number', default: 2 },
        { name: 'door', type: 'key', accepts: ['entity'] },
        { name: 'sound', type: 'text', optional: true },
      ],
    },
  ),
  'guard.bt.json': tree(
    {
      type: 'Sequence',
      children: [
        { type: 'Subtree', params: { tree: 'door.bt.json' } },
        { type: 'DynamicSubtree', params: { key: 'hobby' } },
        { type: 'Swim', disabled: true },
      ],
    },
    { keys: [{ name: 'hobby', type: 'tree', value: 'dance.bt.json' }] },
  ),
  'door.bt.json': tree(
    {
      id: 'open',
      type: 'Open',
      params: { door: 'door' },
      decorators: [{ id: 'card', type: 'HasKeycard' }],
    },
    { keys: [{ name: 'door', type: 'entity' }] },
  ),
  'dance.bt.json': tree({ id: 'dance', type: 'Dance' }),
  'fish.bt.json': tree({ id: 'swim', type: 'Swim' }),
};

const libraryOf = (files) =>
  Object.entries(files).reduce((it, [path, file]) => it.load(path, file), new Library());

const complete = (source) =>
  source
    .condition('HasKeycard', () => true)
    .action('Open', done)
    .action('Dance', done)
    .action('Swim', done);

const said = (source, options) =>
  checkNeeds(source, options).map(({ severity, message }) => `${severity}: ${message}`);

describe.each([
  ['a library', libraryOf],
  ['a pack', (files) => new Pack(packOf(files))],
])('%s', (_, sourceOf) => {
  test('has no problems when its code and its trees agree', () => {
    expect(checkNeeds(complete(sourceOf(FILES)))).toEqual([]);
  });

  test('names missing code at its node, with the near name', () => {
    const source = sourceOf(FILES)
      .condition('HasKeyCard', () => true)
      .action('Open', done);
    expect(checkNeeds(source, { trees: ['door.bt.json'] }).map(formatProblem)).toEqual([
      'door.bt.json: error in node "card": The game has no code for the condition "HasKeycard". There is code for "HasKeyCard", which no tree uses. Rename that. [no-code]',
    ]);
  });

  test('follows subtrees and the dynamic ones that a key names, and no others', () => {
    const found = checkNeeds(sourceOf(FILES), { trees: ['./guard.bt.json', 'nope.bt.json'] });
    expect(found.map(({ code, file, node }) => [code, file, node].join()).sort()).toEqual([
      'missing-tree,nope.bt.json,',
      'no-code,dance.bt.json,dance',
      'no-code,door.bt.json,card',
      'no-code,door.bt.json,open',
    ]);
  });

  test('names code of the wrong kind, and code that nothing uses', () => {
    const source = complete(sourceOf(FILES)).action('HasKeycard', done).action('Fly', done);
    expect(said(source)).toEqual([
      "error: HasKeycard is a condition, but the game's code for it is a task.",
      'warning: No tree uses the game\'s code for "Fly".',
    ]);
  });

  test("names each way in which the code's parameters differ from the project's", () => {
    const withParams = (params) => complete(sourceOf(FILES)).action('Open', { params, tick: done });
    expect(checkNeeds(withParams({ sped: 2, door: 0 })).map(formatProblem)).toEqual([
      expect.stringMatching(/error.*"sped" of Open is only in the code.*The project has "speed"/),
      expect.stringMatching(/error.*"door" of Open is text in the project, and a number in the/),
      expect.stringMatching(/warning.*"sound" of Open is not in the code's params/),
    ]);
    expect(said(withParams({ speed: 3, door: '', sound: 'creak' }))).toEqual([
      expect.stringMatching(/warning.*default 2 in the project, which counts, and 3 in the code/),
      expect.stringMatching(/warning.*optional in the project.*undefined and not "creak"/),
    ]);
  });

  test('needs Lua, and no code, for a script', () => {
    const source = sourceOf({
      'a.bt.json': tree({ type: 'LuaTask', params: { script: 'a.lua' } }),
      'a.lua': 'function OnStateUpdate() return NodeStatus.Success end',
    });
    expect(said(source)).toEqual(['error: LuaTask runs a script, and Lua is not in use.']);
    expect(said(source.use(luaNodes))).toEqual([]);
  });
});

test("with no nodes file, a node's value that the code has no parameter for is named", () => {
  const library = libraryOf({
    'a.bt.json': tree({
      type: 'Idle',
      services: [{ id: 'look', type: 'Look', params: { rnage: 3, interval: 1 } }],
    }),
  }).service('Look', { params: { range: 5 }, run() {} });
  expect(checkNeeds(library)).toMatchObject([
    { code: 'param-differs', node: 'look', remedy: 'The code has "range". Rename one.' },
  ]);
});

test('refuses what is neither a library nor a pack', () => {
  expect(() => checkNeeds(packOf(FILES))).toThrow('Give a Library or a Pack.');
});
