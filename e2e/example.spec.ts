import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, linkDialog, listen } from './debugger/link';
import { card, openDebugger, press } from './debugger/play';
import { pixelIn, shown, started, startExample } from './harness/example';
import { ROOT } from './harness/launch';
import { expect, test, useApp } from './harness/test';
import { enter } from './panels/project';

const SOLDIER = 'trees/depot/soldier.bt.json';
const KEYS = 'keys/soldier.keys.json';
const SCENE = 'scenes/depot.scene.json';
/** The player must outlast the slowest machine. */
const HEALTH = 1_000_000;
const scene = readFileSync(join(ROOT, 'assets/sample', SCENE), 'utf8');

const app = useApp({
  sample: true,
  files: { [SCENE]: scene.replace('"max": 250', `"max": ${HEALTH}`) },
  open: SOLDIER,
});

let game: Awaited<ReturnType<typeof startExample>>;

test.beforeAll(async () => {
  const port = await freePort();
  await listen(app(), port);
  game = await startExample(app(), port);
});
test.afterAll(() => game?.close());

test('a game in a browser is explained, held, tuned, saved and carried on after a reload', async () => {
  const [editor, { page }] = [app().page, game];
  const health = async () => Number(await shown(page, 'Health').textContent());
  const window = await openDebugger(app());
  async function watch(name: string): Promise<void> {
    await window.getByRole('listbox', { name: 'Agents' }).getByText(name).click();
    await expect(window.getByRole('group', { name: 'Watched agent' })).toContainText(name);
  }
  await watch('Rifleman A');
  await card(editor, 'Fight').getByText('Fight', { exact: true }).click({ button: 'right' });
  await editor.getByRole('menuitemcheckbox', { name: 'Break on enter' }).click();
  await window.getByRole('tab', { name: /^Breakpoints/ }).click();
  await expect(window.getByRole('listitem', { name: 'Fight on enter' })).toBeVisible();
  // Commands keep their order, so a game that has paused has the breakpoint too.
  await press(window, 'Pause');
  await expect(page.getByRole('alert')).toHaveText('Held by the debugger');
  await expect(shown(page, 'Alarm')).toHaveText('Calm');
  expect(await health()).toBe(HEALTH);
  await press(window, 'Continue');
  await expect(page.getByRole('alert')).toBeEmpty();

  await test.step('the player walks into the yard, and the breakpoint says why', async () => {
    await page.mouse.click(...(await pixelIn(page, [4, 0])), { button: 'right' });
    await expect(window.getByText('At a breakpoint')).toBeVisible({ timeout: 90_000 });
    await expect(page.getByRole('alert')).toHaveText('Held by the debugger');
    await expect(shown(page, 'Alarm')).toHaveText('Combat');
    // A rifleman may be between two errands just then, with nothing to abort. The sniper has heard nothing.
    await watch('Sniper');
    await expect(window.getByRole('group', { name: 'Why' })).toContainText(/alarm, Calm → Combat/);
  });

  await test.step('a number that is tuned in the app changes the fight', async () => {
    await app().command('Remove all breakpoints');
    await editor.getByRole('tab', { name: /^Tuning/ }).click();
    const table = editor.getByRole('table', { name: 'Tuning of soldier' });
    await enter(table.getByRole('textbox', { name: 'damage', exact: true }), '37');
    await expect(window.getByRole('note', { name: 'Last edit' })).toContainText('carried on');
    await press(window, 'Continue');
    await expect(page.getByRole('log')).toContainText('hit you for 37.', { timeout: 90_000 });
  });

  await test.step('the saved fight goes on in a new page', async () => {
    await expect.poll(health).toBeLessThan(HEALTH);
    const before = await health();
    await press(page, 'Save');
    await page.reload();
    await started(page);
    const loaded = await health();
    expect(loaded).toBeLessThanOrEqual(before);
    await expect(shown(page, 'Alarm')).toHaveText('Combat');
    await expect.poll(health, { timeout: 90_000 }).toBeLessThan(loaded);
  });
});

test("a tree's error shows over the running game, and its mend arrives with no reload", async () => {
  const { page } = game;
  // Otherwise the app would send the game these edits too. The browser logs each dial that then fails.
  app().expectedErrors = /WebSocket connection/;
  await press(app().page, 'Link');
  await linkDialog(app()).getByRole('checkbox', { name: 'Listen for games' }).uncheck();

  const overlay = page.locator('vite-error-overlay');
  const origin = await page.evaluate(() => performance.timeOrigin);
  const text = app().read(SOLDIER);
  app().write({ [SOLDIER]: text.replace('"speed": 1.4', '"speed": -1') });
  await expect(overlay).toContainText(/soldier\.bt\.json:\d+:\d+: error in node "patrol"/);
  app().write({
    [SOLDIER]: text,
    [KEYS]: app().read(KEYS).replace('"magazine": 3', '"magazine": 9'),
  });
  await expect(page.getByRole('listitem').filter({ hasText: 'Sniper' })).toContainText('/ 9');
  await expect(overlay).toHaveCount(0);
  expect(await page.evaluate(() => performance.timeOrigin)).toBe(origin);
});
