import { expect, test } from 'vitest';
import { createArena } from '../arena/arena';
import { scheduleOf } from '../arena/scenarios/run-scenario';
import { writeKeySet } from '../document/key-set-file';
import { seenBy } from '../document/seen';
import { writeTree } from '../document/tree-file';
import { projectOf } from '../project/index/testing/project';
import { MAIN } from './testing/case';
import { Dice } from './testing/dice';
import { EVENTS } from './testing/random-keys';
import { lineOf, randomProject, Tally, TEAM_NODES, TEAM_TYPES } from './testing/random-project';
import { seeds } from './testing/random-run';

const [SCENE, SCENARIO] = ['yard.scene.json', 'yard.scenario.json'];
const SET = 'base.keys.json';
const ENTITIES = ['Guard', 'Cook'];
const STEPS = 30;

/** The files of a random project. Its inputs are in a scenario, so that a rename reaches them too. */
function filesOf(seed) {
  const { trees, sets, presets, inputs } = randomProject(seed);
  const dice = new Dice(seed);
  const someone = () => dice.pick(...ENTITIES, 'Guard 1');
  const declared = new Map(seenBy(trees[MAIN], (it) => sets[it]).keys.map((it) => [it.name, it]));
  const valueFor = ({ type, item }, value) =>
    type === 'entity' ? someone() : item === 'entity' ? value.map(someone) : value;
  const timed = inputs.flatMap(({ step, send, set = {} }) => {
    const shared = { at: step / 60, entity: someone() };
    if (send) return { ...shared, type: 'send', event: send };
    const [key, value] = Object.entries(set)[0] ?? [];
    if (!declared.has(key)) return [];
    return {
      ...shared,
      type: 'set',
      key,
      value: valueFor(declared.get(key), value),
    };
  });
  const entities = ENTITIES.map((name, x) => ({
    name,
    position: [x, 0],
    behaviourTree: {
      tree: MAIN,
      squad: dice.pick('Red', 'Red', 'Blue'),
      presets: presets.slice(x),
      values: Object.fromEntries(
        Object.entries({
          whom: 'Cook',
          other: ENTITIES[1 - x],
          others: ENTITIES,
          alert: 'Wary',
        }).filter(([name]) => declared.has(name) && dice.chance(0.7)),
      ),
    },
  }));
  const spawn = { at: 0, type: 'spawn', like: 'Guard', position: [3, 0] };
  return {
    ...Object.fromEntries(
      Object.entries(trees).map(([path, it]) => [path, writeTree(it, TEAM_TYPES)]),
    ),
    ...Object.fromEntries(Object.entries(sets).map(([path, it]) => [path, writeKeySet(it)])),
    'team.nodes.json': TEAM_NODES,
    [SCENE]: { entities },
    [SCENARIO]: { scene: SCENE, presets: presets.slice(0, 1), inputs: [spawn, ...timed] },
  };
}

/** What every agent's nodes do, and the values that they write, under whatever names. */
function traceOf({ held }, seed, { of, from, to } = {}) {
  const [scenario] = held.all('scenario').values();
  const sources = {
    trees: Object.fromEntries(held.all('tree')),
    keySets: Object.fromEntries(held.all('keySet')),
    scripts: {},
  };
  const asBefore = (value) =>
    [value].flat().map((it) => (of === 'option' && it === to ? from : it));
  const lines = [];
  const onWorld = (world) => {
    world.on('error', () => {});
    world.on('trace', (event) => {
      const isWrite = event.event === 'write' && !/\.bt\.json/.test(event.value);
      const line = isWrite ? `write ${asBefore(event.value)}` : lineOf(event);
      if (line) lines.push(`${event.step} ${event.agent} ${line}`);
    });
    world.trace('all');
  };
  const setup = {
    scene: held.get('scene', scenario.scene),
    sources,
    seed,
    dt: 0.1,
    presets: scenario.presets,
  };
  const { arena, problems } = createArena(setup, { types: held.catalogue().types, onWorld });
  if (!arena) return problems.filter((it) => it.severity === 'error').map((it) => it.message);
  const schedule = scheduleOf(scenario);
  for (let step = 0; step < STEPS; step++) {
    for (const { input } of schedule.filter((it) => it.step === step)) {
      lines.push(...arena.apply(input).map(() => `${step} refused`));
    }
    arena.step();
  }
  return lines;
}

/** Mostly a new name, and sometimes one that may be taken. */
const newOr = (dice, ...taken) => (dice.chance(0.75) ? 'New name' : dice.pick(...taken));
const anyTree = (dice) => dice.pick(MAIN, MAIN, 'outer.bt.json', 'inner.bt.json', 'one.bt.json');

