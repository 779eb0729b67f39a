import { describe, expect, test } from 'vitest';
import { stage } from '../../arena/testing/stage';
import { BUILT_IN, catalogueOf } from '../../catalogue';
import { readNodeTypes, writeNodeTypes } from '../../document/node-types-file';
import { Library } from '../../library';
import { addLua, luaNodes } from '../../lua/index';
import { createWorld, Pack } from '../../pack-entry';
import { Baker } from '../../project/bake/baker';
import { ProjectFiles } from '../../project/check/project-files';
import { withParamRenamed } from '../../project/refactor/rename-type';
import { compile, keys, n, play } from '../../testing/trees';
import { summarise } from '../wording';

const fileOf = (...nodes) => JSON.stringify({ format: 'espalier-nodes', version: 1, nodes });
const read = (...nodes) => readNodeTypes('', fileOf(...nodes), BUILT_IN.types).document;
const catalogue = (...nodes) => catalogueOf(new Map([['team.nodes.json', read(...nodes)]]));
const using = (node) => ({ types: [catalogue(node).types.get(node.type)] });
const messages = (problems) => problems.map(({ message }) => message);

const PLAY = {
  type: 'Play',
  kind: 'task',
  summary: 'Play {clips} at {mood} for {length} s, then {next}',
  params: [
    { name: 'mood', type: 'enum', of: 'Mood' },
    { name: 'clips', type: 'list', of: 'string' },
    { name: 'pair', type: 'list', of: 'int', default: [1, 2] },
    { name: 'next', type: 'tree', optional: true },
    { name: 'length', type: 'number', default: 0.2 },
  ],
  standIn: { secondsFrom: 'length' },
};
const APPROACH = {
  type: 'Approach',
  kind: 'task',
  params: [
    { name: 'goal', type: 'key' },
    { name: 'speed', type: 'number', default: 2 },
  ],
  playsAs: { type: 'MoveTo', params: { within: 0.5 }, from: { target: 'goal' } },
};
const MOOD = { enums: [{ name: 'Mood', options: ['Calm', 'Angry'] }] };
const treeOf = (root, more = {}) => ({
  format: 'espalier-tree',
  version: 2,
  ...MOOD,
  root,
  ...more,
});

function packOf(node, tree, more = {}) {
  const files = new ProjectFiles(catalogueOf);
  const all = { 'team.nodes.json': fileOf(node), 'a.bt.json': JSON.stringify(tree), ...more };
  for (const [path, text] of Object.entries(all)) files.set(path, text);
  const baker = new Baker(files);
  expect(baker.errors()).toEqual([]);
  return new Pack(baker.bytes());
}

function paramsGiven(source, type, tree) {
  let given;
  source.action(type, (_, { params }) => ((given = { ...params }), 'success'));
  const world = createWorld();
  world.spawn(tree(source));
  world.step(0.1);
  return given;
}

describe('enum, list and tree parameters', () => {
  const params = { mood: 'Angry', clips: ['wave', 'bow'], next: 'a.bt.json' };

  test("reach the game's code through a pack", () => {
    const pack = packOf(PLAY, treeOf({ type: 'Play', params }));
    expect(paramsGiven(pack, 'Play', (it) => it.tree('a.bt.json'))).toEqual({
      ...params,
      pair: [1, 2],
      length: 0.2,
    });
  });

  test('reach a script, in which two numbers are a list and no vector', () => {
    const script = 'function OnStateEntry() print(Params.mood, Params.clips[2], #Params.pair) end';
    const pack = packOf({ ...PLAY, script: 's.lua' }, treeOf({ type: 'Play', params }), {
      's.lua': script,
    });
    const [world, logs] = [createWorld(), []];
    addLua(world, pack.use(luaNodes));
    world.on('log', ({ message }) => logs.push(message));
    world.spawn(pack.tree('a.bt.json'));
    world.step(0.1);
    expect(logs).toEqual(['Angry\tbow\t2']);
  });

  test.each([
    [{ mood: 'Sad' }, MOOD, 'mood must be one of Calm, Angry'],
    [{ mood: 'Calm' }, {}, 'the enum Mood, which this tree does not see'],
    [{ mood: 'Calm', clips: [1] }, MOOD, 'each text'],
    [{ mood: 'Calm', next: 'gone.bt.json' }, MOOD, '"gone.bt.json" is missing'],
  ])('refuse %j', (given, enums, message) => {
    const { problems } = compile({ ...enums, root: n('Play', given) }, using(PLAY));
    expect(messages(problems).join()).toContain(message);
  });

  test('fill in the summary', () => {
    expect(summarise(catalogue(PLAY).guides.get('Play'), params)).toBe(
      'Play wave, bow at Angry for 0.2 s, then a',
    );
  });
});

