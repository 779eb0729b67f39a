import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unpack } from '../runtime/pack/file';
import { expect, test, useApp } from './harness/test';

const tree = (seconds) => ({
  format: 'espalier-tree',
  version: 1,
  root: { id: 'w', type: 'Wait', name: 'Rest', params: { seconds } },
});

const app = useApp({
  files: { 'espalier.json': { format: 'espalier-project', version: 1 }, 'a.bt.json': tree(2) },
});
const file = () => join(app().folder, 'build/ai.pack');
const bakedSeconds = () =>
  existsSync(file()) && unpack(readFileSync(file())).trees[0].root.args.seconds;
const button = (name) => app().page.getByRole('button', { name, exact: true });
const dialog = (name) => app().page.getByRole('dialog', { name });

async function typeSeconds(seconds) {
  const { page } = app();
  await app().open('a.bt.json');
  await page.getByRole('treeitem', { name: 'Rest', exact: true }).click();
  await page.getByLabel('Time', { exact: true }).fill(String(seconds));
  await page.keyboard.press('Enter');
}

test.describe.configure({ mode: 'serial' });

test('the File menu names the pack, and every save bakes it', async () => {
  const { page } = app();
  await app().command('Bake a pack on every save…');
  const field = dialog('Bake a pack').getByRole('textbox');
  await field.fill('../ai.pack');
  await expect(page.getByText('It must be inside the project')).toBeVisible();
  await field.fill('build/ai.pack');
  await field.press('Enter');
  await expect.poll(bakedSeconds).toBe(2);

  await typeSeconds(3);
  await button('Baked').click();
  await expect(dialog('is up to date')).toContainText('lacks the unsaved edits in 1 file');
  await button('Close').click();
  expect(bakedSeconds()).toBe(2);
  await app().save('a.bt.json');
  await expect.poll(bakedSeconds).toBe(3);
});

test('errors keep the last good pack, until they are mended', async () => {
  app().write({ 'a.bt.json': tree(-1) });
  await button('Last good pack').click();
  await expect(dialog('is the last good pack')).toContainText('a.bt.json: ');
  await button('Close').click();
  expect(bakedSeconds()).toBe(3);
  app().write({ 'a.bt.json': tree(4) });
  await expect(button('Baked')).toBeVisible();
  expect(bakedSeconds()).toBe(4);
});

test('opening a project writes nothing, and never replaces a file that is no pack', async () => {
  await app().kill();
  app().write({ 'a.bt.json': tree(5) });
  await app().start();
  await button('Old pack').click();
  expect(bakedSeconds()).toBe(4);
  app().write({ 'build/ai.pack': 'Notes' });
  await button('Bake now').click();
  await button('Not baked').click();
  await expect(dialog('could not be baked')).toContainText('is no pack');
  expect(app().read('build/ai.pack')).toBe('Notes');
  rmSync(file());
  await button('Bake now').click();
  await expect.poll(bakedSeconds).toBe(5);
});

test('what is saved on closing is baked before the project closes', async () => {
  await typeSeconds(6);
  await app().command('Close project');
  await button('Save').click();
  await expect(app().page.getByRole('button', { name: 'Open the sample' })).toBeVisible();
  expect(bakedSeconds()).toBe(6);
});
