// These check games against the built library too: npm run build:lib
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { espalier, folderWith, treeFile } from './testing/command';

const ROOT = join(import.meta.dirname, '../..');

const ODD = "it's */ `${x}` \\ \u2028\n// @ts-nocheck";
const tree = (members) => treeFile({ version: 2, ...members });

const PROJECT = {
  'espalier.json': { format: 'espalier-project', version: 1 },
  'game.nodes.json': {
    format: 'espalier-nodes',
    version: 2,
    nodes: [
      {
        type: 'Shoot',
        kind: 'task',
        help: ODD,
        params: [
          { name: 'at', type: 'key', accepts: ['entity'] },
          { name: 'rounds', type: 'int', default: 1 },
          { name: 'fire mode', type: 'choice', options: ['single', ODD] },
          { name: 'mood', type: 'enum', of: 'Mood', default: 'Calm' },
          { name: 'offset', type: 'vec2', optional: true },
        ],
      },
      { type: 'Can see', kind: 'condition' },
      { type: 'Scan', kind: 'service' },
      { type: 'Dance', kind: 'task' },
      { type: 'Swim', kind: 'task' },
    ],
  },
  'guard.bt.json': tree({
    enums: [{ name: 'Mood', options: ['Calm', 'Angry'] }],
    keys: [
      { name: 'target', type: 'entity' },
      { name: 'health', type: 'float', comment: `@ts-expect-error ${ODD}` },
      { name: 'mood', type: 'enum', of: 'Mood' },
      { name: 'route', type: 'list', of: 'vec2' },
      { name: 'hobby', type: 'tree' },
      { name: 'ammo/max', type: 'int' },
      { name: '__proto__', type: 'bool' },
      { name: ODD, type: 'string' },
    ],
    presets: [{ name: 'Dancer', values: { hobby: 'dance.bt.json' } }],
    events: [{ name: 'Hit' }],
    root: {
      type: 'Sequence',
      services: [{ type: 'Scan' }],
      children: [
        { type: 'Shoot', params: { at: 'target' }, decorators: [{ type: 'Can see' }] },
        { type: 'WaitForEvent', params: { event: 'Go on' } },
        { type: 'EmitSignal', params: { signal: 'Alarm' } },
        { type: 'DynamicSubtree', params: { key: 'hobby' } },
        { type: 'LuaTask', params: { script: 'a.lua' } },
      ],
    },
  }),
  'dance.bt.json': tree({ root: { type: 'Dance' } }),
  'fish.bt.json': tree({
    keys: [{ name: 'target', type: 'vec2' }],
    presets: [{ name: 'Shark', values: {} }],
    root: { type: 'Swim' },
  }),
  'a.lua': 'function OnStateUpdate() Signal.Emit("Splash", 0) return NodeStatus.Success end',
};

