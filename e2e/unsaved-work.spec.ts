import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, useApp } from './harness/test';

const BROKEN = '{\n  "format": "espalier-tree",\n  "version": 1,\n  "root": oops\n}\n';
const BY_HAND = '\uFEFF{ // mine\r\n"version": 1, "format": "espalier-tree", }';
const SCRIPTS = ['clean', 'edited', 'deleted', 'locked', 'closing', 'crash', 'page', 'leaving'];

const app = useApp({
  files: {
    ...Object.fromEntries(SCRIPTS.map((name) => [`${name}.lua`, '-- saved'])),
    'moved.lua': '-- moved',
    'broken.bt.json': BROKEN,
    'windows.bt.json': BROKEN.replaceAll('\n', '\r\n'),
    'by-hand.bt.json': BY_HAND,
    'typed.bt.json': { format: 'espalier-tree', version: 1, comment: 'Old' },
    'newer.bt.json': { format: 'espalier-tree', version: 99 },
  },
});

const editor = (name) => app().page.getByRole('tabpanel', { name, exact: true });
const code = (name) => editor(name).getByRole('textbox');
const tab = (name) => app().page.getByRole('tab', { name, exact: true });
const press = (name) => app().page.getByRole('button', { name, exact: true }).click();

async function edit(name) {
  await app().open(name);
  await code(name).click();
  await app().page.keyboard.press('ControlOrMeta+End');
  await app().page.keyboard.type(' mine');
  await expect(tab(`${name}, unsaved`)).toBeVisible();
}

function backups() {
  const folder = join(app().home, 'user/backups');
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return names
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => {
      try {
        return JSON.parse(readFileSync(join(folder, name), 'utf8')).text;
      } catch {
        return []; // Dropped since it was listed.
      }
    });
}

test('a change on disk reloads a clean tab', async () => {
  await app().open('clean.lua');
  app().write({ 'clean.lua': '-- theirs' });
  await expect(code('clean.lua')).toHaveText('-- theirs');
  await expect(tab('clean.lua')).toBeVisible();
});

test('a change on disk asks about an edited tab, and saving over it asks again', async () => {
  await edit('edited.lua');
  app().write({ 'edited.lua': '-- theirs' });
  await expect(editor('edited.lua').getByRole('alert')).toContainText('changed on disk');
  await app().page.keyboard.press('ControlOrMeta+S');
  await press('Cancel');
  expect(app().read('edited.lua')).toBe('-- theirs');

  await press('Keep my changes');
  expect(await app().save('edited.lua')).toBe('-- saved mine');

  await edit('edited.lua');
  app().write({ 'edited.lua': '-- theirs again' });
  await press('Reload from disk');
  await expect(code('edited.lua')).toHaveText('-- theirs again');
  await app().command('Undo');
  await expect(code('edited.lua')).toHaveText('-- saved mine mine');
  await app().save('edited.lua');
});

test('a deleted file’s tab survives, and follows the file when it comes back', async () => {
  await app().open('deleted.lua');
  rmSync(join(app().folder, 'deleted.lua'));
  await expect(editor('deleted.lua').getByRole('alert')).toContainText('deleted');
  app().write({ 'deleted.lua': '-- other branch' });
  await expect(code('deleted.lua')).toHaveText('-- other branch');

  rmSync(join(app().folder, 'deleted.lua'));
  await press('Save it again');
  await expect(tab('deleted.lua')).toBeVisible();
  expect(app().read('deleted.lua')).toBe('-- other branch');
});

test('unsaved edits can follow a file that another program moved', async () => {
  await edit('moved.lua');
  renameSync(join(app().folder, 'moved.lua'), join(app().folder, 'arrived.lua'));
  await press('Go on there');
  await expect(tab('arrived.lua, unsaved')).toBeVisible();
  expect(await app().save('arrived.lua')).toBe('-- moved mine');
});

test('a save that fails says why and keeps the edit', async () => {
  chmodSync(join(app().folder, 'locked.lua'), 0o444);
  await edit('locked.lua');
  await app().page.keyboard.press('ControlOrMeta+W');
  await press('Save');
  await expect(app().page.getByRole('alert').filter({ hasText: 'read-only' })).toBeVisible();
  await expect(tab('locked.lua, unsaved')).toBeVisible();
  chmodSync(join(app().folder, 'locked.lua'), 0o644);
  expect(await app().save('locked.lua')).toBe('-- saved mine');
  await expect(app().page.getByRole('alert').filter({ hasText: 'read-only' })).toBeHidden();
});

test('a file that cannot be read opens as text at the fault, and is a tree once mended', async () => {
  const { page } = app();
  await app().open('broken.bt.json');
  await expect(editor('broken.bt.json').getByRole('alert')).toContainText('Line 4, column 11');
  await expect(code('broken.bt.json')).toBeFocused();
  expect(await app().save('broken.bt.json')).toBe(BROKEN);

  await page.keyboard.press('Shift+End');
  await page.keyboard.insertText('{ "type": "Wait", "name": "Mended" }');
  await expect(tab('broken.bt.json, unsaved')).toBeVisible();
  await app().save('broken.bt.json');
  await expect(editor('broken.bt.json').getByText('Mended', { exact: true })).toBeVisible();
  await expect(editor('broken.bt.json').getByRole('alert')).toHaveCount(0);
});

