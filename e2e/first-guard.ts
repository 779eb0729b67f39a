import { expect, type Locator, type Page } from '@playwright/test';
import { arena, card, expectStatus, openDebugger, positionOf, press } from './debugger/play';
import type { App } from './harness/launch';
import { button, combobox, choose, properties, select } from './panels/project';

export const TREE = 'trees/main.bt.json';

/** Called where the tutorial has a picture: of a window, or of the part that holds these. */
export type Shoot = (name: string, page: Page, ...parts: Locator[]) => Promise<void>;

/** Opens the create menu with this key, and takes the best match for the words. */
export async function addNode(page: Page, key: string, words: string, typed?: () => Promise<void>) {
  await page.keyboard.press(key);
  const menu = page.getByRole('dialog');
  await expect(menu.getByRole('combobox')).toBeFocused();
  await page.keyboard.type(words);
  await typed?.();
  await page.keyboard.press('Enter');
  await expect(menu).toBeHidden();
}

export async function renameNode(page: Page, name: string) {
  await page.keyboard.press('F2');
  await expect(page.locator('textarea:focus')).toBeVisible();
  await page.keyboard.type(name);
  await page.keyboard.press('Enter');
  await expect(card(page, name)).toBeVisible();
}

/** What docs/first-guard.md tells the reader to do and to see, under the same headings. */
export function firstGuard(app: App, shoot: Shoot): Record<string, () => Promise<void>> {
  const { page } = app;
  const { keyboard } = page;
  const panel = properties(app);
  const canvas = page.getByRole('tree', { name: 'Tree canvas' });
  let debug: Page;

  const expectNoProblems = () =>
    expect(page.getByRole('tab', { name: /^Problems/ })).toHaveText('Problems');

  async function playToTheSighting(how: 'Play' | 'Restart') {
    await press(debug, how);
    await expect(debug.getByText('At a breakpoint')).toBeVisible();
    await expect(debug.getByRole('status', { name: 'This event' })).toContainText(
      'Sight wrote target, unset → Player',
    );
  }

  return {
    async 'Start a project'() {
      await app.answerDialogs(app.folder);
      await press(page, 'New project');
      await expect(card(page, 'Root')).toBeVisible();
    },

    async 'Make it patrol'() {
      await addNode(page, 'Space', 'selector', () =>
        shoot('create', page, card(page, 'Root'), page.getByRole('dialog')),
      );
      await renameNode(page, 'Brain');
      await addNode(page, 'Space', 'patrol');
      await press(page, 'Play');
      await expectStatus(page, 'Patrol', 'Running');
      await expect.poll(async () => (await positionOf(app, 'Agent 1'))[0]).toBeGreaterThan(-6);
      await shoot('patrol', page);
      await press(page, 'Stop');
      await expect(arena(app)).toBeHidden();
    },

    async 'Give it eyes'() {
      await select(app, 'Brain');
      await addNode(page, 'S', 'sight');
      await expect(panel).toContainText('This is needed');
      await combobox(panel, 'Target').click();
      await keyboard.type('target');
      await page.getByRole('option', { name: 'New key “target”…' }).click();
      await button(page.getByRole('dialog', { name: 'New key' }), 'Create').click();
      await expect(page.getByRole('group', { name: 'key target' })).toBeVisible();
      await expectNoProblems();
      await shoot('sight', page);
    },

    async 'Make it chase'() {
      await select(app, 'Brain');
      await addNode(page, 'Space', 'move to');
      await renameNode(page, 'Chase');
      await keyboard.press('ControlOrMeta+ArrowLeft');
      await choose(combobox(panel, 'Target'), 'target');
      await panel.getByRole('checkbox', { name: 'Follow' }).check();
      await select(app, 'Chase');
      await addNode(page, 'D', 'blackboard');
      await expect(panel).toContainText('This is needed');
      await choose(combobox(panel, 'Key'), 'target');
      await expect(canvas.getByText('target is set')).toBeVisible();
      await expectNoProblems();
      await shoot('chase', page, card(page, 'Root'), card(page, 'Chase'), card(page, 'Patrol'));
    },

    async 'Ask why not'() {
      await press(page, 'Play');
      debug = await openDebugger(app);
      await press(debug, 'Pause');
      await press(debug, 'Break when target changes');
      await playToTheSighting('Restart');
      await card(debug, 'Chase').getByText('Chase', { exact: true }).click();
      await expect(debug.getByRole('note', { name: 'Selected node' })).toContainText(
        'does not abort lower priorities',
      );
      await expectStatus(debug, 'Patrol', 'Running');
      await shoot('why-not', debug);
    },

    async 'Let the chase interrupt'() {
      await press(page, 'Stop');
      await expect(arena(app)).toBeHidden();
      await canvas.getByText('target is set').click();
      await choose(combobox(panel, 'Aborts'), 'Both');
      await expect(canvas.getByText('target is set, aborts both')).toBeVisible();
      await shoot('aborts', page);
      await playToTheSighting('Play');
      await press(debug, 'Step forward');
      await expect(debug.getByText('At a breakpoint')).toBeHidden();
      await press(debug, 'Step forward');
      await expect(debug.getByRole('list', { name: 'Aborts' })).toContainText(
        'Patrol was aborted because “target is set” became true: Sight wrote target, unset → Player',
      );
      await expectStatus(debug, 'Chase', 'Running');
      await shoot('why', debug);
      await press(debug, 'Break when target changes');
      await press(debug, 'Continue');
      await expectStatus(debug, 'Patrol', 'Running');
      await app.save(TREE);
    },
  };
}