test('a stand-in takes its time from a parameter, also one that is read from a key', () => {
  const root = n(
    'Sequence',
    {},
    n('a:Play', { mood: 'Calm' }),
    n('b:Play', { mood: 'Calm', length: { key: 'k' } }),
  );
  const run = play({ ...MOOD, keys: keys({ k: ['double', 0.1] }), root }, using(PLAY));
  expect(run.steps(4)).toEqual(['enter a', '', 'success a, enter b', 'success b']);
});

describe("a task that plays as one of the arena's", () => {
  const tree = treeOf(
    { type: 'Approach', params: { goal: 'spot' } },
    { keys: keys({ spot: 'vec2' }) },
  );

  test('walks with what it hands on', () => {
    const { run, body, endings } = stage(
      { keys: keys({ spot: ['vec2', [5, 0]] }), root: n('go:Approach', { goal: 'spot' }) },
      { team: using(APPROACH).types },
    );
    run(1);
    expect(body().x).toBeCloseTo(2);
    run(2);
    expect([endings('go'), body().x]).toEqual([['success'], expect.closeTo(4.6)]);
  });

  test('keeps its own name and parameters, in a pack and in a library alike', () => {
    const library = new Library().load('team.nodes.json', fileOf(APPROACH)).load('a.bt.json', tree);
    expect([
      paramsGiven(packOf(APPROACH, tree), 'Approach', (it) => it.tree('a.bt.json')),
      paramsGiven(library, 'Approach', (it) => it.compile('a.bt.json')),
    ]).toEqual(Array(2).fill({ goal: 'spot', speed: 2 }));
  });

  test.each([
    [{ type: 'MoveTo' }, 'its target: nothing is sure to give it a value'],
    [{ type: 'MoveTo', from: { target: 'speed' } }, '"speed" is of another type'],
    [{ type: 'MoveTo', from: { target: 'gaol' } }, 'there is no parameter "gaol"'],
    [{ ...APPROACH.playsAs, params: { within: -1 } }, 'its within: its value does not fit'],
    [{ type: 'Wait' }, '"Wait" is no task of the arena'],
  ])('is told of %j', (playsAs, message) => {
    expect(messages(catalogue({ ...APPROACH, playsAs }).problems)).toEqual([
      expect.stringContaining(message),
    ]);
  });

  test.each([
    [{ goal: 'flag' }, 'whose target must be a key of vec2 or vec3 or entity'],
    [{ goal: 'spot', speed: -1 }, 'whose speed must be'],
  ])("refuses a node whose %j the arena's would not take", (given, message) => {
    const root = n('Approach', given);
    const { problems } = compile(
      { keys: keys({ spot: 'vec2', flag: 'bool' }), root },
      using(APPROACH),
    );
    expect(messages(problems).join()).toContain(message);
  });
});

test("a parameter's new name is followed by the summary, the stand-in and what the arena is handed", () => {
  const [play, approach] = read(PLAY, APPROACH).nodes;
  expect(withParamRenamed(play, 'length', 'time')).toMatchObject({
    summary: 'Play {clips} at {mood} for {time} s, then {next}',
    standIn: { secondsFrom: 'time' },
  });
  expect(withParamRenamed(approach, 'speed', 'pace').playsAs.from).toEqual({
    target: 'goal',
    speed: 'pace',
  });
  expect(withParamRenamed(approach, 'goal', 'target').playsAs.from).toBeUndefined();
});

test.each([
  [{ summary: 'Hi' }, 2],
  [{ playsAs: { type: 'Patrol' } }, 2],
  [{ standIn: { secondsFrom: 'a' } }, 2],
  [{ params: [{ name: 'a', type: 'tree' }] }, 2],
  [{ params: [{ name: 'a', type: 'vec2' }], standIn: { seconds: 1 } }, 1],
])('a type with %j is saved as version %d', (members, version) => {
  const text = writeNodeTypes(read({ type: 'T', kind: 'task', ...members }), BUILT_IN.types);
  expect(JSON.parse(text).version).toBe(version);
});
