import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, useApp } from './harness/test';

const tree = (root) => ({ format: 'espalier-tree', version: 1, root });

const app = useApp({
  files: {
    'espalier.json': { format: 'espalier-project', version: 1, bake: 'ai.pack' },
    'rest.bt.json': tree({ id: 'w', type: 'Wait', name: 'Rest' }),
    'guard.bt.json': tree({ id: 's', type: 'Subtree', params: { tree: 'rest.bt.json' } }),
    'a.lua': '-- a',
    'b.lua': '-- b',
  },
  open: 'a.lua',
});

/** Stands in for Perforce, whose server is down until a file says that it is up. */
const SCRIPT = `const fs = require('fs');
if (!fs.existsSync(__dirname + '/up')) throw 'Connect to server failed.';
for (const file of process.argv.slice(2)) fs.chmodSync(file, 0o644);`;

const role = (kind, name) => app().page.getByRole(kind, { name, exact: true });
const at = (path) => join(app().folder, path);
const lock = (...paths) => paths.forEach((path) => chmodSync(at(path), 0o444));
const isWritable = (path) => (statSync(at(path)).mode & 0o200) !== 0;

async function edit(path) {
  await app().open(path);
  await role('tabpanel', path).getByRole('textbox').click();
  await app().page.keyboard.press('End');
  await app().page.keyboard.type('!');
}

test.describe.configure({ mode: 'serial' });

test('the tab and the explorer follow a file that becomes read-only, before any edit', async () => {
  lock('a.lua', 'b.lua');
  await expect(role('tab', 'a.lua')).toHaveAccessibleDescription('Read-only');
  await expect(role('treeitem', 'b.lua')).toHaveAccessibleDescription(/Read-only/);
  await expect(app().page.getByRole('note')).toContainText('Check it out before you save');
});

test('saving checks out with the user’s command, and a failure shows its output and keeps the edits', async () => {
  const { page, electron, home } = app();
  writeFileSync(join(home, 'check-out.cjs'), SCRIPT);
  await electron.evaluate(({ dialog }) => {
    dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false });
  });
  await role('button', 'Check out on save…').click();
  await role('textbox', 'Command').fill('./check-out');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('Give the whole path');
  await role('textbox', 'Command').fill(`"${process.execPath}" "${join(home, 'check-out.cjs')}"`);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('note')).toContainText('Saving checks it out');

  await edit('a.lua');
  await edit('b.lua');
  await app().command('Save all');
  await expect(page.getByRole('alert')).toContainText(/Could not save 2 files.*server failed/s);
  await expect(role('tab', 'a.lua, unsaved')).toBeVisible();

  writeFileSync(join(home, 'up'), '');
  await app().command('Save all');
  await expect(role('tab', 'b.lua')).not.toHaveAccessibleDescription('Read-only');
  expect([app().read('a.lua'), app().read('b.lua')]).toEqual(['-- a!', '-- b!']);
  await expect(page.getByRole('alert')).toBeHidden();
});

test('a pull leaves a read-only pack alone, and a rename checks it out with all that it changes', async () => {
  const { page } = app();
  await expect(role('button', 'Baked')).toHaveAttribute('aria-busy', 'false');
  lock('ai.pack', 'guard.bt.json');
  app().write({ 'rest.bt.json': tree({ id: 'w', type: 'Idle' }) });
  lock('rest.bt.json');
  await expect(role('button', 'Old pack')).toBeVisible();
  expect(isWritable('ai.pack')).toBe(false);

  await role('treeitem', 'rest.bt.json').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename…' }).click();
  await role('textbox', 'Name').fill('nap');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('2 read-only files will be checked out');
  await role('button', 'Rename').click();
  await expect(role('button', 'Baked')).toBeVisible();
  expect(app().read('guard.bt.json')).toContain('nap.bt.json');
  expect(readFileSync(at('ai.pack')).includes('nap')).toBe(true);
  expect(existsSync(at('rest.bt.json'))).toBe(false);
});
