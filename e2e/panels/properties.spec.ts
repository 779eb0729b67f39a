import { expect, test, useApp } from '../harness/test';
import { button, card, choose, combobox, enter, group, node } from './project';
import { properties, saved, select, textbox, tree, type, violations } from './project';

const keys = [
  { name: 'health', type: 'float', value: 100 },
  { name: 'hurt', type: 'bool' },
  { name: 'home', type: 'vec2' },
];
const under = (type: string, ...children: object[]) =>
  tree({ keys, root: node('Top', type, undefined, { children }) });
const waits = under('RandomSelector', node('A', 'Wait', { seconds: 2 }), node('B', 'Wait'));

const getApp = useApp({
  files: {
    'typing.bt.json': waits,
    'binding.bt.json': waits,
    'several.bt.json': waits,
    'rows.bt.json': under('Parallel', node('A', 'Idle'), node('B', 'Idle')),
    'expression.bt.json': under(
      'Sequence',
      node('A', 'Check'),
      node('B', 'SetKey', { key: 'health', value: 1 }),
    ),
    'machine.bt.json': under('StateMachine', node('Calm', 'Idle'), node('Angry', 'Idle')),
    'odd-machine.bt.json': tree({
      root: node(
        'Top',
        'StateMachine',
        { transitions: ['Calm', 7] },
        { children: [node('Calm', 'Idle')] },
      ),
    }),
    'caller.bt.json': under('Sequence', node('A', 'Subtree', { values: { gone: 1 } })),
    'called.bt.json': tree({
      keys: [
        { name: 'life', type: 'float' },
        { name: 'speed', type: 'int' },
      ],
      root: node('A', 'Idle'),
    }),
    'cast.keys.json': {
      format: 'espalier-keys',
      version: 1,
      keys: [
        { name: 'ammo', type: 'int' },
        { name: 'spare', type: 'int' },
      ],
    },
    'soldier.bt.json': tree({
      uses: ['cast.keys.json'],
      root: node('A', 'Subtree', { tree: 'fight.bt.json', keys: { ammo: 'spare' } }),
    }),
    'fight.bt.json': tree({
      uses: ['cast.keys.json'],
      keys: [{ name: 'range', type: 'float' }],
      root: node('A', 'Idle'),
    }),
    'warning.bt.json': under('Sequence', node('A', 'Selector'), node('B', 'Wait', { secnds: 2 })),
    'lua.bt.json': under(
      'Sequence',
      node('A', 'Idle', undefined, { decorators: [node('D', 'LuaCondition')] }),
    ),
  },
});

async function openAt(path: string, name: string) {
  const app = getApp();
  await app.open(path);
  await select(app, name);
  return { app, panel: properties(app), keyboard: app.page.keyboard, save: () => saved(app, path) };
}

test('bad input is explained in place, and a half-typed value is never lost', async () => {
  const { app, panel, keyboard, save } = await openAt('typing.bt.json', 'A');
  const time = textbox(panel, 'Time');
  await enter(time, '-1');
  await expect(time).toHaveAccessibleDescription('It must be at least 0.');
  await enter(time, 'soon');
  await expect(time).toHaveAccessibleDescription('"soon" is not a number.');
  expect((await save()).root.children[0].params).toEqual({ seconds: 2 });
  await keyboard.press('Escape');
  await expect(time).toHaveValue('2');

  await type(time, '2,5');
  expect((await save()).root.children[0].params).toEqual({ seconds: 2.5 });
  await type(textbox(panel, 'Comment'), 'Rests');
  await select(app, 'B');
  await expect(textbox(panel, 'Comment')).toHaveValue('');
  await enter(textbox(panel, 'Name'), 'Nap');
  await expect(card(app, 'Nap')).toBeVisible();
  await keyboard.press('ControlOrMeta+Z');
  await expect(textbox(panel, 'Name')).toHaveValue('B');
  const [a, b] = (await save()).root.children;
  expect([a.comment, b.comment]).toEqual(['Rests', undefined]);
});

