import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, useApp } from './harness/test';

const app = useApp({
  files: { 'ai/a.lua': '-- saved', 'ai/closed.lua': '-- closed' },
  open: 'ai/a.lua',
});
const notice = () => app().page.getByRole('alert').filter({ hasText: 'Your edits are still here' });
const alert = (hasText) => app().page.getByRole('alert').filter({ hasText });
const code = () => app().page.getByRole('tabpanel', { name: 'a.lua' }).getByRole('textbox');

async function type(text) {
  await code().click();
  await app().page.keyboard.press('ControlOrMeta+End');
  await app().page.keyboard.type(text);
}

async function choose(name, folder) {
  await app().answerDialogs(folder);
  await notice().getByRole('button', { name }).click();
}

test('a project whose folder was renamed says so, and goes on where it is found', async () => {
  const [old, renamed] = [app().folder, join(app().home, 'Renamed')];
  await type(' mine');
  renameSync(old, renamed);
  await app().page.keyboard.press('ControlOrMeta+S');
  await expect(notice()).toBeVisible();
  await expect(alert('Could not save')).toBeVisible();
  await expect(app().page.getByRole('tab', { name: 'a.lua, unsaved' })).toBeVisible();
  expect(existsSync(old)).toBe(false);

  await choose('Find the folder…', join(app().home, 'documents'));
  await expect(alert('holds none of this project’s files')).toBeVisible();
  await choose('Find the folder…', (app().folder = renamed));
  await expect(app().page.getByRole('heading', { name: 'Renamed' })).toBeVisible();
  await expect(notice()).toBeHidden();
  await expect(alert('Could not save')).toBeHidden();
  expect(await app().save('ai/a.lua')).toBe('-- saved mine');
  app().write({ 'ai/a.lua': '-- theirs' });
  await expect(code()).toHaveText('-- theirs');
});

test('a project whose folder is lost can be saved elsewhere, closed files included', async () => {
  await type(' mine');
  renameSync(app().folder, join(app().home, 'Lost'));
  rmSync(join(app().home, 'Lost'), { recursive: true });
  await app().page.keyboard.press('ControlOrMeta+S');
  await choose('Save the project elsewhere…', app().home);
  await expect(alert('It is not empty')).toBeVisible();
  mkdirSync((app().folder = join(app().home, 'Elsewhere')));
  await choose('Save the project elsewhere…', app().folder);
  await expect(app().page.getByText('Saved 3 files')).toBeVisible();
  expect(['ai/a.lua', 'ai/closed.lua'].map((path) => app().read(path))).toEqual([
    '-- theirs mine',
    '-- closed',
  ]);
});
