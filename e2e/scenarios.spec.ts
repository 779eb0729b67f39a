import { expect, test, useApp } from './harness/test';

const app = useApp({ sample: true, open: 'trees/guard.bt.json' });

test.describe.configure({ mode: 'serial' });

const results = () => app().page.getByRole('status', { name: 'Test results' });

test('the sample’s scenarios pass, and coverage shows what they miss', async () => {
  const { page } = app();
  await app().command('Run all scenarios');
  await expect(results()).toHaveText('21 passed', { timeout: 60_000 });
  await page
    .getByRole('region', { name: 'Coverage' })
    .getByRole('button', { name: /boss/ })
    .click();
  await expect(
    page.getByRole('treeitem', { selected: true }).getByRole('img', { name: /never/i }),
  ).toBeVisible();
});

test('an edited scenario fails, and opens in the debugger at that moment', async () => {
  const { page } = app();
  await app().open('scenarios/guard-gives-up.scenario.json');
  const second = page.getByRole('listitem', { name: 'Expectation 2' });
  await second.getByRole('combobox', { name: 'Claim' }).selectOption('never runs');
  await expect(page.getByRole('listitem', { name: 'guard-gives-up' })).toContainText(
    'Changed since it ran',
  );
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(results()).toHaveText('20 passed, 1 failed');

  const time = /At ([\d.]+) s, Agent 1 ran it/.exec(await second.innerText())![1];
  await second.getByRole('button', { name: 'Open in the debugger' }).click();
  const debug = await app().debuggerWindow();
  await expect(debug.getByRole('list', { name: 'Aborts' })).toContainText('Chase took over');
  await expect(debug.getByRole('note', { name: 'Failed scenario' })).toContainText(
    `At ${time} s, Agent 1 ran it`,
  );
  await expect(debug.getByRole('note', { name: 'Selected node' })).toContainText(
    'Chase has been running since',
  );
  await expect(page.getByRole('region', { name: 'Arena' }).getByRole('timer')).toContainText(
    `${time}`,
  );
  await debug.close();
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await app().save('scenarios/guard-gives-up.scenario.json');
});

test('a run is recorded with its inputs by pointing at nodes, and then passes', async () => {
  const { page } = app();
  const arena = page.getByRole('region', { name: 'Arena' });
  await app().open('trees/guard.bt.json');
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  await expect(arena.getByRole('timer')).toContainText('0.02 s');
  await arena.getByRole('application').focus();
  await page.keyboard.press('ArrowUp');
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  await expect(arena.getByRole('timer')).toContainText('0.03 s');

  const expectOf = async (node: string, command: string) => {
    await page.getByRole('treeitem', { name: node, exact: true }).click({ button: 'right' });
    await page.getByRole('menuitem', { name: command }).click();
  };
  await expectOf('Patrol', 'Expect it to run about now');
  await page.getByRole('dialog').getByRole('textbox').fill('mine');
  await page.keyboard.press('Enter');
  await expect(page.getByText('mine now expects: Agent 1 runs "Patrol"')).toBeVisible();
  await expectOf('Chase', 'Expect it never to run until now');
  await expect(page.getByText('mine now expects: Agent 1 never runs "Chase"')).toBeVisible();
  await page.getByRole('button', { name: 'Stop', exact: true }).click();

  await app().open('scenarios/mine.scenario.json');
  expect(JSON.parse(await app().save('scenarios/mine.scenario.json'))).toMatchObject({
    scene: 'trees/guard.bt.json',
    inputs: [
      { type: 'steer', at: 0.02, entity: 'Player', direction: [0, -1] },
      { type: 'steer', at: 0.02, entity: 'Player', direction: [0, 0] },
    ],
    expectations: [
      { type: 'running', entity: 'Agent 1', node: 'patrol', to: 1.03 },
      { type: 'neverRuns', entity: 'Agent 1', node: 'chase', to: 0.03 },
    ],
  });
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(results()).toHaveText('21 passed, 1 failed');
});

test('a stuck script fails its own scenario, and the next one still runs', async () => {
  const { page } = app();
  const header = (kind: string) => ({ format: `espalier-${kind}`, version: 1 });
  app().write({
    'stuck.lua': 'function OnStateUpdate() string.find(("a"):rep(300), ("a*"):rep(40) .. "b") end',
    'stuck.bt.json': {
      ...header('tree'),
      root: { id: 't', type: 'LuaTask', params: { script: 'stuck.lua' } },
    },
    'a-stuck.scenario.json': {
      ...header('scenario'),
      scene: 'stuck.bt.json',
      expectations: [{ type: 'running', entity: 'Agent 1', node: 't', to: 1 }],
    },
  });
  // The explorer draws only the rows that are in view.
  await page.getByPlaceholder('Filter files').fill('stuck');
  await expect(page.getByRole('treeitem', { name: /^stuck/ })).toHaveCount(2);
  await page.getByRole('button', { name: 'Run a-stuck' }).click();
  await page.getByRole('button', { name: 'Run mine' }).click();
  await expect(results()).toHaveText('21 passed, 2 failed', { timeout: 60_000 });
  await expect(page.getByRole('listitem', { name: 'a-stuck' })).toContainText(
    'stuck.lua was stuck',
  );
});
