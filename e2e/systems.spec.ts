// What other systems, and a studio's drives, do differently.
import { existsSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Backups } from '../main/files/backups';
import { stampOf } from '../main/files/scan';
import { press } from './debugger/play';
import { expect, test, useApp } from './harness/test';

const app = useApp({
  files: {
    'stuck.lua': 'function OnStateUpdate() string.find(("a"):rep(300), ("a*"):rep(40) .. "b") end',
    'old/spare.lua': '-- spare',
    'notes.lua': '-- saved',
    'rest.bt.json': { format: 'espalier-tree', version: 1, root: { type: 'Idle', name: 'Rest' } },
    'stuck.bt.json': {
      format: 'espalier-tree',
      version: 1,
      root: { type: 'LuaTask', params: { script: 'stuck.lua' } },
    },
  },
  open: 'rest.bt.json',
});
const role = (kind, name) => app().page.getByRole(kind, { name, exact: true });

test('pages ask for isolation, and without shared memory Play runs and Stop ends a stuck script', async () => {
  const { page, electron } = app();
  const headers = await electron.evaluate(async ({ net }) => [
    ...(await net.fetch('app://espalier/editor.html')).headers,
  ]);
  expect(Object.fromEntries(headers)).toMatchObject({
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  });
  await page.evaluate(() => delete globalThis.SharedArrayBuffer);
  await app().open('stuck.bt.json');
  await press(page, 'Play');
  await press(page, 'Stop');
  await app().open('rest.bt.json');
  await press(page, 'Play');
  await expect(role('list', 'Entities in view')).toContainText('Agent 1: Rest');
  await press(page, 'Stop');
});

test('each file dialog is told where to start', async () => {
  await app().electron.evaluate(({ dialog }) => {
    dialog.showOpenDialog = async (_, { defaultPath }) => {
      globalThis.startedIn = defaultPath;
      return { filePaths: [] };
    };
  });
  for (const [command, folder] of [
    ['Import…', app().folder],
    ['Open a game’s recording', join(app().home, 'documents')],
  ]) {
    await app().command(command);
    await expect.poll(() => app().electron.evaluate(() => globalThis.startedIn)).toBe(folder);
  }
});

test('where there is no trash, deleting for good is offered, and Enter keeps the files', async () => {
  const { page, electron, folder } = app();
  await electron.evaluate(({ shell }) => {
    shell.trashItem = () => Promise.reject(new Error('Failed to perform delete operation'));
  });
  const question = role('dialog', 'Delete old for good?');
  await role('treeitem', 'old').click();
  await page.keyboard.press('Delete');
  await expect(question).toContainText('network drive');
  await page.keyboard.press('Enter');
  await expect(question).toBeHidden();
  expect(app().read('old/spare.lua')).toBe('-- spare');

  await role('treeitem', 'old').click();
  await page.keyboard.press('Delete');
  await question.getByRole('button', { name: 'Delete for good' }).click();
  await expect(page.getByRole('status').filter({ hasText: 'Deleted old.' })).toBeVisible();
  expect(existsSync(join(folder, 'old'))).toBe(false);
});

test('a recent project that is now a link opens where it leads, with its unsaved work, and saves', async () => {
  const { page, folder, home } = app();
  await app().command('Close project');
  const backup = { path: 'notes.lua', text: '-- unsaved', stamp: stampOf(Buffer.from('-- saved')) };
  await new Backups(join(home, 'user/backups'), folder).put(backup);
  const recent = page.getByRole('button', { name: /^Game/ });
  await recent.waitFor();
  renameSync(folder, (app().folder = join(home, 'Moved')));
  symlinkSync(app().folder, folder, 'junction');
  await recent.click();
  await press(page, 'Restore');
  await role('tab', 'notes.lua, unsaved').click();
  expect(await app().save('notes.lua')).toBe('-- unsaved');
  await app().command('Close project');
  await expect(page.getByRole('button', { name: /^Moved/ })).toBeVisible();
  await expect(recent).toBeHidden();
});