test('a file that is edited as text keeps its line endings', async () => {
  await edit('windows.bt.json');
  expect(await app().save('windows.bt.json')).toBe(`${BROKEN.replaceAll('\n', '\r\n')} mine`);
});

test('a newer version is refused by name', async () => {
  await app().open('newer.bt.json');
  await expect(editor('newer.bt.json').getByRole('alert')).toContainText('99');
});

test('saving an unchanged file changes no byte', async () => {
  await app().open('by-hand.bt.json');
  await app().page.keyboard.press('ControlOrMeta+S');
  // Saves are queued, so once a later one has ended this one has too.
  await edit('clean.lua');
  await app().save('clean.lua');
  expect(app().read('by-hand.bt.json')).toBe(BY_HAND);
});

test('closing an edited tab asks first', async () => {
  await edit('closing.lua');
  await app().page.keyboard.press('ControlOrMeta+W');
  await press('Cancel');
  await expect(tab('closing.lua, unsaved')).toBeVisible();
  await app().page.keyboard.press('ControlOrMeta+W');
  await press('Don’t save');
  await expect(editor('closing.lua')).toHaveCount(0);
  expect(app().read('closing.lua')).toBe('-- saved');
  await expect.poll(backups).toEqual([]);
});

test('a comment is backed up as it is typed, undoes as one step, and Escape takes it back', async () => {
  const { page } = app();
  const { keyboard } = page;
  await app().open('typed.bt.json');
  const canvas = page.getByRole('tree', { name: 'Tree canvas' });
  const comment = page.getByRole('region', { name: 'Properties' }).getByLabel('Comment');
  const backedUp = () => backups().join();
  await canvas.getByRole('treeitem', { name: 'Root' }).click();
  await comment.click();
  await keyboard.type(' and new ');
  await expect.poll(backedUp).toContain('"Old and new"');
  await expect(comment).toHaveValue('Old and new ');
  await keyboard.press('Escape');
  await expect(comment).toHaveValue('Old');
  await expect.poll(backups).toEqual([]);
  await keyboard.type('er');
  expect(await app().save('typed.bt.json')).toContain('"Older"');
  await keyboard.press('ControlOrMeta+Z');
  await expect(comment).toHaveValue('Old');
  await app().save('typed.bt.json');

  await canvas.focus();
  await keyboard.type('cFirst');
  await expect.poll(backedUp).toContain('"First"');
  await keyboard.press('Escape');
  await expect.poll(backups).toEqual([]);
  await keyboard.type('cSecond');
  expect(await app().save('typed.bt.json')).toContain('"Second"');
  await keyboard.press('Enter');
  await keyboard.press('ControlOrMeta+Z');
  expect(await app().save('typed.bt.json')).not.toContain('notes');
});

test('work that a crash interrupts is offered back', async () => {
  await edit('crash.lua');
  await expect.poll(backups).toEqual(['-- saved mine']);
  await app().kill();
  app().write({ 'crash.lua': '-- pulled meanwhile' });
  await app().start();

  await expect(app().page.getByRole('dialog')).toContainText('crash.lua');
  await press('Restore');
  await expect(code('crash.lua')).toHaveText('-- saved mine');
  await expect(editor('crash.lua').getByRole('alert')).toContainText('changed on disk');
  expect(app().read('crash.lua')).toBe('-- pulled meanwhile');
  await press('Keep my changes');
  expect(await app().save('crash.lua')).toBe('-- saved mine');
  await expect.poll(backups).toEqual([]);
});

test('a page that dies is started again, and its work is offered back', async () => {
  await edit('page.lua');
  await expect.poll(backups).toContain('-- saved mine');
  const window = await app().electron.browserWindow(app().page);
  await window.evaluate(
    ({ webContents }) =>
      new Promise((done) => {
        webContents.once('did-finish-load', () => done(true));
        process.kill(webContents.getOSProcessId(), 'SIGKILL');
      }),
  );
  // Playwright cannot drive a page that has once crashed.
  const offer = (it) => it.webContents.executeJavaScript('document.body.innerText');
  await expect.poll(() => window.evaluate(offer)).toMatch(/Restore unsaved work.*page\.lua/s);
  await app().kill();
  await app().start();
  await press('Discard');
  await expect.poll(backups).toEqual([]);
});

test('closing the window asks, and saves everything when told to', async () => {
  await edit('leaving.lua');
  const window = await app().electron.browserWindow(app().page);
  await window.evaluate((it) => it.close());
  await press('Cancel');
  await expect(tab('leaving.lua, unsaved')).toBeVisible();
  await app().open('typed.bt.json');
  await press('Add key');
  await app().page.keyboard.type('halfTyped');

  await app().electron.evaluate(({ app }) => app.quit());
  const ended = app().electron.waitForEvent('close');
  // The window may be gone before the click has been acknowledged.
  await press('Save').catch(() => {});
  await ended;
  expect(app().read('leaving.lua')).toBe('-- saved mine');
  expect(app().read('typed.bt.json')).toContain('halfTyped');
  expect(backups()).toEqual([]);
});
