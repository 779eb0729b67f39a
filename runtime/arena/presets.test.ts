import { expect, test } from 'vitest';
import { BUILT_IN } from '../catalogue';
import { readRun, writeRun } from '../debug/play/run-file';
import { keys, n } from '../testing/trees';
import { checkScene } from './check-scene';
import { contextOf } from './programs';
import { checkScenario } from './scenarios/check-scenario';
import { replayOf } from './scenarios/record';
import { hasPassed, runScenario } from './scenarios/run-scenario';
import { emptyScenario } from './scenarios/scenario';
import { writeScenario } from './scenarios/scenario-file';
import { emptyScene } from './scene';
import { writeScene } from './scene-file';
import { agent, sourcesOf, stage } from './testing/stage';

const main = {
  keys: keys({ aim: ['double', 1], reach: ['double', 1], health: 'float' }),
  presets: [
    { name: 'Sniper', values: { aim: 4, reach: 20, health: 60 } },
    { name: 'Hard', values: { aim: { times: 0.5 }, reach: { times: 2 } } },
  ],
  root: n('Idle'),
};
const sources = sourcesOf({ 'main.bt.json': main });
const given = (name, settings, more = {}) =>
  agent(name, [0, 0], { behaviourTree: { tree: 'main.bt.json', ...settings }, ...more });
const sceneWith = (settings) => ({ ...emptyScene(), entities: [given('A', settings)] });
const versionOf = (text) => JSON.parse(text).version;

test('the component’s presets come first, then its values, then the run’s presets', () => {
  const { get, apply } = stage(main, {
    entities: [
      given('A', { presets: ['Sniper'], values: { reach: 7 } }),
      given('B', { tree: 'plain.bt.json' }),
    ],
    trees: { 'plain.bt.json': { keys: keys({ aim: ['double', 1] }), root: n('Idle') } },
    presets: ['Hard'],
  });
  apply({ type: 'spawn', like: 'A', position: [5, 5] });
  for (const name of ['A', 'A 1']) expect([get('aim', name), get('reach', name)]).toEqual([2, 14]);
  expect(get('aim', 'B')).toBe(1);
});

test('a preset may start an agent below its full health', () => {
  const { get, run, body } = stage(main, {
    entities: [given('A', { presets: ['Sniper'] }, { health: {} })],
  });
  run(0.1);
  expect([get('health'), body().health]).toEqual([60, expect.closeTo(0.6)]);
});

test('a preset that the component’s tree lacks is an error', () => {
  const scene = sceneWith({ presets: ['Hard', 'Snipr'] });
  expect(checkScene('a.scene.json', scene, contextOf(sources))).toMatchObject([
    {
      severity: 'error',
      path: ['entities', 0, 'behaviourTree', 'presets', 1],
      message: '"A" is given the preset "Snipr", which main.bt.json does not have.',
      remedy: 'Did you mean "Sniper"?',
    },
  ]);
});

test('a key set that cannot be read is not blamed on the presets that it may hold', () => {
  const lacking = sourcesOf({ 'main.bt.json': { uses: ['gone.keys.json'], root: n('Idle') } });
  expect(checkScene('', sceneWith({ presets: ['Hard'] }), contextOf(lacking))).toEqual([]);
});

test('a scenario plays with its presets, and is warned of one that no agent knows', () => {
  const expectations = [{ type: 'key', entity: 'A', key: 'aim', value: 0.5, to: 0.1 }];
  const scene = sceneWith({});
  const scenarioWith = (presets) => ({
    ...emptyScenario(),
    scene: 'a.scene.json',
    presets,
    expectations,
  });
  const passes = (presets) =>
    hasPassed(runScenario({ file: '', scenario: scenarioWith(presets), scene, sources }, BUILT_IN));
  expect([passes(['Hard']), passes([])]).toEqual([true, false]);
  const context = { ...contextOf(sources), scene: () => scene };
  expect(checkScenario('', scenarioWith(['Hard', 'Easy']), context)).toMatchObject([
    { severity: 'warning', path: ['presets', 1], remedy: 'Pick one of Sniper, Hard.' },
  ]);
});

test('a saved run and a recorded scenario keep the run’s presets', () => {
  const setup = { scene: sceneWith({}), sources, seed: 1, presets: ['Hard'] };
  const run = { origin: 'a.scene.json', setup, steps: 0, inputs: [] };
  expect(readRun('a.run.json', writeRun(run)).document.setup.presets).toEqual(['Hard']);
  expect(replayOf(run).presets).toEqual(['Hard']);
});

test.each([
  [[], 1],
  [['Hard'], 2],
])('with the presets %j, a scene, a scenario and a run are saved as version %i', (presets, n) => {
  const setup = { scene: emptyScene(), sources: sourcesOf({}), seed: 1, presets };
  const texts = [
    writeScene(sceneWith({ presets })),
    writeScenario({ ...emptyScenario(), presets }),
    writeRun({ origin: 'a.scene.json', setup, steps: 0, inputs: [] }),
  ];
  expect(texts.map(versionOf)).toEqual([n, n, n]);
  expect(texts.map((text) => text.includes('presets'))).toEqual(texts.map(() => n === 2));
});
