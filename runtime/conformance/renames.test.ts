import { expect, test } from 'vitest';
import { createArena } from '../arena/arena';
import { scheduleOf } from '../arena/scenarios/run-scenario';
import { writeTree } from '../document/tree-file';
import { projectOf } from '../project/index/testing/project';
import { MAIN } from './testing/case';
import { Dice } from './testing/dice';
import { EVENTS } from './testing/random-keys';
import { lineOf, randomProject, Tally, TEAM_NODES, TEAM_TYPES } from './testing/random-project';
import { seeds } from './testing/random-run';

const [SCENE, SCENARIO] = ['yard.scene.json', 'yard.scenario.json'];
const ENTITIES = ['Guard', 'Cook'];
const STEPS = 30;

/** The files of a random project. Its inputs are in a scenario, so that a rename reaches them too. */
function filesOf(seed) {
  const { trees, inputs } = randomProject(seed);
  const dice = new Dice(seed);
  const someone = () => dice.pick(...ENTITIES, 'Guard 1');
  const declared = new Map(trees[MAIN].keys.map(({ name, type }) => [name, type]));
  const timed = inputs.flatMap(({ step, send, set = {} }) => {
    const shared = { at: step / 60, entity: someone() };
    if (send) return { ...shared, type: 'send', event: send };
    const [key, value] = Object.entries(set)[0];
    if (!declared.has(key)) return [];
    return {
      ...shared,
      type: 'set',
      key,
      value: declared.get(key) === 'entity' ? someone() : value,
    };
  });
  const entities = ENTITIES.map((name, x) => ({
    name,
    position: [x, 0],
    behaviourTree: {
      tree: MAIN,
      values: declared.has('whom') ? { whom: dice.pick(...ENTITIES) } : {},
    },
  }));
  const spawn = { at: 0, type: 'spawn', like: 'Guard', position: [3, 0] };
  return {
    ...Object.fromEntries(
      Object.entries(trees).map(([path, it]) => [path, writeTree(it, TEAM_TYPES)]),
    ),
    'team.nodes.json': TEAM_NODES,
    [SCENE]: { entities },
    [SCENARIO]: { scene: SCENE, inputs: [spawn, ...timed] },
  };
}

/** What every agent's nodes do, and the values that they write, under whatever names. */
function traceOf({ held }, seed) {
  const [scenario] = held.all('scenario').values();
  const sources = { trees: Object.fromEntries(held.all('tree')), scripts: {} };
  const lines = [];
  const onWorld = (world) => {
    world.on('error', () => {});
    world.on('trace', (event) => {
      const isWrite = event.event === 'write' && !/\.bt\.json/.test(event.value);
      const line = isWrite ? `write ${event.value}` : lineOf(event);
      if (line) lines.push(`${event.step} ${event.agent} ${line}`);
    });
    world.trace('all');
  };
  const setup = { scene: held.get('scene', scenario.scene), sources, seed, dt: 0.1 };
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
  event: (dice) => ({
    kind: 'rename',
    of: 'event',
    from: dice.pick(...EVENTS),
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
  file(dice) {
    const from = dice.pick(anyTree(dice), anyTree(dice), SCENE, 'team.nodes.json');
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
    for (const { seed, files, before } of PROJECTS) {
      const project = projectOf(files);
      const refactoring = RENAMES[kind](new Dice(seed));
      if (project.ask('plan', refactoring).refusal) continue;
      const { review, affected = [] } = project.refactor(refactoring);
      const isWarned = review.length + affected.length > 0;
      tally.add({ seed, ...refactoring }, isWarned, before, traceOf(project, seed));
    }
    const share = tally.shareWarned(`renaming any ${kind}`);
    expect(tally.silent.slice(0, 5)).toEqual([]);
    expect(tally.edits).toBeGreaterThan(PROJECTS.length / 3);
    expect(share).toBeLessThanOrEqual(kind === 'parameter' ? 0.5 : 0.2);
  },
);
