import type { Locator } from '@playwright/test';
import { expect, test, useApp } from '../harness/test';
import { button, choose, combobox, enter, group, node, properties } from './project';
import { saved, textbox, tree, violations } from './project';

const getApp = useApp({
  files: {
    'guard.bt.json': tree({
      keys: [
        { name: 'hurt', type: 'bool' },
        { name: 'health', type: 'float' },
        { name: 'enemy', type: 'entity' },
      ],
      root: node('Look', 'LuaTask', { script: 'scripts/look.lua' }),
    }),
    'scripts/look.lua': '-- Looks\r\nlocal seen = ',
  },
});

test("a script completes the API and its tree's keys, and shows the compiler's errors", async () => {
  const app = getApp();
  const { page } = app;
  await app.open('scripts/look.lua');
  const syntax = page.getByRole('status', { name: 'Syntax' });
  await expect(syntax).toContainText('Line 2');
  await page.keyboard.press('ControlOrMeta+End');
  const suggestions = page.getByRole('listbox', { name: 'Completions' }).getByRole('option');
  await page.keyboard.type('Blackboard:GetB');
  await expect(suggestions.first()).toContainText('GetBool');
  // Enter takes the suggestion on show, however soon it follows a key.
  await page.keyboard.type('o\n');
  await expect(suggestions).toHaveText([/^hurt/]);
  await page.keyboard.press('Enter');
  await expect(syntax).toHaveText('No syntax errors');
  const mended = '-- Looks\r\nlocal seen = Blackboard:GetBool("hurt")';
  expect(await app.save('scripts/look.lua')).toBe(mended);

  await page.keyboard.press('End');
  await page.keyboard.insertText(' != true');
  await expect(syntax).toContainText('Lua writes != as ~=');
  expect(await violations(app)).toEqual([]);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(syntax).toHaveText('No syntax errors');

  await page
    .getByRole('textbox', { name: /^Script/ })
    .getByText('Blackboard', { exact: true })
    .hover();
  await expect(page.getByText("This agent's keys.")).toBeVisible();
  await button(page.getByRole('tabpanel', { name: 'look.lua' }), 'guard').click();
  await expect(textbox(properties(app), 'Name')).toHaveValue('Look');
});

test('a new script starts from the template for its role', async () => {
  const app = getApp();
  const hooks = {
    task: 'OnStateExit',
    service: 'SetBool',
    condition: 'return true',
    'entity script': 'OnCreate',
  };
  for (const [role, hook] of Object.entries(hooks)) {
    await app.command(`Lua ${role}`);
    await enter(textbox(app.page.getByRole('dialog'), 'Name'), role);
    const script = app.page.getByRole('textbox', { name: `Script scripts/${role}.lua` });
    await expect(script).toContainText(hook);
  }
});

test('a node type made in the form appears in the create menu, with its own controls', async () => {
  const app = getApp();
  const { page } = app;
  await app.command('Node types…');
  await enter(textbox(page.getByRole('dialog'), 'Name'), 'game');
  const editor = page.getByRole('tabpanel', { name: 'game.nodes.json' });
  await button(editor, 'Add node type').click();
  await enter(textbox(editor, 'Type name'), 'Wait');
  await expect(editor.getByRole('alert')).toContainText('already built in');
  await enter(textbox(editor, 'Type name'), 'TakeCover');
  await editor.getByRole('radio', { name: 'footprints' }).check();
  await enter(textbox(editor, 'After'), '2');

  async function addParam(name: string, type: string) {
    await button(editor, 'Add parameter').click();
    await enter(textbox(group(editor, 'Parameter parameter'), 'Name'), name);
    const card = group(editor, `Parameter ${name}`);
    await choose(combobox(card, 'Type'), type);
    return card;
  }
  const radius = await addParam('radius', 'Number');
  await enter(textbox(radius, 'Default'), '5');
  await enter(textbox(radius, 'Maximum'), '3');
  await expect(radius.getByRole('alert')).toContainText('default that does not fit');
  await enter(textbox(radius, 'Maximum'), '8');
  const from = await addParam('from', 'Key');
  await from.getByRole('checkbox', { name: 'entity' }).check();
  expect(await violations(app)).toEqual([]);

  await button(editor, 'Add node type').click();
  await enter(textbox(editor, 'Type name'), 'Race');
  await choose(combobox(editor, 'Kind'), 'Composite');
  await choose(combobox(editor, 'Plays as'), 'Parallel');
  await choose(combobox(editor, 'Succeed on'), 'Any child');
  expect((await saved(app, 'game.nodes.json')).nodes).toEqual([
    {
      type: 'TakeCover',
      kind: 'task',
      icon: 'footprints',
      params: [
        { name: 'radius', type: 'number', max: 8, default: 5 },
        { name: 'from', type: 'key', accepts: ['entity'] },
      ],
      standIn: { seconds: 2 },
    },
    {
      type: 'Race',
      kind: 'composite',
      playsAs: { type: 'Parallel', params: { succeedOn: 'any' } },
    },
  ]);

  await app.open('guard.bt.json');
  await page
    .getByRole('tree', { name: 'Tree canvas' })
    .click({ button: 'right', position: { x: 60, y: 60 } });
  await page
    .getByRole('dialog', { name: 'Create new node' })
    .getByRole('combobox')
    .fill('take cover');
  await page.keyboard.press('Enter');
  await expect(textbox(properties(app), 'Radius')).toHaveValue('5');
  await combobox(properties(app), 'From').click();
  await expect(page.getByRole('listbox', { name: 'From' }).getByRole('option')).toHaveText([
    /enemy/,
    /New key/,
  ]);
});

test('trees follow a renamed node type or parameter, open or closed, and undo as one', async () => {
  const app = getApp();
  const { page } = app;
  await page.keyboard.press('Escape');
  await enter(textbox(properties(app), 'Radius'), '7');
  await app.save('guard.bt.json');
  app.write({ 'closed.bt.json': tree({ root: node('Duck', 'TakeCover', { radius: 2 }) }) });
  await expect(page.getByRole('treeitem', { name: /^closed/ })).toBeVisible();
  const closed = () => JSON.parse(app.read('closed.bt.json')).root;
  await app.open('game.nodes.json');
  const editor = page.getByRole('tabpanel', { name: 'game.nodes.json' });
  await editor.getByRole('option', { name: /^TakeCover/ }).click();
  async function rename(field: Locator, name: string, title: string) {
    await enter(field, name);
    const dialog = page.getByRole('dialog', { name: title });
    await expect(dialog.getByRole('status')).toHaveText('3 changes in 3 files');
    await page.keyboard.press('Enter');
    await expect(dialog).toBeHidden();
  }

  await rename(textbox(editor, 'Type name'), 'Hide', 'Rename node type TakeCover');
  const radius = textbox(group(editor, 'Parameter radius'), 'Name');
  await rename(radius, 'Radius', 'Rename parameter radius of Hide');
  expect(closed()).toMatchObject({ type: 'Hide', params: { Radius: 2 } });
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(radius).toBeVisible();
  expect(closed()).toMatchObject({ type: 'Hide', params: { radius: 2 } });
  await app.command('Redo refactoring');
  await expect(group(editor, 'Parameter Radius')).toBeVisible();
  await app.open('guard.bt.json');
  await expect(textbox(properties(app), 'Radius')).toHaveValue('7');
});
