import { expect, test, useApp } from '../harness/test';
import { BRAIN, middle, node, openTree } from './canvas';

const app = useApp({ files: {} });

test('a right-click finds a node by its other name, shows its help and adds it unlinked', async () => {
  const { page, card, pin, spot, drag, expectSaved } = await openTree(app(), {});
  await expect(page.getByText('Start with a Selector or a Sequence')).toBeVisible();
  const at = await spot(0.5, 0.4);
  await page.mouse.click(at.x, at.y, { button: 'right' });
  const menu = page.getByRole('dialog', { name: 'Create new node' });
  await menu.getByRole('combobox').fill('Mem Sequence');
  await expect(menu.getByRole('option').first()).toHaveAccessibleName('Sequence');
  await expect(menu.getByRole('status')).toContainText('in order until one fails');
  await menu.getByRole('option').first().click();

  await expect(card('Sequence')).toHaveAccessibleDescription(/does not run/);
  await expectSaved('- | Sequence');
  await drag(pin('Output', 'Root'), pin('Input', 'Sequence'));
  await expect(card('Sequence')).not.toHaveAccessibleDescription(/does not run/);
  await expectSaved('Sequence');
});

test('a drag from either pin into empty space makes a node that is already linked', async () => {
  const tree = await openTree(app(), { root: BRAIN, detached: [node('Loose', 'Idle')] });
  const { card, pin, drag, choose, press, expectSaved } = tree;
  await expect(pin('Output', 'Aim')).toHaveCount(0);
  const [fight, aim] = [await middle(card('Fight')), await middle(card('Aim'))];
  await drag(pin('Output', 'Fight'), { x: fight.x, y: aim.y + 100 });
  await choose('Log');
  await drag(pin('Input', 'Loose'), {
    x: (await middle(card('Loose'))).x,
    y: (await middle(card('Root'))).y,
  });
  await choose('Inverter');
  await expectSaved('Brain(Fight(Aim Log Fire) Rest) | Inverter(Loose)');
  await press('Mod+Z', 'Mod+Z');
  await expectSaved('Brain(Fight(Aim Fire) Rest) | Loose');
});

test('a new link replaces the old one, and a loop is refused with the reason', async () => {
  const detached = [node('Not', 'Inverter', {}, node('Old', 'Idle'))];
  const { page, card, pin, drag, dragTo, expectSaved } = await openTree(app(), {
    root: BRAIN,
    detached,
  });
  await dragTo(pin('Output', 'Fight'), card('Brain'));
  await expect(page.getByText('That would make a loop')).toBeVisible();
  await page.mouse.up();
  await expectSaved('Brain(Fight(Aim Fire) Rest) | Not(Old)');

  await drag(pin('Input', 'Fire'), card('Brain'));
  await drag(pin('Output', 'Not'), pin('Input', 'Rest'));
  await expectSaved('Brain(Fight(Aim) Fire) | Not(Rest) | Old');
  await drag(pin('Output', 'Root'), pin('Input', 'Not'));
  await expectSaved('Not(Rest) | Old | Brain(Fight(Aim) Fire)');
});

test('a sideways drag takes the branch along, shows its new number, and is one step', async () => {
  const { page, card, dragTo, press, expectSaved } = await openTree(app(), { root: BRAIN });
  const [aim, rest] = [await middle(card('Aim')), await middle(card('Rest'))];
  const beyond = { x: rest.x + 210, y: rest.y };
  await expect(card('Fight').getByText('1', { exact: true })).toBeVisible();

  await dragTo(card('Fight'), beyond);
  await expect(card('Fight').getByText('2', { exact: true })).toBeVisible();
  await expect(card('Rest').getByText('1', { exact: true })).toBeVisible();
  expect((await middle(card('Aim'))).x).toBeGreaterThan(aim.x + 300);
  await press('Escape');
  await page.mouse.up();
  expect(await middle(card('Aim'))).toEqual(aim);

  await dragTo(card('Fight'), beyond);
  await page.mouse.up();
  await expectSaved('Brain(Rest Fight(Aim Fire))');
  await press('Mod+Z');
  await expectSaved('Brain(Fight(Aim Fire) Rest)');
  await press('Mod+Shift+Z');
  await expectSaved('Brain(Rest Fight(Aim Fire))');
});

test('Del and the context menu delete nodes and links, but never the Root', async () => {
  const { page, card, linkInto, menu, press, expectSaved } = await openTree(app(), { root: BRAIN });
  await card('Root').click();
  await press('Delete');
  await expect(page.getByText('The Root cannot be deleted.')).toBeVisible();
  await card('Aim').click();
  await press('Delete');
  await menu(card('Fight'), 'Delete');
  await expectSaved('Brain(Rest) | Fire');

  const link = await linkInto('Rest');
  await page.mouse.click(link.x, link.y, { button: 'right' });
  await page.getByRole('menuitem', { name: 'Delete link' }).click();
  const top = await linkInto('Brain');
  await page.mouse.click(top.x, top.y);
  await press('Delete');
  await expectSaved('- | Fire | Rest | Brain');
});

test('a decorator dropped on a link goes into it, and turns into a row and back', async () => {
  const detached = [node('Not', 'Inverter')];
  const { card, linkInto, drag, menu, expectSaved } = await openTree(app(), {
    root: BRAIN,
    detached,
  });
  await drag(card('Not'), await linkInto('Fight'));
  await expectSaved('Brain(Not(Fight(Aim Fire)) Rest)');
  await menu(card('Not'), 'Turn into a row');
  await expectSaved('Brain([Not]Fight(Aim Fire) Rest)');
  await menu(card('Not'), 'Turn into a standing node');
  await expectSaved('Brain(Not(Fight(Aim Fire)) Rest)');
});