const RENAMES = {
  key: (dice) => ({
    kind: 'rename',
    of: 'key',
    from: dice.pick('a', 'b', 'n', 'n', 'm', 'f', 'time', 'count', 'who', 'mode'),
    to: newOr(dice, 'b', 'm', '1'),
    tree: anyTree(dice),
  }),
  'key of a set': (dice) => ({
    kind: 'rename',
    of: 'key',
    from: dice.pick('alert', 'num', 'num', 'frac', 'nums', 'other', 'special', 'words'),
    to: newOr(dice, 'item', 'item', 'Alert', 'n'),
    tree: dice.pick(MAIN, 'inner.bt.json', SET),
  }),
  enum: (dice) => ({
    kind: 'rename',
    of: 'enum',
    from: 'Alert',
    to: newOr(dice, 'n', 'item'),
    tree: SET,
  }),
  option: (dice) => ({
    kind: 'rename',
    of: 'option',
    enum: 'Alert',
    from: dice.pick('Calm', 'Wary', 'Combat'),
    to: newOr(dice, 'Calm', 'z', 'and'),
    tree: SET,
  }),
  preset: (dice) => ({
    kind: 'rename',
    of: 'preset',
    from: dice.pick('Odd', 'Hard'),
    to: newOr(dice, 'Odd'),
  }),
  token: (dice) => ({
    kind: 'rename',
    of: 'token',
    from: 'attack',
    to: newOr(dice, 'flank', 'shout'),
  }),
  squad: (dice) => ({ kind: 'rename', of: 'squad', from: 'Red', to: newOr(dice, 'Blue') }),
  'home of keys': (dice, { held }) => {
    const file = dice.pick(MAIN, MAIN, 'inner.bt.json');
    const own = held.get('tree', file).keys.filter(({ local }) => !local);
    const keys = [...new Set(dice.several(1, 4, () => dice.pick(...own).name))];
    return { kind: 'moveToSet', file, keys, to: dice.pick('new.keys.json', 'new.keys.json', SET) };
  },
  event: (dice) => ({
    kind: 'rename',
    of: 'event',
    from: dice.pick(...EVENTS, 'Ping'),
    to: newOr(dice, 'Hit'),
  }),
  timestamp: (dice) => ({
    kind: 'rename',
    of: 'timestamp',
    from: dice.pick('Saw', 'Saw', 'Gone', 'HitIn_inner'),
    to: newOr(dice, 'Gone', 'HitIn_outer', 'a'),
    tree: anyTree(dice),
  }),
  signal: () => ({ kind: 'rename', of: 'signal', from: 'Alarm', to: 'New name' }),
  'node type': (dice) => ({
    kind: 'renameType',
    from: dice.pick('Aim', 'Again', 'TeamSelector', 'TeamStateMachine'),
    to: newOr(dice, 'Wait', 'MoveTo', 'TeamSequence'),
  }),
  parameter(dice) {
    const [type, from] = dice.pick(
      ['Aim', 'at'],
      ['Aim', 'at'],
      ['Again', 'effort'],
      ['Again', 'count'],
    );
    return { kind: 'renameParam', type, from, to: newOr(dice, 'count', 'onFailure') };
  },
  file(dice, { held }) {
    const from = dice.pick(
      anyTree(dice),
      anyTree(dice),
      SCENE,
      dice.pick(...held.paths('keySet'), SCENE),
      'team.nodes.json',
    );
    return { kind: 'move', from, to: dice.pick('new-', 'folder/') + from };
  },
  entity: (dice) => ({
    kind: 'renameEntity',
    scene: SCENE,
    from: dice.pick(...ENTITIES),
    to: newOr(dice, 'Cook', 'Guard 1', 'Cook 2'),
  }),
};

const PROJECTS = seeds(10).map((seed) => {
  const files = filesOf(seed);
  return { seed, files, before: traceOf(projectOf(files), seed) };
});

test('the projects play', () => {
  expect(PROJECTS.filter(({ before }) => !before.some((it) => /^\d+ 2 /.test(it)))).toEqual([]);
});

test.each(Object.keys(RENAMES))(
  'renaming any %s keeps the trace, is refused, or lists what to review',
  { timeout: 600_000 },
  (kind) => {
    const tally = new Tally();
    const needsSets = ['key of a set', 'enum', 'option', 'preset'].includes(kind);
    const projects = PROJECTS.filter(({ files }) => !needsSets || SET in files);
    for (const { seed, files, before } of projects) {
      const project = projectOf(files);
      const refactoring = RENAMES[kind](new Dice(seed), project);
      if (project.ask('plan', refactoring).refusal) continue;
      const { review, affected = [] } = project.refactor(refactoring);
      // A move to a set lists the trees that it leaves as they are, which excuses nothing.
      const isWarned =
        affected.length > 0 || (review.length > 0 && refactoring.kind !== 'moveToSet');
      tally.add({ seed, ...refactoring }, isWarned, before, traceOf(project, seed, refactoring));
    }
    const share = tally.shareWarned(`renaming any ${kind}`);
    expect(tally.silent.slice(0, 5)).toEqual([]);
    expect(tally.edits).toBeGreaterThan(projects.length / 3);
    expect(share).toBeLessThanOrEqual(kind === 'parameter' ? 0.5 : 0.2);
  },
);
