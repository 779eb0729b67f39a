import { expect, test, useApp } from '../harness/test';
import { blackboard, button, card, choose, combobox, enter, group, node } from './project';
import { properties, saved, select, textbox, tree, type, violations } from './project';

const using = (key: string, spelled = key, event = 'Hit', stamp = 'LastHit') =>
  tree({
    keys: [
      { name: key, type: 'float', value: 2.5 },
      { name: 'hurt', type: 'bool' },
    ],
    events: [{ name: event, set: { hurt: `${spelled} < 30` } }],
    timestamps: [{ name: stamp, setOn: event }],
    root: node('Top', 'Sequence', undefined, {
      children: [
        node('Heal', 'SetKey', { key, value: 7.5 }),
        node('Ask', 'Check', { expression: `${spelled} > since(${stamp})` }),
        node('Hear', 'WaitForEvent', { event }),
      ],
    }),
  });

const getApp = useApp({
  files: {
    'types.bt.json': tree({ root: node('A', 'Idle') }),
    'rename.bt.json': using('health'),
    'uses.bt.json': using('health'),
    'events.bt.json': tree({ keys: [{ name: 'hurt', type: 'bool' }] }),
    'dropdowns.bt.json': tree({
      keys: [
        { name: 'alert', type: 'bool' },
        { name: 'armed', type: 'bool' },
        { name: 'home', type: 'vec2' },
      ],
      root: node('Set', 'SetKey', undefined, {
        decorators: [node('Bool', 'Blackboard', { test: '==' }), node('Compare', 'CompareKeys')],
      }),
    }),
    'inner.bt.json': tree({
      keys: [{ name: 'speed', type: 'float' }],
      root: node('Run', 'LuaTask', { script: 'run.lua' }),
    }),
    'outer.bt.json': tree({ root: node('Call', 'Subtree', { tree: 'inner.bt.json' }) }),
    'play.bt.json': tree({
      keys: [{ name: 'ammo', type: 'int' }],
      root: node('Note', 'LuaTask', { script: 'note.lua' }),
    }),
    'note.lua': `function OnStateUpdate()
      local b = Blackboard
      b:SetString("made", string.format("%s %d '%s'", b:GetBool("a"), b:GetInt("b"), b:GetString("c")))
      return NodeStatus.Running
    end`,
    'two.scene.json': {
      format: 'espalier-scene',
      version: 1,
      entities: ['Ann', 'Bob'].map((name, x) => {
        return { name, position: [x, 0], behaviourTree: { tree: 'play.bt.json' } };
      }),
    },
    'run.lua': 'Blackboard:SetFloat("speed", 2)',
  },
});

async function open(path: string) {
  const app = getApp();
  await app.open(path);
  const panel = blackboard(app);
  return { app, panel, keyboard: app.page.keyboard, save: () => saved(app, path) };
}

test('a key of every type gets a starting value, or stays unset', async () => {
  const { app, panel, keyboard, save } = await open('types.bt.json');
  const wanted = [
    ['bool', 'true', true],
    ['int', '-3', -3],
    ['float', '0.5', 0.5],
    ['double', '1e40', 1e40],
    ['string', 'calm', 'calm'],
    ['vec2', '1, 2', [1, 2]],
    ['vec3', '1 2 3', [1, 2, 3]],
    ['entity', undefined, undefined],
  ] as const;
  for (const [keyType, text] of wanted) {
    await button(panel, 'Add key').click();
    await expect(textbox(group(panel, 'key newKey'), 'Name')).toBeFocused();
    await keyboard.type(keyType);
    await keyboard.press('Enter');
    const row = group(panel, `key ${keyType}`);
    await choose(combobox(row, 'Type'), keyType);
    if (keyType === 'bool') await choose(combobox(row, 'Starting value'), text);
    else if (text) await enter(textbox(row, 'Starting value'), text);
  }
  await enter(textbox(group(panel, 'key int'), 'Starting value'), '1.5');
  await expect(panel.getByRole('alert')).toHaveText('It must be a whole number.');
  await keyboard.press('Escape');
  await enter(textbox(group(panel, 'key int'), 'Name'), 'bool');
  await expect(panel.getByRole('alert')).toHaveText('Another key is called "bool".');
  await keyboard.press('Escape');
  expect((await save()).keys).toEqual(
    wanted.map(([name, , value]) => ({ name, type: name, value })),
  );

  await enter(textbox(group(panel, 'key float'), 'Starting value'), '');
  await button(group(panel, 'key string'), 'Details and uses').click();
  await panel.getByRole('checkbox', { name: 'Starts set' }).uncheck();
  await panel.getByRole('checkbox', { name: 'Local' }).check();
  const { keys } = await save();
  expect([keys[2], keys[4]]).toEqual([
    { name: 'float', type: 'float' },
    { name: 'string', type: 'string', local: true },
  ]);
  expect(await violations(app)).toEqual([]);
});

