import { openDebugger, press, stop } from '../debugger/play';
import { expect, test, useApp } from '../harness/test';
import { CAST } from './cast';
import { blackboard, button, choose, combobox, enter, group, properties } from './project';
import { saved, select, textbox, type, violations } from './project';

const [SET, TREE] = ['keys/soldier.keys.json', 'trees/soldier.bt.json'];

const getApp = useApp({ files: CAST });

test.describe.configure({ mode: 'serial' });

async function answer(text: string): Promise<void> {
  const dialog = getApp().page.getByRole('dialog');
  await enter(textbox(dialog, 'Name'), text);
  await expect(dialog).toBeHidden();
}

const pick = (name: string | RegExp) => getApp().page.getByRole('menuitem', { name }).click();

test('a key set is made with an enum, a list and a tuned number, and a tree uses it', async () => {
  const app = getApp();
  const { keyboard } = app.page;
  await press(app.page, 'Create new');
  await pick('Key set…');
  await answer('dog');
  const page = group(app.page.locator('main'), 'Key set dog');
  async function addKey(name: string, keyType: string) {
    await button(page, 'Add key').click();
    await enter(textbox(group(page, 'key newKey'), 'Name'), name);
    await choose(combobox(group(page, `key ${name}`), 'Type'), keyType);
    return group(page, `key ${name}`);
  }

  const mood = await addKey('mood', 'New enum');
  await answer('Mood');
  await expect(textbox(page, 'Mood, option 1')).toBeFocused();
  await keyboard.type('Calm');
  await button(page, 'Add option').click();
  await expect(textbox(page, 'Mood, option 1')).toHaveValue('Calm');
  await enter(textbox(page, 'Mood, option 2'), 'Wild');
  await choose(combobox(mood, 'Starting value'), 'Wild');
  await textbox(page, 'Mood, option 2').press('Alt+ArrowUp');

  const bones = await addKey('bones', 'list');
  await choose(combobox(bones, 'List of'), 'vec2');
  await expect(combobox(bones, 'Type').locator('button')).toHaveText('list of vec2');
  await enter(textbox(bones, 'Starting value'), '(1, 2)');
  await button(bones, 'Items of Starting value').click();
  await press(app.page, 'Add item');
  await keyboard.type('3 4\n');
  await keyboard.press('Escape');
  await bones.getByRole('checkbox', { name: 'Squad' }).check();

  const pace = await addKey('pace', 'float');
  await button(pace, 'Details and uses').click();
  await enter(textbox(pace, 'Most'), '5');
  await enter(combobox(pace, 'Group'), 'Legs');
  await enter(textbox(pace, 'Starting value'), '6');
  await expect(pace.getByRole('alert')).toContainText('5');
  await enter(textbox(pace, 'Starting value'), '4');
  expect(await violations(app)).toEqual([]);
  expect(await saved(app, 'keys/dog.keys.json')).toMatchObject({
    enums: [{ name: 'Mood', options: ['Wild', 'Calm'] }],
    // prettier-ignore
    keys: [
      { name: 'mood', type: 'enum', of: 'Mood', value: 'Wild' },
      { name: 'bones', type: 'list', of: 'vec2', value: [[1, 2], [3, 4]], squad: true },
      { name: 'pace', type: 'float', value: 4, group: 'Legs', max: 5 },
    ],
  });

  await app.open('trees/suppress.bt.json');
  await button(blackboard(app), 'Use a key set').click();
  await pick(/^dog/);
  const inherited = textbox(group(blackboard(app), 'key pace'), 'Starting value');
  await enter(inherited, '2');
  const tree = () => saved(app, 'trees/suppress.bt.json');
  expect(await tree()).toMatchObject({ uses: ['keys/dog.keys.json'], values: { pace: 2 } });
  await button(blackboard(app), 'Go back to 4').click();
  await expect(inherited).toHaveValue('4');
  expect(await tree()).not.toHaveProperty('values');
});

test("a node's form knows the keys, options and items of its tree's sets", async () => {
  const app = getApp();
  const form = properties(app);
  await app.open(TREE);
  await select(app, 'Rouse');
  await choose(combobox(form, 'Value'), 'Combat');
  await select(app, 'Choose');
  await combobox(form, 'Into').click();
  await expect(app.page.getByRole('listbox').getByRole('option')).toHaveText([
    /^lastKnown/,
    /^spot/,
    /New key/,
  ]);
  await app.page.keyboard.press('Escape');
  await type(textbox(form, 'Where'), 'item.x > 0 and alert == Alert.Co');
  await app.page.getByRole('option', { name: 'Combat option' }).click();
  await app.page.keyboard.press('Enter');
  await expect(form.getByRole('alert')).toHaveCount(0);
  const [rouse, , best] = (await saved(app, TREE)).root.children;
  expect(rouse.params.value).toBe('Combat');
  expect(best.params.where).toBe('item.x > 0 and alert == Alert.Combat');
});

