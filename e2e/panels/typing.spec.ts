import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { App } from '../harness/launch';
import { expect, test, useApp } from '../harness/test';
import { blackboard, button, card, choose, combobox, group, node, properties } from './project';
import { saved, select, textbox, tree, type } from './project';

const PATH = 'guard.bt.json';

const getApp = useApp({
  open: PATH,
  files: {
    [PATH]: tree({
      keys: [
        { name: 'maxhp', type: 'int' },
        { name: 'hp', type: 'int' },
        { name: 'mood', type: 'string', value: 'calm' },
      ],
      root: node('Top', 'Sequence', undefined, {
        children: [
          node('Forget', 'ClearKey', { key: 'mood' }),
          node('Rest', 'Wait'),
          node('Ask', 'Check', { expression: 'hp > 1' }),
          node('Flee', 'Subtree', { tree: 'flee.bt.json' }),
        ],
      }),
    }),
    'flee.bt.json': tree({
      keys: [{ name: 'speed', type: 'float', value: 4.5 }],
      root: node('Run', 'Wait'),
    }),
  },
});

const child = async (app: App, at: number) => (await saved(app, PATH)).root.children[at];

function backups(app: App): string {
  const folder = join(app.home, 'user');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /^backups.*\.json$/.test(path))
    .map((path) => readFileSync(join(folder, path), 'utf8'))
    .join();
}

test('a picker takes a typed name on Enter, on Tab and on saving, and explains any other', async () => {
  const app = getApp();
  const { keyboard } = app.page;
  await select(app, 'Forget');
  const key = combobox(properties(app), 'Key');
  await key.focus();
  await keyboard.type('hp\n');
  expect((await child(app, 0)).params).toEqual({ key: 'hp' });
  await type(key, 'mood');
  await keyboard.press('Tab');
  expect((await child(app, 0)).params).toEqual({ key: 'mood' });
  await type(key, 'hp');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect(key).toHaveValue('maxhp');
  await type(key, 'hp');
  expect((await child(app, 0)).params).toEqual({ key: 'hp' });
  await expect(key).toBeFocused();

  await type(key, 'ammo');
  await keyboard.press('Tab');
  await expect(properties(app)).toContainText('“ammo” is not in the list.');
  await key.press('Escape');
  await expect(key).toHaveValue('hp');
});

test('saving takes what is half typed, and the typing goes on', async () => {
  const app = getApp();
  const { keyboard } = app.page;
  await select(app, 'Rest');
  const time = textbox(properties(app), 'Time');
  await type(time, '12');
  await time.evaluate((it) => it.addEventListener('blur', () => (it.dataset.left = '')));
  expect((await child(app, 1)).params).toEqual({ seconds: 12 });
  await expect(time).not.toHaveAttribute('data-left');

  await select(app, 'Rest');
  await keyboard.press('F2');
  await keyboard.type('Do');
  expect((await child(app, 1)).name).toBe('Do');
  await keyboard.type('ze\n');
  await expect(card(app, 'Doze')).toBeVisible();

  await type(textbox(group(blackboard(app), 'key maxhp'), 'Name'), 'most');
  expect((await saved(app, PATH)).keys[0].name).toBe('most');
  await expect(textbox(group(blackboard(app), 'key most'), 'Name')).toBeFocused();
});

test('a value that a new type cannot hold is announced, and a private key starts as its own', async () => {
  const app = getApp();
  await choose(combobox(group(blackboard(app), 'key mood'), 'Type'), 'int');
  await expect(app.page.getByText('“mood” started as “calm”, and now starts as 0.')).toBeVisible();
  await select(app, 'Flee');
  await choose(combobox(properties(app), 'speed'), 'Private, starting as');
  expect((await child(app, 3)).params.values).toEqual({ speed: 4.5 });
});

test('half-typed text is back in its field after a crash, also where it does not fit yet', async () => {
  const app = getApp();
  await select(app, 'Ask');
  await type(textbox(properties(app), 'Expression'), 'hp < 30 and ');
  await type(textbox(properties(app), 'Name'), 'Is it hu');
  await expect.poll(() => backups(app)).toContain('Is it hu');
  await app.kill();
  await app.start();
  await button(app.page.getByRole('dialog'), 'Restore').click();
  await expect(textbox(properties(app), 'Name')).toHaveValue('Is it hu');
  await expect(textbox(properties(app), 'Expression')).toHaveText('hp < 30 and');
  expect(await child(app, 2)).toMatchObject({ name: 'Is it hu', params: { expression: 'hp > 1' } });
});
