import AxeBuilder from '@axe-core/playwright';
import { expect, test, useApp } from '../harness/test';
import { BRAIN, middle, node, openTree, treeFile } from './canvas';

const app = useApp({ files: { 'think.lua': 'function OnStateUpdate() end\n' } });

test('a whole tree is built, walked and rearranged without the mouse', async () => {
  const { page, selected, press, choose, expectSaved } = await openTree(app(), {});
  for (const [key, type] of [
    ['Space', 'Selector'],
    ['Space', 'Sequence'],
    ['Space', 'Wait'],
    ['Space', 'Log'],
    ['d', 'Cooldown'],
  ]) {
    await press(key);
    await choose(type);
  }
  await press('ArrowDown', 'ArrowUp', 'F2');
  await page.keyboard.type('Attack\n');
  await press('Shift+Space');
  await choose('Idle');
  await expectSaved('Selector(Attack(Wait [Cooldown]Log) Idle)');

  for (const [key, name] of [
    ['ArrowLeft', 'Attack'],
    ['ArrowDown', 'Wait'],
    ['ArrowRight', 'Log'],
    ['Shift+ArrowUp', 'Cooldown'],
    ['Shift+ArrowDown', 'Log'],
  ]) {
    await press(key);
    await expect(selected).toHaveAccessibleName(name);
  }
  await press('l');
  await choose('Selector');
  await press('Mod+ArrowLeft');
  await expectSaved('Selector(Attack(Wait) [Cooldown]Log Idle)');
});

test('nodes are copied to another tree with new ids and the keys that they need', async () => {
  const keys = [
    { name: 'seen', type: 'bool', value: true },
    { name: 'unused', type: 'int' },
  ];
  const check = node('Look', 'Check', { params: { expression: 'seen' } });
  const from = await openTree(app(), { keys, root: node('Watch', 'Sequence', {}, check) });
  await from.card('Watch').click();
  await from.press('Mod+C');

  const { card, press, saved, expectSaved } = await openTree(app(), { root: BRAIN });
  await press('Mod+V');
  await expectSaved('Brain(Fight(Aim Fire) Rest) | Watch(Look)');
  const file = await saved();
  expect(file.keys).toEqual([keys[0]]);
  expect(file.detached[0].id).not.toBe('Watch');

  await card('Aim').click();
  await press('Mod+D');
  await card('Rest').click();
  await press('Mod+X');
  await expect(card('Rest')).toHaveCount(0);
  await card('Fight').click();
  await press('Mod+Shift+V');
  await expectSaved('Brain(Fight(Aim Aim Fire Rest)) | Watch(Look)');
});

test('the clipboard is the system’s, so another window’s nodes paste, and other text is explained', async () => {
  const { page, press, expectSaved } = await openTree(app(), {});
  const paste = async (text: string) => {
    await page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await press('Mod+Shift+V');
  };
  await paste('milk, eggs');
  await expect(page.getByText('The clipboard holds no nodes.')).toBeVisible();
  await paste(JSON.stringify(treeFile({ detached: [BRAIN] })));
  await expectSaved('Brain(Fight(Aim Fire) Rest)');
});

test('a node is disabled, changes type keeping what fits, and is wrapped', async () => {
  const decorators = [node('Limit', 'TimeLimit', { params: { seconds: 7 } })];
  const { card, menu, choose, press, saved, expectSaved } = await openTree(app(), {
    root: { ...BRAIN, decorators },
  });
  await menu(card('Fight'), 'Disabled');
  await expect(card('Aim')).toHaveAccessibleDescription(/does not run/);
  await menu(card('Limit'), 'Change type…');
  await choose('Cooldown');
  await card('Aim').click();
  await press('Shift+ArrowRight', 'Mod+G');
  await choose('Parallel');
  await expectSaved('[Limit]Brain(Fight(Parallel(Aim Fire)) Rest)');
  const { root } = await saved();
  expect(root.decorators[0]).toMatchObject({ type: 'Cooldown', params: { seconds: 7 } });
  expect(root.children[0].disabled).toBe(true);
});

test('a branch is extracted, entered by a double-click, left by going back, and inlined', async () => {
  const think = node('Think', 'LuaTask', { params: { script: 'think.lua' } });
  const root = { ...BRAIN, children: [...BRAIN.children!, think] };
  const { page, card, menu, press, expectSaved } = await openTree(app(), { root });
  await menu(card('Fight'), 'Extract to a subtree…');
  await expect(page.getByRole('textbox', { name: 'Name of the new tree' })).toHaveValue('fight');
  await press('Enter');
  await expect(card('Aim')).toHaveCount(0);
  await expectSaved('Brain(Fight Rest Think)');

  await card('Fight').dblclick();
  const subtree = page.getByRole('tabpanel', { name: 'fight.bt.json' });
  await expect(subtree.getByRole('treeitem', { name: 'Aim' })).toBeVisible();
  await page.getByRole('button', { name: 'Go back' }).click();
  await card('Think').dblclick();
  await expect(page.getByRole('tabpanel', { name: 'think.lua' })).toContainText('OnStateUpdate');
  await page.getByRole('button', { name: 'Go back' }).click();

  await menu(card('Fight'), 'Inline subtree');
  await expectSaved('Brain(Fight(Aim Fire) Rest Think)');
});

