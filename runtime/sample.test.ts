import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createArena } from './arena/arena';
import { runScenario } from './arena/scenarios/run-scenario';
import { writeScenario } from './arena/scenarios/scenario-file';
import { writeScene } from './arena/scene-file';
import { BUILT_IN, catalogueOf } from './catalogue';
import { writeTree } from './document/tree-file';
import { sourcesInPlay } from './debug/play/sources';
import { writeKeySet } from './document/key-set-file';
import { fileKind } from './document/paths';
import { nodesOf } from './document/tree';
import { inspect } from './engine/inspect';
import { ProjectChecker } from './project/check/checker';

const FOLDER = join(import.meta.dirname, '../assets/sample');

const checker = new ProjectChecker(catalogueOf);
for (const path of readdirSync(FOLDER, { recursive: true })) {
  const file = join(FOLDER, path);
  if (statSync(file).isFile()) checker.set(path.replaceAll('\\', '/'), readFileSync(file));
}
const { files } = checker;
const sources = {
  trees: Object.fromEntries(files.all('tree')),
  keySets: Object.fromEntries(files.all('keySet')),
  scripts: Object.fromEntries(files.all('script')),
};

function trialOf(file) {
  const scenario = files.get('scenario', file);
  return { file, scenario, scene: files.get('scene', scenario.scene), sources };
}

describe('the sample', () => {
  test('has no errors and no warnings', () => {
    expect([...checker.check().values()].flat()).toEqual([]);
  });

  test.each([
    ['tree', (tree) => writeTree(tree, BUILT_IN.types)],
    ['keySet', writeKeySet],
    ['scene', writeScene],
    ['scenario', writeScenario],
  ])('has each %s in canonical form', (kind, write) => {
    expect(files.paths(kind).length).toBeGreaterThan(1);
    for (const path of files.paths(kind))
      expect(write(files.get(kind, path))).toBe(files.text(path));
  });

  test.each(files.paths('scenario'))('passes %s', (file) => {
    expect(runScenario(trialOf(file), BUILT_IN)).toMatchObject({ problems: [], failures: [] });
  });
});

describe('the depot', () => {
  const inPlay = sourcesInPlay(files.get('scene', 'scenes/depot.scene.json'), {
    filesOf: (kind) => files.paths(kind),
    get: (path) => files.get(fileKind(path), path),
  });
  const trees = Object.entries(inPlay.trees).filter(([path]) => path.startsWith('trees/depot/'));

  test('has no Lua, and at most 60 cards in its soldier and all that the soldier calls', () => {
    const cardsIn = (node) => (node.children ?? []).reduce((sum, it) => sum + cardsIn(it), 1);
    const ofSoldier = trees.filter(([path]) => !path.includes('intruder'));
    expect(ofSoldier).toHaveLength(6);
    expect(ofSoldier.reduce((sum, [, { root }]) => sum + cardsIn(root), 0)).toBeLessThanOrEqual(60);
    const types = trees.flatMap(([, { root }]) => [...nodesOf([root])].map(({ type }) => type));
    expect(types.filter((type) => type.startsWith('Lua'))).toEqual([]);
    expect(files.text('scenes/depot.scene.json')).not.toContain('luaScript');
  });

  /** A change to each object that has this id or name. A null takes the object out of its list. */
  const change = (name, changed) => (_, value) => {
    const isIt = (it) => (it?.id ?? it?.name) === name;
    if (Array.isArray(value) && !changed) return value.filter((it) => !isIt(it));
    return isIt(value) && changed ? { ...value, ...changed(value) } : value;
  };
  const without = (id) => change(id, null);
  const withParams = (id, given) => change(id, (it) => ({ params: { ...it.params, ...given } }));
  const withMembers = (name, given) => change(name, () => given);
  const withValues = (name, given) =>
    change(name, (it) => ({ values: { ...it.values, ...given } }));
  const scoredBy = (id, index) =>
    change(id, ({ params }) => ({ params: { ...params, scores: [params.scores[index]] } }));
  const far = [{ expression: 'distance(self, item)' }];

  test.each([
    ['awareness', 'the meter fills at once', withMembers('fillRate', { value: 50 })],
    ['awareness', 'the meter never drains', withMembers('decayRate', { value: 0 })],
    ['awareness', 'the meter drains at once', withMembers('decayRate', { value: 50 })],
    ['awareness', 'nobody raises the alarm', without('raise-alarm')],
    ['turns', 'three attack', withParams('attack-token', { count: 3 })],
    ['turns', 'one attacks', withParams('attack-token', { count: 1 })],
    ['turns', 'two flank', withParams('flank-token', { count: 2 })],
    ['turns', 'nobody flanks', withParams('may-flank', { expression: 'range < 0' })],
    ['turns', 'a free turn is not taken', withParams('attack-token', { aborts: 'none' })],
    ['last-known', 'the position is not shared', withMembers('lastKnown', { squad: false })],
    ['last-known', 'the alarm is not shared', withMembers('alarm', { squad: false })],
    ['target', 'threat does not count', scoredBy('choose-target', 1)],
    ['target', 'walls do not count', withParams('choose-target', { where: 'true' })],
    ['cover', 'any spot will do', withParams('pick-cover', { where: 'true' })],
    ['cover', 'the furthest spot wins', withParams('pick-cover', { scores: far })],
    ['attacks', 'they go by order', withMembers('attack', { type: 'Selector' })],
    ['attacks', 'a blow never scores', withMembers('melee', { weight: 0 })],
    ['attacks', 'a grenade always scores', withMembers('grenade', { scores: [] })],
    ['reload', 'a wound interrupts it', without('see-it-through')],
    ['reload', 'death waits for it', withParams('see-it-through', { unless: 'false' })],
    ['search', 'it has one spot', withParams('search-spots', { count: 1 })],
    [
      'search',
      'it stays on a spot',
      withMembers('each-spot', { type: 'Loop', params: { count: 4 } }),
    ],
    ['barks', 'they may repeat', withParams('bark', { noRepeat: false })],
    ['kinds', 'the sniper is a rifleman', withMembers('Sniper', { values: {} })],
    ['kinds', 'the shotgunner has no rush', withValues('Shotgunner', { special: undefined })],
    ['easy', 'two attack', withValues('Easy', { attackers: 2 })],
    ['easy', 'the meter fills as usual', withValues('Easy', { fillRate: undefined })],
    ['hard', 'two attack', withValues('Hard', { attackers: 2 })],
    ['hard', 'the meter fills as usual', withValues('Hard', { fillRate: undefined })],
  ])('fails its scenario "%s" when %s', (name, _, breakage) => {
    const broken = JSON.parse(JSON.stringify(inPlay, breakage));
    const trial = { ...trialOf(`scenarios/depot-${name}.scenario.json`), sources: broken };
    const { problems, failures } = runScenario(trial, BUILT_IN);
    expect(problems).toEqual([]);
    expect(failures.map(({ path }) => path[0])).toContain('expectations');
  });
});

