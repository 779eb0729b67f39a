import { expect, test } from 'vitest';
import { n } from '../../testing/trees';
import { debug, MAIN, runOf, sampleRun } from '../testing/debug';

const int = (name, value) => ({ name, type: 'int', value });
const SET = 'all.keys.json';

test('each key tells what gave it its starting value, in the order in which the arena does', () => {
  const main = {
    version: 2,
    uses: [SET],
    values: { overridden: 2 },
    keys: [int('own', 1), int('preset', 1), int('given', 1), int('unset'), int('health', 1)],
    presets: [
      { name: 'Sniper', values: { preset: 5, given: 6 } },
      { name: 'Hard', values: { given: { times: 2 }, unset: { times: 2 } } },
    ],
    root: n('call:Subtree', { tree: 'sub.bt.json' }),
  };
  const trees = {
    [SET]: { keys: [int('shared', 1), int('overridden', 1)] },
    'sub.bt.json': { keys: [int('own', 8), int('called', 9)], root: n('a:Idle') },
  };
  const run = runOf(main, { trees });
  const behaviourTree = { tree: MAIN, squad: 'Red', presets: ['Sniper'], values: { given: 7 } };
  const entities = [{ name: 'Ann', position: [0, 0], behaviourTree, health: { max: 40 } }];
  const setup = { ...run.setup, scene: { ...run.setup.scene, entities }, presets: ['Hard'] };
  const { starts } = debug({ ...run, setup }).send();

  expect(starts).toMatchObject({ squad: 'Red', presets: ['Sniper', 'Hard'] });
  expect(Object.fromEntries(starts.keys.map((key) => [key.name, key.sources]))).toEqual({
    shared: [{ from: 'set', file: SET, value: 1 }],
    overridden: [{ from: 'tree', file: MAIN, value: 2 }],
    own: [{ from: 'tree', file: MAIN, value: 1 }],
    called: [{ from: 'tree', file: 'sub.bt.json', value: 9 }],
    unset: [{ from: 'tree', file: MAIN }],
    health: [{ from: 'scene', value: 40, isHealth: true }],
    preset: [{ from: 'preset', file: MAIN, preset: 'Sniper', value: 5 }],
    given: [
      { from: 'scene', value: 7 },
      { from: 'preset', file: MAIN, preset: 'Hard', times: 2 },
    ],
  });
});

test('the sources come to the value that each of the depot’s agents really starts with', () => {
  const run = sampleRun('scenes/depot.scene.json');
  const { send, seen } = debug({ ...run, setup: { ...run.setup, presets: ['Hard'] } });
  let compared = 0;
  for (const { id } of send().roster) {
    send({ type: 'watch', agent: id });
    expect(seen.starts.entity).toBe(id);
    for (const { name, sources } of seen.starts.keys) {
      const { value } = seen.agent.keys.find((key) => key.name === name);
      const told = sources.slice(1).reduce((sum, { times }) => sum * times, sources[0].value);
      expect(value, name).toEqual(typeof told === 'number' ? expect.closeTo(told, 4) : told);
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(90);
});
