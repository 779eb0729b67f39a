import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN, catalogueOf } from '../../catalogue';
import { packOf } from '../../conformance/testing/bake-run';
import { writeNodeTypes } from '../../document/node-types-file';
import { createWorld, Library } from '../../index';
import { luaNodes } from '../../lua/index';
import { arenaParams } from '../../nodes/team/in-arena';
import { Pack } from '../../pack-entry';
import { keys, n } from '../../testing/trees';
import { ARENA_TYPES } from './list';

const ASSETS = join(import.meta.dirname, '../../../assets');

function paramOf([name, spec]) {
  const { type, integer, min, max, options, access, accepts, optional } = spec;
  if (type === 'keys') return { name, type: 'list', of: 'string' };
  const written = integer ? 'int' : type === 'event' ? 'text' : type;
  return {
    name,
    type: written,
    min,
    max,
    options,
    access,
    accepts,
    optional,
    default: spec.default,
  };
}

const DESCRIPTIONS = writeNodeTypes(
  {
    format: 'espalier-nodes',
    version: 2,
    comment: "The arena's nodes, for a game's Library to load. A project needs no copy.",
    nodes: ARENA_TYPES.map((it) => ({
      type: it.type,
      kind: it.kind,
      params: arenaParams(it).map(paramOf),
    })),
  },
  BUILT_IN.types,
);

function withCode(source, run = () => {}) {
  for (const { type, kind } of ARENA_TYPES)
    source[kind === 'task' ? 'action' : kind](
      type,
      (_, { params }) => (run({ ...params }), 'success'),
    );
  return source;
}

test("espalier/arena.nodes.json describes the arena's nodes as they are (vitest -u writes it)", () =>
  expect(DESCRIPTIONS).toMatchFileSnapshot(join(ASSETS, 'arena.nodes.json')));

test("with it, a library compiles the sample's trees to those of its pack", () => {
  const library = withCode(new Library().use(luaNodes).load('arena.nodes.json', DESCRIPTIONS));
  const paths = readdirSync(join(ASSETS, 'sample'), { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.(lua|(bt|keys|nodes)\.json)$/.test(path));
  const files = paths.map((path) => [path, readFileSync(join(ASSETS, 'sample', path), 'utf8')]);
  for (const [path, text] of files) library.load(path, text);
  const pack = withCode(new Pack(packOf(Object.fromEntries(files))).use(luaNodes));
  const { trees } = pack;
  expect(trees.length).toBeGreaterThan(5);
  const version = ({ packed: { path, hash, shape } }) => ({ path, hash, shape });
  expect(trees.map((path) => version(library.compile(path)))).toEqual(
    trees.map((path) => version(pack.tree(path))),
  );
});

test("with it, a library gives the game's code the parameters that a pack does", () => {
  const tree = {
    keys: keys({ foe: 'entity' }),
    root: n(
      'Sequence',
      {},
      n('MoveTo', { target: 'foe' }),
      n('Broadcast', { event: 'Help', keys: ['foe'] }),
    ),
  };
  const library = new Library()
    .load('arena.nodes.json', DESCRIPTIONS)
    .load('a.bt.json', { format: 'espalier-tree', version: 1, ...tree });
  const [fromLibrary, fromPack] = [library, new Pack(packOf({ 'a.bt.json': tree }))].map(
    (source) => {
      const [world, seen] = [createWorld(), []];
      withCode(source, (params) => seen.push(params));
      world.spawn((source.tree ?? source.compile).call(source, 'a.bt.json'));
      world.step(0.1);
      return seen;
    },
  );
  expect(fromLibrary).toEqual(fromPack);
  expect(fromPack).toMatchObject([{ target: 'foe', speed: 3 }, { keys: ['foe'] }]);
});

test.each([
  [{}, ['replaces-arena-node']],
  [{ playsAs: { type: 'Patrol' } }, []],
  [{ standIn: { result: 'running' } }, []],
  [{ script: 'patrol.lua' }, []],
])("a team's type with an arena node's name and %j has the warnings %j", (how, codes) => {
  const nodes = [{ type: 'Patrol', kind: 'task', params: [], ...how }];
  const { problems } = catalogueOf(new Map([['team.nodes.json', { nodes }]]));
  expect(problems.map(({ code }) => code)).toEqual(codes);
});
