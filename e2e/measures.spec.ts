import { join } from 'node:path';
import { repositoryIn } from '../main/git/testing/repository';
import { expect, test, useApp } from './harness/test';
import { choose, combobox, enter, node, tree, violations } from './panels/project';

/** Dozes for a time that differs with the seed, and then works. */
const main = (patience: number) =>
  tree({
    version: 2,
    keys: [{ name: 'patience', type: 'float', value: patience }],
    presets: [
      { name: 'Slow', values: { patience: 2 } },
      { name: 'Quick', values: { patience: 0.6 } },
    ],
    root: node('Day', 'Sequence', undefined, {
      children: [
        node('Sleep', 'Wait', { seconds: { key: 'patience' } }),
        node('Doze', 'RandomWait', { min: 0, max: 0.8 }),
        node('Work', 'Idle'),
      ],
    }),
  });
const app = useApp({
  files: {
    'main.bt.json': main(1),
    'bare.scenario.json': { format: 'espalier-scenario', version: 1, scene: 'main.bt.json' },
    'day.scenario.json': {
      format: 'espalier-scenario',
      version: 1,
      scene: 'main.bt.json',
      expectations: [{ type: 'running', entity: 'Agent 1', node: 'Work', to: 1.4 }],
    },
  },
  open: 'day.scenario.json',
});

test.describe.configure({ mode: 'serial' });

const button = (name: string) => app().page.getByRole('button', { name, exact: true });

test('a measure is added and taken over many seeds, and a failing seed opens in the debugger', async () => {
  const { page } = app();
  await button('Add measure').click();
  const measure = page.getByRole('listitem', { name: 'Measure 1' });
  await enter(measure.getByRole('textbox', { name: 'Name' }), 'Starts work');
  await choose(combobox(measure, 'Agent'), 'Player');
  await expect(combobox(measure, 'Key')).toHaveValue('health');
  await choose(combobox(measure, 'Agent'), 'Agent 1');
  await choose(combobox(measure, 'A node or a key'), 'runs');
  await measure.getByRole('combobox', { name: 'Node', exact: true }).click();
  await page.getByRole('option', { name: /^Work/ }).click();
  await enter(measure.getByLabel('To', { exact: true }), '3');
  await enter(page.getByLabel('Seeds to play'), '12');
  await button('Run').click();
  const expectation = page.getByRole('listitem', { name: 'Expectation 1' });
  await expect(expectation).toContainText(/held on [1-9]\d? of 12 seeds/);
  await expect(measure).toContainText(/mostly 1\.\d+ s to 1\.\d+ s/);
  expect(await violations(app())).toEqual([]);

  await expectation.getByRole('button', { name: /^Debug seed/ }).click();
  const debug = await app().debuggerWindow();
  await expect(debug.getByRole('note', { name: 'Failed scenario' })).toContainText(
    'was running "Doze"',
  );
  await debug.close();
  await button('Stop').click();
});

test('two presets are compared and exported, and then the edits with HEAD', async () => {
  const { page } = app();
  await app().open('bare.scenario.json');
  await page.getByRole('tab', { name: 'Compare' }).click();
  await expect(page.getByText('Nothing to compare yet')).toBeVisible();
  await expect(button('Compare')).toBeDisabled();
  await page.keyboard.press('ControlOrMeta+W');
  await expect(page.getByRole('tab', { name: 'bare.scenario.json' })).toBeHidden();
  await app().open('day.scenario.json');
  await page.getByRole('tab', { name: 'Compare' }).click();
  await enter(page.getByLabel('Seeds to compare on'), '10000');
  await button('Compare').click();
  await button('Cancel').click();
  await enter(page.getByLabel('Seeds to compare on'), '8');
  await button('Compare').click();
  const row = page.getByRole('row', { name: /^Starts work/ });
  await expect(row).toContainText(/Slow.*Quick.*−1\.4.*sooner/);
  expect(await violations(app())).toEqual([]);

  await app().answerDialogs(join(app().folder, 'day.csv'));
  await button('Export').click();
  await page.getByRole('menuitem', { name: 'As CSV…' }).click();
  await expect(page.getByText('Saved day.csv.')).toBeVisible();
  expect(app().read('day.csv')).toContain('timeUntil,Starts work,Quick,8,');

  await page.getByRole('combobox', { name: 'What to compare' }).selectOption('head');
  await button('Compare').click();
  await expect(page.getByText('This project is not in a git repository.')).toBeVisible();
  repositoryIn(app().folder).commit();
  app().write({ 'main.bt.json': main(1.5) });
  // The app notices the new file some time after it is written.
  await expect(async () => {
    await button('Compare').click();
    await expect(row).toContainText(/HEAD.*Edited.*\+0\.5.*later/, { timeout: 3000 });
  }).toPass();
});