test('a number binds to a numeric key, which can be made on the spot in one undo step', async () => {
  const { app, panel, keyboard, save } = await openAt('binding.bt.json', 'A');
  await button(panel, 'Read Time from a key').click();
  await combobox(panel, 'Time').click();
  const options = app.page.getByRole('listbox', { name: 'Time' }).getByRole('option');
  await expect(options).toHaveText([/health/, /New key…/]);
  await keyboard.type('home');
  await expect(options).toHaveText([/home.*is vec2, not .*float/, /New key…/]);
  await expect(options.first()).toBeDisabled();
  await keyboard.press('ControlOrMeta+A');
  await keyboard.type('patience');
  await options.getByText('New key “patience”…').click();
  await button(app.page.getByRole('dialog', { name: 'New key' }), 'Create').click();
  const bound = await save();
  expect(bound.keys.at(-1)).toEqual({ name: 'patience', type: 'float' });
  expect(bound.root.children[0].params).toEqual({ seconds: { key: 'patience' } });

  await keyboard.press('ControlOrMeta+Z');
  await expect(textbox(panel, 'Time')).toHaveValue('2');
  expect((await save()).keys).toEqual(keys);
});

test('several nodes are edited at once, and the Root holds the settings of the tree', async () => {
  const { app, panel, save } = await openAt('several.bt.json', 'A');
  await select(app, 'B', 'Shift');
  await expect(textbox(panel, 'Time')).toHaveAttribute('placeholder', 'Mixed');
  await enter(textbox(panel, 'Time'), '4');
  await enter(textbox(panel, 'Weight'), '3');
  await panel.getByRole('checkbox', { name: 'Disabled' }).check();
  await select(app, 'Root');
  await choose(combobox(panel, 'When finished'), 'Stop');
  const edited = { params: { seconds: 4 }, weight: 3, disabled: true };
  expect(await save()).toMatchObject({
    whenFinished: 'stop',
    root: { children: [edited, edited] },
  });
});

test('decorators and services are added, selected, reordered and deleted', async () => {
  const { app, panel, keyboard, save } = await openAt('rows.bt.json', 'Top');
  await choose(combobox(panel, 'Succeed on'), 'At least');
  await enter(textbox(panel, 'Succeed on count'), '3');
  await expect(panel.getByRole('alert')).toContainText('more than the number of children');
  await enter(textbox(panel, 'Succeed on count'), '1');
  async function add(kind: string, title: string) {
    await button(panel, `Add ${kind}`).click();
    await keyboard.type(title);
    await keyboard.press('Enter');
    await expect(panel.getByRole('heading', { name: title })).toBeVisible();
    await button(panel, 'Back to Top').click();
  }
  await add('decorator', 'Inverter');
  await add('decorator', 'Cooldown');
  await add('service', 'Update Key');
  await button(panel, 'More for decorator 2').click();
  await app.page.getByRole('menuitem', { name: 'Move up' }).click();
  await button(panel, 'More for service 1').click();
  await app.page.getByRole('menuitem', { name: 'Delete service' }).click();
  await group(panel, 'Decorators')
    .getByRole('button', { name: /^Cooldown/ })
    .click();
  await enter(textbox(panel, 'Tag'), 'shout');
  const { root } = await save();
  expect(root.params).toEqual({ succeedOn: 1 });
  expect(root.decorators).toMatchObject([{ params: { tag: 'shout' } }, { type: 'Inverter' }]);
  expect(root.services).toBeUndefined();
});

test('an expression completes names and shows its fault as it is typed', async () => {
  const { app, panel, keyboard, save } = await openAt('expression.bt.json', 'A');
  const field = textbox(panel, 'Expression');
  await type(field, 'hea');
  await expect(app.page.getByRole('option', { name: /^health/, selected: true })).toBeVisible();
  await keyboard.press('Tab');
  await expect(field).toHaveAccessibleDescription(/must be true or false, but it is a number/);
  await keyboard.type(' = 3');
  await expect(field).toHaveAccessibleDescription(/Write == instead/);
  expect((await save()).root.children[0].params).toBeUndefined();
  await type(field, 'health < 30');
  expect((await save()).root.children[0].params).toEqual({ expression: 'health < 30' });
  await keyboard.press('ControlOrMeta+Z');
  expect((await save()).root.children[0].params).toBeUndefined();

  await select(app, 'B');
  await button(panel, 'Use an expression').click();
  await keyboard.type('health - 10');
  await select(app, 'A');
  expect((await save()).root.children[1].params).toEqual({
    key: 'health',
    expression: 'health - 10',
  });
});

