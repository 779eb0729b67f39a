import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { repositoryIn } from '../git/testing/repository';
import { espalier, folderWith, treeFile } from './testing/command';

/** Dozes for a time that differs with the seed, and then works. */
const tree = (patience = 1) =>
  treeFile({
    version: 2,
    keys: [{ name: 'patience', type: 'float', value: patience }],
    presets: [
      { name: 'Slow', values: { patience: 2 } },
      { name: 'Quick', values: { patience: 0.6 } },
    ],
    root: {
      type: 'Sequence',
      children: [
        { type: 'Wait', params: { seconds: { key: 'patience' } } },
        { type: 'RandomWait', params: { min: 0, max: 0.8 } },
        { id: 'work', type: 'Idle' },
      ],
    },
  });
const works = { entity: 'Agent 1', node: 'work' };
const NAME = '=SUM(1), "soon"';
const scenario = (more = {}) => ({
  format: 'espalier-scenario',
  version: 2,
  scene: 'main.bt.json',
  expectations: [{ type: 'running', ...works, to: 1.4 }],
  measures: [{ name: NAME, type: 'timeUntil', ...works, to: 3 }],
  ...more,
});
const project = (more = {}) =>
  folderWith({
    'espalier.json': { format: 'espalier-project', version: 1 },
    'main.bt.json': tree(),
    'a.scenario.json': scenario(more),
  });

test.concurrent('seeds are counted, and a failing one fails alone too', async () => {
  const { code, out, err } = await espalier(project(), 'test --seeds 20 --json');
  const [{ sides, expectations, measures }] = JSON.parse(out);
  const { held, failedSeeds } = expectations[0].sides[0];
  expect([code, sides[0].seeds.length, held + failedSeeds.length]).toEqual([1, 20, 20]);
  expect(held).toBeGreaterThan(0);
  expect(err).toContain(`Agent 1 runs "Idle" within 0 to 1.4 s: held on ${held} of 20 seeds`);
  expect(err).not.toMatch(/of 20 runs/);
  const late = measures[0].sides[0].values.flatMap((time, at) => (time > 1.401 ? at + 1 : []));
  expect(failedSeeds).toEqual(late);
  expect((await espalier(project({ seed: failedSeeds.at(-1) }), 'test')).code).toBe(1);
});

test.concurrent('two presets are compared, and CSV keeps a name as text', async () => {
  const folder = project({ expectations: [], presets: ['Slow'] });
  const { code, out } = await espalier(folder, 'test --compare Slow,Quick --seeds 8 --csv a.csv');
  expect([code, out]).toEqual([0, expect.stringMatching(/soon": −1.4.* s, sooner\n +Slow .*O/)]);
  expect(csvParse(readFileSync(join(folder, 'a.csv'), 'utf8')).slice()).toMatchObject([
    { name: `'${NAME}`, side: 'Slow', seeds: '8', verdict: '' },
    { side: 'Quick', difference: expect.stringMatching(/^-1\.[34]/), verdict: 'lower' },
  ]);
});

test.concurrent(
  'the edited files are compared with HEAD, by a measure that HEAD lacks',
  async () => {
    const folder = project({ expectations: [], measures: [] });
    repositoryIn(folder).commit();
    writeFileSync(join(folder, 'a.scenario.json'), JSON.stringify(scenario({ expectations: [] })));
    writeFileSync(join(folder, 'main.bt.json'), JSON.stringify(tree(1.5)));
    const { out } = await espalier(folder, 'test --compare-head --seeds 6');
    expect(out).toMatch(/\+0.5.* s, later\n +HEAD .*\n +Edited /);
  },
);

test.concurrent.each([
  ['--compare Slow,Quik', 'Did you mean "Quick"?'],
  ['--compare Slow', 'takes two presets'],
  ['--compare-head', 'not in a git repository'],
  ['--json --csv', 'cannot both print'],
])('%s is a wrong call', async (flags, message) => {
  const { code, err } = await espalier(project(), `test ${flags}`);
  expect([code, err]).toEqual([2, expect.stringContaining(message)]);
});