test('rows are added, selected, reordered and dragged to another node', async () => {
  const { card, selected, drag, menu, choose, expectSaved } = await openTree(app(), {
    root: BRAIN,
  });
  for (const [item, type] of [
    ['Add decorator…', 'Cooldown'],
    ['Add decorator…', 'Inverter'],
    ['Add service…', 'Update Key'],
  ]) {
    await menu(card('Rest'), item);
    await choose(type);
  }
  await card('Inverter').click();
  await expect(selected).toHaveAccessibleName('Inverter');
  const top = await middle(card('Cooldown'));
  await drag(card('Inverter'), { x: top.x, y: top.y - 6 });
  await expectSaved('Brain(Fight(Aim Fire) [Inverter Cooldown]Rest{UpdateKey})');
  await drag(card('Cooldown'), card('Aim'));
  await drag(card('Update Key'), card('Brain'));
  await expectSaved('Brain{UpdateKey}(Fight([Cooldown]Aim Fire) [Inverter]Rest)');
});

test('selecting an observing decorator shades what it can interrupt, and nothing else', async () => {
  const decorators = [node('Seen', 'Blackboard', { params: { key: 'seen', aborts: 'both' } })];
  const chase = node('Chase', 'Sequence', { decorators }, node('Run', 'Idle'));
  const root = node('Brain', 'Selector', {}, node('Flee', 'Idle'), chase, node('Rest', 'Idle'));
  const { panel, surface, card } = await openTree(app(), {
    root,
    keys: [{ name: 'seen', type: 'bool' }],
  });
  const shaded = (description: RegExp) => surface.getByRole('treeitem', { description });
  await card('Seen').click();
  await expect(shaded(/own branch/)).toHaveText([/Chase/, /Run/]);
  await expect(shaded(/lower priority/)).toHaveText([/Rest/]);
  await expect(panel.getByRole('note')).toContainText('lower priorities');
  await card('Chase').click();
  await expect(shaded(/interrupted/)).toHaveCount(0);
});

test('a selected node is edited in the panel, its problems show on it, and the background gives the blackboard', async () => {
  const { page, card, spot, menu, choose } = await openTree(app(), { root: BRAIN });
  const properties = page.getByRole('region', { name: 'Properties' });
  await card('Aim').click();
  await properties.getByRole('textbox', { name: 'Name' }).fill('Take aim');
  await menu(card('Rest'), 'Change type…');
  await choose('Subtree');
  await expect(card('Take aim')).toBeVisible();
  await expect(card('Rest').getByRole('img', { name: /^Error: / })).toBeVisible();

  await menu(card('Brain'), 'Folded');
  await expect(card('Brain').getByTitle('there are problems inside')).toBeVisible();

  const background = await spot(0.05, 0.8);
  await page.mouse.click(background.x, background.y);
  await expect(properties).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Blackboard' })).toBeVisible();
});

test('a box selects several nodes, which move together', async () => {
  const { card, selected, drag, spot, page } = await openTree(app(), { root: BRAIN });
  const fire = await middle(card('Fire'));
  await drag(await spot(0.02, 0.8), fire);
  await expect(selected).toHaveText([/Aim/, /Fire/]);
  await card('Rest').click({ modifiers: ['Shift'] });
  await expect(selected).toHaveCount(3);
  const rest = await middle(card('Rest'));
  await drag(fire, { x: fire.x, y: fire.y + 60 });
  expect((await middle(card('Rest'))).y).toBeCloseTo(rest.y + 60, 0);
  const background = await spot(0.05, 0.8);
  await page.mouse.click(background.x, background.y);
  await expect(selected).toHaveCount(0);
});

test('a branch folds without changing the file, and unfolds when something in it is found', async () => {
  const { page, path, card, surface, selected, press, choose } = await openTree(app(), {
    root: BRAIN,
  });
  await surface.getByRole('button', { name: 'Fold Fight' }).click();
  await expect(card('Aim')).toHaveCount(0);
  await expect(surface.getByRole('button', { name: 'Unfold Fight' })).toHaveText('+2');
  await expect(page.getByRole('tab', { name: path, exact: true })).toBeVisible();
  await press('Mod+F');
  await choose('Fire');
  await expect(selected).toHaveAccessibleName('Fire');
});

test('a large tree opens readable at its Root, and is crossed by minimap, wheel and drag', async () => {
  const group = (g: number) =>
    node(
      `Group ${g}`,
      'Sequence',
      {},
      ...Array.from({ length: 24 }, (_, i) => node(`Task ${g}.${i}`, 'Idle')),
    );
  const root = node('Top', 'Selector', {}, ...Array.from({ length: 200 }, (_, g) => group(g)));
  const { page, panel, surface, card, spot, dragTo } = await openTree(app(), { root });
  await expect(card('Root')).toBeInViewport();
  expect((await card('Top').boundingBox())!.width).toBeGreaterThan(130);
  expect(await surface.getByRole('treeitem').count()).toBeLessThan(100);

  await panel.getByRole('img', { name: 'Minimap' }).click({ position: { x: 8, y: 60 } });
  const before = await middle(card('Task 0.0'));
  const from = await spot(0.2, 0.85);
  await dragTo(from, { x: from.x + 100, y: from.y }, 'right');
  await page.mouse.up({ button: 'right' });
  await expect.poll(async () => (await middle(card('Task 0.0'))).x).toBeCloseTo(before.x + 100, 0);
  await expect(page.getByRole('dialog')).toHaveCount(0);

  for (let notch = 0; notch < 7; notch++) await page.mouse.wheel(0, 240);
  await expect(panel.getByRole('img', { name: 'Overview of the tree' })).toBeVisible();
  await expect(surface.getByRole('treeitem')).toHaveText(['Root']);
});