test('renaming a key, an event or a timestamp reaches every use, each in one undo step', async () => {
  const { app, panel, keyboard, save } = await open('rename.bt.json');
  await enter(textbox(group(panel, 'key health'), 'Name'), 'hit points');
  await enter(textbox(group(panel, 'event Hit'), 'Name'), 'Struck');
  // Another tree has an event of that name.
  await button(
    app.page.getByRole('dialog', { name: 'Rename event Hit' }),
    'Only in this tree',
  ).click();
  await type(textbox(group(panel, 'timestamp LastHit'), 'Name'), 'Last');
  expect(await save()).toEqual(using('hit points', '`hit points`', 'Struck', 'Last'));
  for (let step = 0; step < 3; step++) await keyboard.press('ControlOrMeta+Z');
  expect(await save()).toEqual(using('health'));
});

test('typing a name that other files know renames it in all of them, or here alone', async () => {
  const { app, panel, keyboard } = await open('inner.bt.json');
  await enter(textbox(group(panel, 'key speed'), 'Name'), 'pace');
  const dialog = app.page.getByRole('dialog', { name: 'Rename key speed' });
  await expect(dialog.getByRole('tree', { name: 'To review' })).toContainText('run.lua');
  await button(dialog, 'Cancel').click();
  await expect(group(panel, 'key speed')).toBeVisible();

  // Neither saving nor closing takes the name in this tree alone, unasked.
  for (const keys of ['ControlOrMeta+S', 'ControlOrMeta+W']) {
    await type(textbox(group(panel, 'key speed'), 'Name'), 'pace');
    await keyboard.press(keys);
    await button(dialog, 'Cancel').click();
    await expect(group(panel, 'key speed')).toBeVisible();
    expect(app.read('inner.bt.json')).not.toContain('pace');
  }

  await enter(textbox(group(panel, 'key speed'), 'Name'), 'pace');
  await button(dialog, 'Only in this tree').click();
  const question = app.page.getByRole('dialog', { name: 'Rename anyway?' });
  await expect(question).toContainText('run.lua would still use "speed"');
  await button(question, 'Rename').click();
  await expect(group(panel, 'key pace')).toBeVisible();
  expect(app.read('inner.bt.json')).not.toContain('pace');
  await keyboard.press('ControlOrMeta+Z');

  await enter(textbox(group(panel, 'key speed'), 'Name'), 'pace');
  await dialog.getByRole('tree', { name: 'Changes' }).waitFor();
  await keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  expect(app.read('inner.bt.json')).toContain('pace');
  await keyboard.press('ControlOrMeta+Z');
  await expect(group(panel, 'key speed')).toBeVisible();
});

test("a key's readers and writers are shown, and follow a retype and a delete", async () => {
  const { app, panel, save } = await open('uses.bt.json');
  const row = group(panel, 'key health');
  await button(row, 'Details and uses').click();
  const marks = (name: string) => card(app, name).getByRole('img', { name: /the key$/ });
  await expect(marks('Heal')).toHaveAccessibleName('Writes the key');
  await expect(marks('Ask')).toHaveAccessibleName('Reads the key');
  await expect(marks('Hear')).toHaveCount(0);
  await expect(row.getByRole('list', { name: 'Read by' }).getByRole('button')).toHaveText([
    /^Ask/,
    /^Hit/,
  ]);
  await row.getByRole('list', { name: 'Written by' }).getByRole('button').click();
  await expect(textbox(properties(app), 'Name')).toHaveValue('Heal');

  await choose(combobox(row, 'Type'), 'int');
  await expect(textbox(row, 'Starting value')).toHaveValue('2');
  await expect(textbox(properties(app), 'Value')).toHaveValue('7');

  await button(row, 'Delete key').click();
  await expect(app.page.getByText('It is still used by Heal, Ask and event Hit.')).toBeVisible();
  expect((await save()).keys).toEqual([{ name: 'hurt', type: 'bool' }]);
  await button(group(panel, 'Used but not declared'), 'Declare').click();
  expect((await save()).keys[1]).toEqual({ name: 'health', type: 'double' });
});

