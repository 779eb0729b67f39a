import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { press } from './debugger/play';
import { firstGuard, TREE } from './first-guard';
import { ROOT } from './harness/launch';
import { expect, test, useApp } from './harness/test';
import { select, violations } from './panels/project';

test.describe.configure({ mode: 'serial' });

const app = useApp();

let manual: Page;
const heading = (name) => manual.getByRole('heading', { name, exact: true });
const withoutIds = (text) => text.replace(/"id": .*/g, '');
const link = (name, within) => within.getByRole('link', { name, exact: true });

test('the tutorial opens from the welcome page, and following it makes the example’s guard', async () => {
  await press(app().page, 'Build your first guard');
  manual = await app().manualWindow();
  await expect(heading('Your first guard')).toBeVisible();

  const pictures = [];
  const steps = firstGuard(app(), async (name) => void pictures.push(`first-guard-${name}.png`));
  for (const [title, step] of Object.entries(steps)) await test.step(title, step);
  const example = readFileSync(join(ROOT, 'examples/corridor/trees/guard.bt.json'), 'utf8');
  expect(withoutIds(app().read(TREE))).toBe(withoutIds(example));

  const headings = manual.getByRole('heading', { level: 2 });
  await expect(headings).toHaveText([...Object.keys(steps), 'Where next']);
  const loaded = await manual
    .getByRole('article')
    .getByRole('img')
    .evaluateAll((all) => all.map((it) => it.naturalWidth > 0 && it.src.split('/').at(-1)));
  expect(loaded).toEqual(pictures);

  await manual.getByRole('img', { name: /why Patrol was aborted/ }).click();
  await expect(manual.getByRole('dialog', { name: /why Patrol was aborted/ })).toBeVisible();
  await manual.keyboard.press('Escape');
  await expect(manual.getByRole('dialog')).toBeHidden();
});

test('links lead to pages and headings, and going back returns to the place', async () => {
  const contents = manual.getByRole('navigation', { name: 'Contents' });
  await link('Where next', contents.getByRole('group', { name: 'Start here' })).click();
  await link('Unreal', manual.getByRole('article')).click();
  await expect(heading('Coming from Unreal')).toBeInViewport();
  await expect(link('Coming from Unreal', contents)).toHaveAttribute('aria-current', 'location');
  await manual.keyboard.press(process.platform === 'darwin' ? 'Meta+[' : 'Alt+ArrowLeft');
  await expect(heading('Where next')).toBeInViewport();
  await press(manual, 'Go forward');
  await expect(heading('Coming from Unreal')).toBeInViewport();
});

test('a search leads to its words, in both themes and in a narrow window', async () => {
  await manual.keyboard.press('ControlOrMeta+F');
  await manual.keyboard.type('xyzzy');
  await expect(manual.getByRole('status').getByText('Nothing found')).toBeVisible();
  await manual.getByRole('searchbox').fill('lua.attach');
  await manual.keyboard.press('Enter');
  await expect(manual.getByRole('cell', { name: /^lua\.attach/ })).toBeInViewport();
  expect(await violations({ page: manual })).toEqual([]);

  await manual.keyboard.press('Escape');
  await app().setTheme('light');
  await app().resize([460, 700], manual);
  const contents = manual.getByRole('navigation', { name: 'Contents' });
  await expect(contents).toBeHidden();
  await press(manual, 'Contents');
  await link('Your first guard', contents).click();
  await expect(heading('Your first guard')).toBeInViewport();
  await expect(contents).toBeHidden();
  expect(await violations({ page: manual })).toEqual([]);
});

test('Properties leads to a node’s entry, whether or not the manual is open', async () => {
  const { page } = app();
  await select(app(), 'Patrol');
  await press(page, 'Patrol in the manual');
  await expect(heading('Patrol')).toBeInViewport();

  await (await app().electron.browserWindow(manual)).evaluate((it) => it.close());
  await expect.poll(() => manual.isClosed()).toBe(true);
  await select(app(), 'Brain');
  await press(page, 'Selector in the manual');
  manual = await app().manualWindow();
  await expect(heading('Selector')).toBeInViewport();
});

test('the manual’s window can ask nothing of a project', async () => {
  for (const name of ['files.sync', 'debugger.open']) {
    const reply = await manual.evaluate((it) => window.espalier.request(it, []), name);
    expect(reply.error).toContain('this window may not ask');
  }
});

test('Ctrl+W closes it and F1 opens it, and it does not outlast the last editor', async () => {
  const { page, electron } = app();
  // The window is gone before the keys come up.
  await manual.keyboard.press('ControlOrMeta+W').catch(() => {});
  await expect.poll(() => manual.isClosed()).toBe(true);
  await page.keyboard.press('F1');
  manual = await app().manualWindow();
  await (await electron.browserWindow(page)).evaluate((it) => it.close());
  await expect.poll(() => manual.isClosed()).toBe(true);
});