describe.each(['courtyard', 'depot', 'lair', 'meadow'])('a run of the %s', (name) => {
  const scene = files.get('scene', `scenes/${name}.scene.json`);
  const start = (seed = 3) => createArena({ scene, sources, seed }, BUILT_IN).arena;
  const edited = JSON.parse(
    JSON.stringify(sources)
      .replaceAll('"interval":0.2', '"interval":0.3')
      .replace('SPEED = 6', 'SPEED = 5'),
  );
  const inputs = new Map([
    [100, { type: 'spawn', position: [3, 3] }],
    [260, { type: 'noise', position: [0, 8], loudness: 2 }],
    [420, { type: 'reload', sources: edited }],
    [450, { type: 'spawn', position: [-3, 3] }],
    [500, { type: 'remove', entity: 1 }],
    [600, { type: 'steer', entity: 'Player', direction: [1, -0.4] }],
  ]);

  function playTo(arena, step) {
    while (arena.stepCount < step) {
      const input = inputs.get(arena.stepCount);
      if (input) expect(arena.apply(input)).toEqual([]);
      arena.step();
    }
    const agents = arena.agents().map((it) => {
      const { running, keys } = inspect(arena.world, it.agent);
      return { ...it, keys, running: running.map(({ id }) => id) };
    });
    return { agents, frame: arena.frame(agents.map(({ entity }) => entity)) };
  }

  test('goes on from a checkpoint exactly as it did, backward, forward and elsewhere', () => {
    const arena = start();
    const checkpoints = [0, 262, 421, 700].map((step) => (playTo(arena, step), arena.checkpoint()));
    const end = playTo(arena, 1500);
    for (const checkpoint of checkpoints.toReversed()) {
      for (const other of [arena, start()]) {
        other.restore(checkpoint);
        expect(playTo(other, 1500)).toEqual(end);
      }
    }
  });

  test('is the same when watched, and another with another seed', () => {
    const watched = start();
    watched.world.trace('all');
    for (let step = 0; step < 1500; step += 50) playTo(watched, step);
    expect(playTo(watched, 1500)).toEqual(playTo(start(), 1500));
    expect(playTo(start(4), 1500)).not.toEqual(playTo(start(), 1500));
  });
});