/** Each line that ends in "// wrong" must be an error, and no other line may be. */
const GAME = `
import { createWorld, Pack, type Action, type NodeCode } from 'espalier/pack';
import { checkNeeds, Library } from 'espalier/runtime';
import { addLua, luaNodes } from 'espalier/lua';
import { hotReload } from 'espalier/project';
import type { Actions, Enums } from './types.js';
declare global { interface EspalierGame { keys: { score: number }; events: 'Tick' } }

const pack = new Pack(new Uint8Array()).use(luaNodes);
const world = createWorld();
addLua(world, pack);
hotReload(world);
const guard = world.spawn(pack.tree('guard.bt.json'), 0, { presets: ['Dancer'] });
pack.tree('gaurd.bt.json'); // wrong
new Library().compile('gaurd.bt.json'); // wrong
checkNeeds(pack, { trees: ['gaurd.bt.json'] }); // wrong
world.spawn(pack.tree('guard.bt.json'), 0, { presets: ['Shark'] }); // wrong

const health: number = world.get(guard, 'health') + world.get(guard, 'ammo/max') + world.get(guard, 'score');
const mood: Enums['Mood'] = world.get(guard, 'mood');
const odd: string = world.get(guard, ${JSON.stringify(ODD)});
const flag: boolean = world.get(guard, '__proto__');
world.set(guard, 'route', [[1, 2]]);
world.set(guard, 'hobby', 'dance.bt.json');
world.set(guard, 'target', 3);
world.set(guard, 'target', [1, 2]);
const either: number | null = world.get(guard, 'target'); // wrong
world.set(guard, 'target', 'him'); // wrong
world.get(guard, 'helth'); // wrong
world.isSet(guard, 'helth'); // wrong
world.clear(guard, 'helth'); // wrong
world.set(guard, 'health', 'full'); // wrong
world.set(guard, 'mood', 'Angy'); // wrong
world.set(guard, 'route', [1, 2]); // wrong
world.set(guard, 'hobby', 'dnace.bt.json'); // wrong
for (const event of ['Hit', 'Go on', 'Tick'] as const) world.send(guard, event);
world.send(guard, 'Hti'); // wrong
world.on('signal', ({ name }) => name === 'Alarm' || name === 'Splash');
world.on('signal', ({ name }) => name === 'Alram'); // wrong

pack.action('Shoot', {
  params: { at: '', rounds: 1 },
  state: { fired: 0 },
  tick(agent, { params, state }) {
    const victim: number | null = agent.get(params.at);
    state.fired += params.rounds;
    agent.set('mood', params.mood);
    agent.set(params.at, 'him'); // wrong
    agent.get('helth'); // wrong
    agent.send('Hti'); // wrong
    agent.emit('Alram'); // wrong
    params.runds; // wrong
    params.offset[0]; // wrong
    params['fire mode'] === 'singel'; // wrong
    return params['fire mode'] === ${JSON.stringify(ODD)} ? 'success' : 'running';
  },
});
pack.asyncAction('Shoot', async (_, { params }) => void params.runds); // wrong
pack.action('Shot', () => 'success'); // wrong
pack.action('Scan', () => 'success'); // wrong
pack.condition('Can see', () => true).service('Scan', (_, { elapsed }) => void elapsed);

const Shoot: Action<{ fired: number }, Actions['Shoot']> = { state: { fired: 0 }, tick: () => 'running' };
const rest = { conditions: { 'Can see': () => true }, services: { Scan() {} } };
const Dance = { async run() {} };
const code: NodeCode<'guard.bt.json'> = { ...rest, actions: { Shoot, Dance } };
pack.provide(code);
new Library().provide(code);
pack.provide({ ...rest, actions: { Shoot: (_, { params }) => (params.rounds > 1 ? 'running' : 'success'), Dance, Swim: Dance } });
pack.provide({ ...rest, actions: { Shoot, Dance } }); // wrong
const lacksDynamic: NodeCode<'guard.bt.json'> = { ...rest, actions: { Shoot } }; // wrong
const lacksKind: NodeCode<'guard.bt.json'> = { actions: { Shoot, Dance } }; // wrong
const fish: NodeCode<'fish.bt.json'> = { actions: { Swim: Dance } };
const extra: NodeCode<'fish.bt.json'> = { actions: { Swim: Dance, Swam: Dance } }; // wrong
`;

const UNTYPED_GAME = `
import { createWorld, Library, type Agent, type Value, type World } from 'espalier/runtime';
declare const name: string;
const library = new Library()
  .action<{ left: number }, { rounds: number }>(name, (_, { params }) => (params.rounds ? 'running' : 'success'))
  .action('Fire', { params: { rounds: 6 }, tick: (_, { params }) => (params.rounds > 1 ? 'running' : 'success') })
  .provide({ services: { Look: (agent, { params }) => agent.set(name, params.range ?? 0) } });
let tree = library.compile('a.bt.json');
tree = library.compile('b.bt.json');
const world = createWorld();
const value: Value | undefined = world.get(world.spawn(tree, 0, { presets: [name] }), name);
world.send(0, name);
const values = new Map<string, Value>();
const mock: Pick<Agent, 'get' | 'set'> = { get: (key) => values.get(key), set: (key: string, value: Value) => void values.set(key, value) };
const read: (agent: number, key: string) => Value | undefined = world.get;
const spawn: World['spawn'] = (template, entity = 0) => entity + template.path.length;
world.step('soon'); // wrong
`;