test('the tuning table changes a run as it plays, and Undo reaches the set', async () => {
  const app = getApp();
  const { page } = app;
  const table = page.getByRole('table', { name: 'Tuning of soldier' });
  const health = textbox(blackboard(app), 'health');
  await button(blackboard(app), 'Tuning table').click();
  await press(page, 'Play settings');
  await choose(page.getByRole('combobox', { name: 'Add a preset' }), 'Hard');
  await press(page, 'Play settings');
  await press(page, 'Play');
  await expect(health).toHaveValue('120');
  await enter(textbox(table, 'health in Hard'), 'x2');
  await expect(health).toHaveValue('160');

  const slider = table.getByRole('slider', { name: 'Slide ammo in Hard' });
  await slider.scrollIntoViewIfNeeded();
  const box = (await slider.boundingBox())!;
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width + 20, box.y, { steps: 4 });
  await page.mouse.up();
  await expect(textbox(table, 'ammo in Hard')).toHaveValue('60');
  expect(await violations(app)).toEqual([]);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(textbox(table, 'ammo in Hard')).toHaveValue('30');
  await expect(button(table, 'Reset ammo in Hard')).toBeHidden();

  const live = (await openDebugger(app)).locator('body');
  await choose(combobox(live, 'alert'), 'Unaware');
  await enter(textbox(live, 'cover'), '(5, 6)');
  await expect(combobox(blackboard(app), 'alert')).toHaveValue('Unaware');
  await expect(textbox(blackboard(app), 'cover')).toHaveValue(/5, 6/);
  await stop(app);

  await press(page, 'Add preset');
  await answer('Scout');
  await choose(combobox(table, 'special in Scout'), 'relocate');
  expect((await saved(app, TREE)).presets).toEqual([
    { name: 'Scout', values: { special: 'trees/relocate.bt.json' } },
  ]);
  // Saving the tree has saved what its table changed in the set.
  await expect.poll(() => JSON.parse(app.read(SET)).presets[1].values.health).toEqual({ times: 2 });
  await app.open(SET);
  await press(page, 'Collapse the bottom panel');
});

test('an entity and a scenario are given presets, and an entity a squad and a list', async () => {
  const app = getApp();
  const form = properties(app);
  await app.open('yard.scene.json');
  await app.page.getByRole('application', { name: 'Scene' }).click();
  await choose(combobox(form, 'Add a preset'), 'Scout');
  await enter(combobox(form, 'Squad'), 'Gate');
  await button(form, 'Override a starting value').click();
  await pick(/^friends/);
  await enter(textbox(form, 'friends'), 'Bob, none');
  expect((await saved(app, 'yard.scene.json')).entities[0].behaviourTree).toEqual({
    tree: TREE,
    squad: 'Gate',
    presets: ['Scout'],
    values: { friends: ['Bob', null] },
  });

  await app.open('yard.scenario.json');
  const page = group(app.page.locator('main'), 'Scenario yard');
  await choose(combobox(page, 'Add a preset'), 'Sniper');
  await button(page, 'Run').click();
  await expect(page.getByRole('img', { name: /passed/i }).first()).toBeVisible();
  expect((await saved(app, 'yard.scenario.json')).presets).toEqual(['Sniper']);
});

test('a node keeps its option when options are reordered, and follows when it is renamed', async () => {
  const app = getApp();
  const option = () => JSON.parse(app.read(TREE)).root.children[0].params.value;
  await app.open(SET);
  const alert = group(group(app.page.locator('main'), 'Key set soldier'), 'enum Alert');
  await button(alert, 'Options').click();
  await button(alert, 'Move option 3').click();
  await pick('Move up');
  expect((await saved(app, SET)).enums[0].options).toEqual(['Unaware', 'Combat', 'Suspicious']);
  expect(option()).toBe('Combat');

  const dialog = app.page.getByRole('dialog');
  await button(alert, 'Remove option 2').click();
  await expect(dialog).toContainText('Rouse');
  await button(dialog, 'Cancel').click();
  await enter(textbox(alert, 'Alert, option 2'), 'Fight');
  await expect(dialog).toContainText('Rouse');
  await app.page.keyboard.press('Enter');
  await expect.poll(option).toBe('Fight');
  await expect(textbox(alert, 'Alert, option 2')).toHaveValue('Fight');
});
