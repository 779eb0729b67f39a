import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '../../catalogue';
import { sampleRun } from '../../debug/testing/debug';
import { n } from '../../testing/trees';
import { emptyScene } from '../scene';
import { agent, sourcesOf } from '../testing/stage';
import { coverageOf } from './coverage';
import { runScenario } from './run-scenario';
import { emptyScenario } from './scenario';
import { scare, sources, trial } from './testing/trial';

const runs = (entity, node, from, to, more) => ({
  type: 'running',
  entity,
  node,
  from,
  to,
  ...more,
});
const never = (...parts) => ({ ...runs(...parts), type: 'neverRuns' });
const has = (entity, key, test, value, from, to, more) => ({
  type: 'key',
  entity,
  key,
  test,
  value,
  from,
  to,
  ...more,
});
const always = { during: 'throughout' };

describe('expectations', () => {
  test.each([
    runs('A', 'wait', 0, 1, always),
    runs('A', 'count', 0.9, 1.1),
    runs('A', 'call', 1.1, 3, always),
    runs('A', 'wait', 1.1, 3, { ...always, tree: 'sub.bt.json' }),
    never('A', 'wait', 1.1, 3),
    never('B', 'call', 2, 3),
    runs('Us', 'hide', 0, 3),
    has('A', 'count', '==', 0.1, 0, 2),
    has('Us', 'count', '<', 1, 0, 3, always),
    has('A', 'foe', 'isUnset', undefined, 0, 3, always),
    has('A', 'foe', '!=', 'Rock', 0, 3, always),
  ])('%j holds', (expectation) => {
    expect(trial([expectation])).toMatchObject({ problems: [], failures: [] });
  });

  test.each([
    [
      runs('A', 'hide', 0, 3),
      179,
      0,
      'A runs "Idle" (child 1 of "Selector") within 0 to 3 s.',
      'At 3 s, A was running "Idle".',
    ],
    [
      runs('A', 'wait', 0, 3, always),
      61,
      0,
      'A runs "Doze" throughout 0 to 3 s.',
      'At 1.03 s, A was running "Idle".',
    ],
    [
      never('Us', 'hide', 0, 3),
      120,
      1,
      'Us never runs "Idle" (child 1 of "Selector") from 0 to 3 s.',
      'At 2.02 s, B ran it.',
    ],
    [
      has('A', 'count', '>', 5, 0, 2),
      119,
      0,
      'A has count > 5 within 0 to 2 s.',
      'At 2 s, A had count = 0.1.',
    ],
    [
      has('A', 'cuont', '!=', 5, 0, 1),
      59,
      0,
      'A has cuont != 5 within 0 to 1 s.',
      'At 1 s, A had no key "cuont".',
    ],
    [
      runs('A 7', 'wait', 0, 1, always),
      0,
      -1,
      'A 7 runs "Doze" throughout 0 to 1 s.',
      'At 0.02 s, A 7 was not in play.',
    ],
  ])('%j fails at its moment', (expectation, step, entity, expected, found) => {
    expect(trial([expectation]).failures).toEqual([
      { path: ['expectations', 0], step, entity, expected, found },
    ]);
  });

  test.each([
    ['missing-entity', runs('Z', 'wait', 0, 1)],
    ['not-an-agent', runs('Rock', 'wait', 0, 1)],
    ['missing-node', never('A', 'typo', 0, 1)],
    ['missing-tree', { ...never('A', 'wait', 0, 1), tree: 'gone.bt.json' }],
    ['out-of-range', runs('A', 'wait', 2, 1)],
    ['wrong-value', has('A', 'count', '==', 'many', 0, 1)],
    ['wrong-test', has('A', 'afraid', '<', true, 0, 1)],
  ])('%s keeps a scenario from being played', (code, expectation) => {
    expect(trial([expectation])).toMatchObject({ problems: [{ code }], steps: 0 });
  });
});

test('a name that only looks like an entity’s is refused with the cause', () => {
  const scene = { ...emptyScene(), entities: [agent('Zoë', [0, 0])] };
  const remedy = (name) => trial([runs(name, 'wait', 0, 1)], [], { scene }).problems[0].remedy;
  expect(remedy('Zoë'.normalize('NFD'))).toMatch(/accents/);
  expect(remedy('Zoe')).toBe('Pick another.');
});

test('an agent that was never in play does not pass for never running', () => {
  const { failures } = trial([never('A 7', 'hide', 0, 1)]);
  expect(failures).toMatchObject([{ found: 'At 1 s, A 7 was not in play.' }]);
});

test('an input that was left half filled in is refused before play', () => {
  const { problems } = trial([runs('A', 'wait', 0, 1)], [{ ...scare, key: '' }]);
  expect(problems).toMatchObject([{ code: 'missing-name', path: ['inputs', 0, 'key'] }]);
});

test('a refused input fails the scenario', () => {
  const { failures } = trial(
    [runs('A', 'wait', 0, 1)],
    [scare, { at: 0.5, type: 'remove', entity: 'B' }],
  );
  expect(failures).toMatchObject([
    { path: ['inputs', 0], step: 120, found: 'There is no entity "B" in play.' },
  ]);
});

test('an error in a script fails the scenario once, however often it happens', () => {
  const broken = sourcesOf(
    { 'main.bt.json': n('t:LuaTask', { script: 't.lua' }) },
    { 't.lua': '\nfunction OnStateUpdate() error("no") end' },
  );
  const { failures } = trial([runs('A', 't', 0, 1)], [], { sources: broken });
  expect(failures).toMatchObject([
    { step: 0, entity: 0, found: expect.stringContaining('t.lua:2') },
  ]);
});

test('coverage tells what ran from what only refused and what was never reached', () => {
  const { visits } = trial([runs('A', 'wait', 0, 1.5)], []);
  const coverage = Object.fromEntries(
    coverageOf('main.bt.json', sources.trees['main.bt.json'], visits),
  );
  expect(coverage).toEqual({
    top: 'covered',
    fear: 'partial',
    hide: 'missed',
    day: 'covered',
    wait: 'covered',
    count: 'covered',
    call: 'covered',
  });
});

test('seeds that share their templates come out as they do with templates of their own', () => {
  const { origin, setup } = sampleRun('scenes/depot.scene.json');
  const inputs = [{ at: 0, type: 'place', entity: 'Player', position: [0, 0] }];
  const expectations = [has('Sniper', 'meter', '<', 0, 0, 4)];
  const play = (seed, cache) => {
    const scenario = { ...emptyScenario(), scene: origin, seed, inputs, expectations };
    return runScenario({ ...setup, file: 'a.scenario.json', scenario }, { ...BUILT_IN, cache });
  };
  const cache = {};
  expect(play(1, cache).problems).toEqual([]);
  const [first] = cache.programs.byPath.values();
  expect(play(2, cache)).toEqual(play(2));
  expect([...cache.programs.byPath.values()][0]).toBe(first);
});