test('an inline that would change behaviour, here or for a caller, says so and can be cancelled', async () => {
  const keys = [
    { name: 'n', type: 'int' },
    { name: 'seen', type: 'bool' },
  ];
  const params = { tree: 'counter.bt.json', keys: { n: 'hits' } };
  const call = node('Count', 'Subtree', { params });
  const events = [{ name: 'Hit', set: { n: 'n + 1', seen: 'true' } }];
  app().write({ 'counter.bt.json': treeFile({ keys, events, root: node('Tally', 'Idle') }) });
  const { page, path, card, menu, press, saved } = await openTree(app(), {
    keys: [{ name: 'hits', type: 'int', value: 0 }, keys[1]],
    events: [{ name: 'Hit', set: { seen: 'false' } }],
    root: node('Watch', 'Sequence', {}, call),
  });
  const here = node('Here', 'Subtree', { params: { tree: path } });
  app().write({ 'chief.bt.json': treeFile({ root: node('Both', 'Sequence', {}, call, here) }) });
  await page.getByRole('treeitem', { name: 'chief.bt.json', exact: true }).waitFor();

  await menu(card('Count'), 'Inline subtree');
  const dialog = page.getByRole('dialog', { name: 'Inline subtree anyway?' });
  await expect(dialog.getByRole('listitem')).toHaveText([
    'The event "Hit" would set "seen" once, and not twice.',
    'For the calling tree chief.bt.json: The event "Hit" would set "hits" twice, and not once.',
  ]);
  await press('Escape');
  await expect(dialog).toBeHidden();
  expect((await saved()).root.children[0].type).toBe('Subtree');

  await menu(card('Count'), 'Inline subtree');
  await dialog.getByRole('button', { name: 'Inline subtree' }).click();
  await expect.poll(async () => (await saved()).root.children[0].type).toBe('Idle');
  expect((await saved()).events).toEqual([
    { name: 'Hit', set: { hits: 'hits + 1', seen: 'true' } },
  ]);
});

test('the View menu’s Auto layout and Zoom to content show everything and keep the order', async () => {
  const layout = { Brain: [0, 100], Fight: [2500, 300], Rest: [-2500, 900] };
  const { card, expectSaved } = await openTree(app(), { root: BRAIN, layout });
  // Playwright cannot reach a native menu, and a window does not tell its own. It is caught when
  // the app next brings it up to date, as it does for a new selection.
  const caught = await app().electron.evaluateHandle(({ Menu }) => {
    const find = Menu.prototype.getMenuItemById;
    const menus: Electron.Menu[] = [];
    Menu.prototype.getMenuItemById = function (id) {
      menus.push(this);
      return find.call(this, id);
    };
    return menus;
  });
  await card('Brain').click();
  await expect.poll(() => caught.evaluate((menus) => menus.length)).toBeGreaterThan(0);
  const fromViewMenu = (label: string) =>
    caught.evaluate(([menu], wanted) => {
      const view = menu.items.find((item) => item.label.replace('&', '') === 'View')!;
      view.submenu!.items.find((item) => item.label === wanted)!.click({});
    }, label);
  await fromViewMenu('Auto layout');
  await fromViewMenu('Zoom to content');
  for (const name of ['Root', 'Aim', 'Rest']) await expect(card(name)).toBeInViewport({ ratio: 1 });
  expect((await middle(card('Fight'))).x).toBeLessThan((await middle(card('Rest'))).x);
  await expectSaved('Brain(Fight(Aim Fire) Rest)');
});

test('a comment is written on the canvas, edited, and shown as plain text', async () => {
  const { page, surface, card, press, saved } = await openTree(app(), { root: BRAIN });
  await press('c');
  await page.keyboard.type('Draft\n');
  await card('Comment: Draft').dblclick();
  await page.keyboard.type('<b>Why</b>\n');
  await expect(surface.getByText('<b>Why</b>')).toBeVisible();
  expect((await saved()).notes).toMatchObject([{ text: '<b>Why</b>' }]);
});

test('a state machine’s transitions are drawn, and go with their state', async () => {
  const transitions = [
    { from: 'Calm', to: 'Angry', on: 'Hit' },
    { from: '*', to: 'Calm', after: 'success' },
  ];
  const root = node(
    'Mood',
    'StateMachine',
    { params: { transitions } },
    node('Calm', 'Idle'),
    node('Angry', 'Wait'),
  );
  const { panel, card, press } = await openTree(app(), { root });
  const drawn = panel.getByRole('img', { name: /^Transition/ });
  await expect(drawn).toHaveCount(2);
  await expect(panel.getByRole('img', { name: 'from Calm to Angry, on Hit' })).toBeVisible();
  await card('Angry').click();
  await press('Delete');
  await expect(drawn).toHaveAccessibleName('Transition from any state to Calm, after success');
});

test('nodes that share an id are not lost', async () => {
  const twin = { ...node('Twin', 'Idle'), id: 'Aim' };
  const { panel, card } = await openTree(app(), { root: BRAIN, detached: [twin] });
  await panel.getByRole('button', { name: 'Give them new ids' }).click();
  await expect(card('Twin')).toBeVisible();
});

test('the canvas and its create menu pass an accessibility check', async () => {
  const decorators = [node('Seen', 'Blackboard', { params: { key: 'seen', aborts: 'self' } })];
  const { page, card, press } = await openTree(app(), {
    root: { ...BRAIN, decorators },
    detached: [node('Loose', 'Wait')],
    notes: [{ id: 'note', text: 'Why' }],
  });
  const faults = async (within: string) => {
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(within).analyze();
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  };
  await card('Seen').click();
  expect(await faults('[role=tabpanel]:not([inert])')).toEqual([]);
  await press('Space');
  expect(await faults('dialog')).toEqual([]);
  await press('Escape');
});