test("a state machine's transitions take an event, an expression or a result", async () => {
  const { app, panel, keyboard, save } = await openAt('machine.bt.json', 'Top');
  for (let i = 0; i < 3; i++) await button(panel, 'Add transition').click();
  const [first, second, third] = [1, 2, 3].map((n) => group(panel, `Transition ${n}`));
  await choose(combobox(first!, 'Trigger'), 'On');
  await type(combobox(first!, 'Event'), 'Hit');
  await app.page.getByRole('option', { name: 'New event “Hit”' }).click();
  await choose(combobox(second!, 'Result'), 'it fails');
  await choose(combobox(third!, 'From'), 'Any state');
  await choose(combobox(third!, 'Trigger'), 'When');
  await type(textbox(third!, 'Expression'), 'health < 5');
  await keyboard.press('Enter');
  await button(third!, 'More').click();
  await app.page.getByRole('menuitem', { name: 'Move up' }).click();
  const { events, root } = await save();
  expect(events).toEqual([{ name: 'Hit' }]);
  expect(root.params.transitions).toEqual([
    { from: 'Calm', to: 'Angry', on: 'Hit' },
    { from: '*', to: 'Angry', when: 'health < 5' },
    { from: 'Angry', to: 'Calm', after: 'failure' },
  ]);
  expect(await violations(app)).toEqual([]);
});

test('a transition that is no object can be seen and removed', async () => {
  const { app, panel, save } = await openAt('odd-machine.bt.json', 'Top');
  await expect(group(panel, 'Transition 2')).toBeVisible();
  await button(group(panel, 'Transition 1'), 'More').click();
  await app.page.getByRole('menuitem', { name: 'Delete transition' }).click();
  expect((await save()).root.params.transitions).toEqual([7]);
});

test("a subtree's keys are mapped or given values", async () => {
  const { panel, save } = await openAt('caller.bt.json', 'A');
  await choose(combobox(panel, 'Tree'), 'called.bt.json');
  await choose(combobox(panel, 'life'), 'health');
  await choose(combobox(panel, 'speed'), 'Private, starting as');
  await enter(textbox(panel, 'Starting value of speed'), '4');
  await button(panel, 'Remove gone').click();
  expect((await save()).root.children[0].params).toEqual({
    tree: 'called.bt.json',
    keys: { life: 'health' },
    values: { speed: 4 },
  });
});

test('the keys of a set that both trees use are folded away, unless they are mapped', async () => {
  const { panel } = await openAt('soldier.bt.json', 'A');
  await expect(combobox(panel, 'range')).toBeVisible();
  await choose(combobox(panel, 'ammo'), 'Shared by name');
  await expect(combobox(panel, 'ammo')).toHaveValue('Shared by name');
  await expect(combobox(panel, 'spare')).toBeHidden();
  await button(panel, 'Show to map').click();
  await expect(combobox(panel, 'spare')).toBeVisible();
});

test('a warning is silenced and heard again, and an unknown parameter removed', async () => {
  const { app, panel, save } = await openAt('warning.bt.json', 'B');
  const problems = group(panel, 'Problems');
  await button(
    problems.getByRole('listitem').filter({ hasText: 'secnds' }),
    'Silence this warning',
  ).click();
  await expect(problems).not.toContainText('secnds');
  expect((await save()).root.children[1].silence).toEqual(['unknown-param']);
  await button(problems, 'Warn again of unknown-param').click();
  await expect(problems).toContainText('Wait has no parameter "secnds"');
  expect(await violations(app)).toEqual([]);
  await button(problems, /seconds/).click();
  expect((await save()).root.children[1].params).toEqual({ seconds: 2 });
  await app.page.keyboard.press('ControlOrMeta+Z');
  await button(panel, 'Remove secnds').click();
  expect((await save()).root.children[1]).toEqual({ id: 'B', type: 'Wait', name: 'B' });
});

test('a missing script is explained at its field, and made from there', async () => {
  const { app, panel, keyboard, save } = await openAt('lua.bt.json', 'D');
  await expect(combobox(panel, 'Script')).toHaveAccessibleDescription(/This is needed/);
  await choose(combobox(panel, 'Add to Reads'), 'hurt');
  await choose(combobox(panel, 'Script'), 'New script…');
  await expect(app.page.getByRole('dialog', { name: 'New condition script' })).toBeVisible();
  await keyboard.type('ready');
  await keyboard.press('Enter');
  await expect(combobox(panel, 'Script')).toHaveValue('scripts/ready.lua');
  const { params } = (await save()).root.children[0].decorators[0];
  expect(params).toEqual({ script: 'scripts/ready.lua', reads: ['hurt'] });
  await button(panel, 'Open script').click();
  await expect(app.page.getByRole('textbox', { name: 'Script scripts/ready.lua' })).toContainText(
    'return true',
  );
});