const host = ts.createCompilerHost({});
const read = host.getSourceFile;
const parsed = new Map();
host.getSourceFile = (file, ...rest) => {
  if (!parsed.has(file)) parsed.set(file, read(file, ...rest));
  return parsed.get(file);
};

/** The lines that the compiler faults, in any file but its own library's. */
function faultedLines(folder, game) {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/espalier'), 'junction');
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, 'game.ts'), game);
  const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ['lib.es2022.d.ts'] };
  const more = { types: [], skipDefaultLibCheck: true, noEmit: true };
  const program = ts.createProgram([join(folder, 'game.ts')], { ...options, ...more }, host);
  const lines = ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
    const line = file.text.split('\n')[file.text.slice(0, start).split('\n').length - 1];
    const why = ts.flattenDiagnosticMessageText(messageText, '\n');
    return line.endsWith('// wrong') ? line : `${line}\n${why}`;
  });
  return [...new Set(lines)];
}

const wrongLines = (game) => game.split('\n').filter((line) => line.endsWith('// wrong'));

test('a misspelling or a missing task fails the type check, whatever the names hold', async () => {
  const folder = folderWith(PROJECT);
  expect(await espalier(folder, 'types --out types.ts')).toMatchObject({ code: 0, err: '' });
  expect(faultedLines(folder, GAME)).toEqual(wrongLines(GAME));
});

test('with no generated file, any name compiles', () => {
  expect(faultedLines(folderWith({}), UNTYPED_GAME)).toEqual(wrongLines(UNTYPED_GAME));
});

test('--check writes nothing, and fails for a file that is missing or stale', async () => {
  const folder = folderWith({ 'a.bt.json': tree({ root: { type: 'Idle' } }) });
  const file = join(folder, 'src/ai.d.ts');
  const check = () => espalier(folder, 'types --out src/ai.d.ts --check');
  expect(await check()).toMatchObject({ code: 1, err: expect.stringContaining('is missing') });
  expect(existsSync(file)).toBe(false);
  await espalier(folder, 'types --out src/ai.d.ts');
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
  expect(await check()).toMatchObject({ code: 0, out: 'src/ai.d.ts is up to date.\n' });
  writeFileSync(join(folder, 'b.bt.json'), JSON.stringify(tree({ root: { type: 'Idle' } })));
  expect(await check()).toMatchObject({ code: 1, err: expect.stringContaining('is stale') });
});

test("neither replaces a programmer's file, nor writes for a project with errors", async () => {
  const sound = folderWith({ 'a.bt.json': tree({ root: { type: 'Idle' } }), 'main.ts': 'mine' });
  const broken = folderWith({ 'a.bt.json': tree({ root: { type: 'Nope' } }) });
  const [mine, errors, json] = await Promise.all([
    espalier(sound, 'types --out main.ts'),
    espalier(broken, 'types --out ai.ts'),
    espalier(sound, 'types --out a.bt.json'),
  ]);
  expect(mine).toMatchObject({ code: 1, err: expect.stringContaining('not written by espalier') });
  expect(readFileSync(join(sound, 'main.ts'), 'utf8')).toBe('mine');
  expect(errors).toMatchObject({ code: 1, err: expect.stringMatching(/^a\.bt\.json:\d+.*Nope/) });
  expect(existsSync(join(broken, 'ai.ts'))).toBe(false);
  expect(json.code).toBe(2);
});

test('the language follows --lang or the ending, and must fit the file and the namespace', async () => {
  const folder = folderWith({ 'a.bt.json': tree({ root: { type: 'Idle' } }) });
  const said = await Promise.all(
    [
      '--out a.h --namespace game::ai',
      '--out a.ts --lang cpp',
      '--out b.h --namespace a;b',
      '--out b.ts --namespace ai',
    ].map((options) => espalier(folder, `types ${options}`)),
  );
  expect(said.map(({ code }) => code)).toEqual([0, 2, 2, 2]);
  expect(readFileSync(join(folder, 'a.h'), 'utf8')).toContain('namespace game::ai {');
  expect(said[1].err).toContain('such as ai.h for C++');
});