test('an event sets keys, and a timestamp is set on one and clears another', async () => {
  const { app, panel, keyboard, save } = await open('events.bt.json');
  async function add(kind: string, name: string) {
    await button(panel, `Add ${kind}`).click();
    await expect(
      panel.getByRole('textbox', { name: 'Name' }).and(panel.locator(':focus')),
    ).toBeVisible();
    await keyboard.type(name);
    await keyboard.press('Enter');
  }
  await add('event', 'Rest');
  await add('event', 'Hit');
  await choose(combobox(panel, 'Add a key to set'), 'hurt');
  await type(textbox(panel, 'Value for hurt'), 'not hurt');
  await add('timestamp', 'Calm');
  await add('timestamp', 'Struck');
  await choose(combobox(panel, 'Set on'), 'Hit');
  await choose(combobox(panel, 'Clears'), 'Calm');
  expect(await save()).toMatchObject({
    events: [{ name: 'Rest' }, { name: 'Hit', set: { hurt: 'not hurt' } }],
    timestamps: [
      { name: 'Calm', setOn: 'Rest' },
      { name: 'Struck', setOn: 'Hit', clears: 'Calm' },
    ],
  });
  expect(await violations(app)).toEqual([]);
});

test('the blackboard nodes pick declared keys from a dropdown', async () => {
  const { app, save } = await open('dropdowns.bt.json');
  const panel = properties(app);
  await select(app, 'Set');
  await choose(combobox(panel, 'Key'), 'home');
  await enter(textbox(panel, 'Value y'), '4');
  await select(app, 'Bool');
  await choose(combobox(panel, 'Key'), 'alert');
  await choose(combobox(panel, 'Value'), 'false');
  await select(app, 'Compare');
  await choose(combobox(panel, 'Left key'), 'alert');
  await choose(combobox(panel, 'Right key'), 'armed');
  expect((await save()).root).toMatchObject({
    params: { key: 'home', value: [0, 4] },
    decorators: [
      { params: { key: 'alert', value: false } },
      { params: { left: 'alert', right: 'armed' } },
    ],
  });

  await app.page.getByRole('tree', { name: 'Tree canvas' }).click({ position: { x: 20, y: 20 } });
  await expect(panel).toBeHidden();
  await expect(group(blackboard(app), 'Timestamps')).toBeInViewport();
});

test('each agent starts from the starting values and then keeps its own', async () => {
  const { app, panel, save } = await open('play.bt.json');
  await enter(textbox(group(panel, 'key ammo'), 'Starting value'), '12');
  await app.open('two.scene.json');
  await app.page.getByRole('button', { name: 'Play', exact: true }).click();
  await app.page.getByRole('button', { name: 'AI Debugger' }).click();
  const page = await app.debuggerWindow();
  const live = page.getByRole('region', { name: 'Blackboard' });
  const watch = (name: string) => page.getByRole('option', { name }).click();

  // A script makes a key by setting it, and reads one that was never set as false, 0 or "".
  await expect(textbox(live, 'made')).toHaveValue("false 0 ''");
  await expect(textbox(live, 'ammo')).toHaveValue('12');
  await enter(textbox(live, 'ammo'), '3');
  await expect(textbox(live, 'ammo')).toHaveValue('3');
  await watch('Bob');
  await expect(textbox(live, 'ammo')).toHaveValue('12');
  await watch('Ann');
  await expect(textbox(live, 'ammo')).toHaveValue('3');
  await app.page.bringToFront();
  await app.open('play.bt.json');
  expect((await save()).keys).toEqual([{ name: 'ammo', type: 'int', value: 12 }]);
});
