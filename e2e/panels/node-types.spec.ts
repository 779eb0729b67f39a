import type { App } from '../harness/launch';
import { expect, test, useApp } from '../harness/test';
import { button, card, choose, combobox, enter, group, node, properties } from './project';
import { saved, select, textbox, tree, type, violations } from './project';

const HOME = 'game.nodes.json';
const speed = { name: 'speed', type: 'number', default: 8 };
const types = (dashSpeed: number) => ({
  format: 'espalier-nodes',
  version: 1,
  nodes: [
    {
      type: 'Animate',
      kind: 'task',
      params: [{ name: 'pose', type: 'choice', options: ['Idle', 'Walk'] }],
    },
    { type: 'Dash', kind: 'task', params: [{ ...speed, default: dashSpeed }] },
  ],
});
const sequence = (...children: object[]) =>
  tree({ root: node('Top', 'Sequence', undefined, { children }) });

const getApp = useApp({
  open: 'guard.bt.json',
  files: {
    [HOME]: types(8),
    'guard.bt.json': sequence(node('Stand', 'Animate'), node('Rush', 'Dash', { speed: 3 })),
    'fight.bt.json': sequence(node('Fight stance', 'Animate')),
    'main.bt.json': sequence(node('Fight', 'Subtree', { tree: 'fight.bt.json' })),
  },
});

const paramsIn = (app: App, path: string, at = 0) =>
  JSON.parse(app.read(path)).root.children[at].params;

async function openParam(app: App, typeName: string, name: string) {
  await app.open(HOME);
  const editor = app.page.getByRole('tabpanel', { name: HOME });
  await editor.getByRole('option', { name: new RegExp(`^${typeName}`) }).click();
  const param = group(editor, `Parameter ${name}`);
  if ((await button(param, 'Details').getAttribute('aria-expanded')) === 'false')
    await button(param, 'Details').click();
  return { editor, param };
}

test('a new first option is previewed, and open, unsaved and closed nodes keep their values', async () => {
  const app = getApp();
  const { page } = app;
  await select(app, 'Stand');
  await enter(textbox(properties(app), 'Name'), 'Stay');
  const { param } = await openParam(app, 'Animate', 'pose');
  await textbox(param, 'Options').fill('Death\nIdle\nWalk');
  await page.keyboard.press('ControlOrMeta+S');
  const dialog = page.getByRole('dialog', { name: 'Change node type Animate' });
  await expect(dialog.getByRole('status')).toHaveText('3 changes in 3 files');
  expect(app.read(HOME)).not.toContain('Death');
  expect(await violations(app)).toEqual([]);
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  for (const path of ['guard.bt.json', 'fight.bt.json'])
    expect(paramsIn(app, path)).toEqual({ pose: 'Idle' });
  expect(app.read('guard.bt.json')).not.toContain('Stay');

  await page.keyboard.press('ControlOrMeta+Z');
  await expect(textbox(param, 'Options')).toHaveValue('Idle\nWalk');
  expect(paramsIn(app, 'fight.bt.json')).toBeUndefined();
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(textbox(param, 'Options')).toHaveValue('Death\nIdle\nWalk');
  await app.open('guard.bt.json');
  await expect(card(app, 'Stay')).toContainText('pose Idle');
  await app.save('guard.bt.json');
});

test('a change that cannot be kept lists its nodes, and cancelling leaves the form as it was', async () => {
  const app = getApp();
  const { editor } = await openParam(app, 'Animate', 'pose');
  await choose(combobox(editor, 'Stand-in'), 'Fails');
  const dialog = app.page.getByRole('dialog');
  await expect(dialog.getByRole('tree', { name: 'Will act differently' })).toContainText(
    'fails at once',
  );
  await button(dialog, 'Cancel').click();
  await expect(combobox(editor, 'Stand-in')).toHaveValue('success');

  await button(editor, 'Add parameter').click();
  await choose(combobox(group(editor, 'Parameter parameter'), 'Type'), 'Choice');
  await expect(textbox(group(editor, 'Parameter parameter'), 'Options')).toBeVisible();
  await expect(dialog).toBeHidden();
  await app.page.keyboard.press('ControlOrMeta+Z');
  await app.page.keyboard.press('ControlOrMeta+Z');
  await expect(group(editor, 'Parameter parameter')).toBeHidden();
});

test('a value that equals an unsaved default is saved, and undoing that default is previewed', async () => {
  const app = getApp();
  const { page } = app;
  const { param } = await openParam(app, 'Dash', 'speed');
  await enter(textbox(param, 'Default'), '20');
  await expect(page.getByRole('dialog')).toBeHidden();
  await app.open('guard.bt.json');
  await select(app, 'Rush');
  await enter(textbox(properties(app), 'Speed'), '20');
  expect((await saved(app, 'guard.bt.json')).root.children[1].params).toEqual({ speed: 20 });

  await app.open(HOME);
  await page.keyboard.press('ControlOrMeta+Z');
  await button(page.getByRole('dialog'), 'Undo in this file only').click();
  await expect(textbox(param, 'Default')).toHaveValue('8');
  await app.open('guard.bt.json');
  await expect(textbox(properties(app), 'Speed')).toHaveValue('20');
});

test('a saved card shows what its file means as soon as a default changes on disk', async () => {
  const app = getApp();
  app.write({ [HOME]: types(20) });
  await app.open(HOME);
  await expect(
    textbox(group(app.page.getByRole('tabpanel', { name: HOME }), 'Parameter speed'), 'Default'),
  ).toHaveValue('20');
  await app.open('guard.bt.json');
  await enter(textbox(properties(app), 'Name'), 'Run');
  expect((await saved(app, 'guard.bt.json')).root.children[1].params).toEqual({ speed: 20 });
  for (const speed of ['21', '20']) await enter(textbox(properties(app), 'Speed'), speed);
  expect((await saved(app, 'guard.bt.json')).root.children[1].params).toBeUndefined();
  app.write({ [HOME]: types(30) });
  await expect(card(app, 'Run')).toContainText('speed 30');
});

test('a deleted node that undo brings back has the values that it had', async () => {
  const app = getApp();
  await select(app, 'Run');
  await app.page.keyboard.press('Delete');
  await app.save('guard.bt.json');
  const { param } = await openParam(app, 'Dash', 'speed');
  await enter(textbox(param, 'Default'), '5');
  await app.open('guard.bt.json');
  await app.page.keyboard.press('ControlOrMeta+Z');
  await expect(card(app, 'Run')).toContainText('speed 30');
});

test('replacing leaves a path that would break, and any hit that is unticked', async () => {
  const app = getApp();
  const { page } = app;
  await page.keyboard.press('ControlOrMeta+Shift+H');
  await page.getByLabel('Search the project').fill('Fight');
  await type(page.getByLabel('Replace with'), 'Combat');
  await page.getByRole('button', { name: 'Replace…' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('tree', { name: 'To review' })).toContainText(
    'would name a missing file',
  );
  await dialog.getByRole('checkbox', { name: 'Include Fight stance' }).uncheck();
  await expect(dialog.getByRole('status')).toHaveText('1 change in 1 file');
  expect(await violations(app)).toEqual([]);
  await button(dialog, 'Replace').click();
  await expect(dialog).toBeHidden();
  expect(JSON.parse(app.read('main.bt.json')).root.children[0]).toMatchObject({
    name: 'Combat',
    params: { tree: 'fight.bt.json' },
  });
  expect(app.read('fight.bt.json')).toContain('"name": "Fight stance"');
});
