import { expectStatus, openDebugger, press, stop } from '../debugger/play';
import { expect, test, useApp } from '../harness/test';
import { violations } from '../panels/project';
import { BRAIN, middle, node, openTree, treeFile } from './canvas';

const app = useApp({
  files: {
    'rounds.bt.json': treeFile({
      root: node('Rounds', 'Sequence', {}, node('Nap', 'Wait', { params: { seconds: 900 } })),
    }),
  },
});

const outlineIn = (page) => page.getByRole('tree', { name: /^(Tree outline|Agent’s tree)$/ });
const rowIn = (page, name) => outlineIn(page).getByRole('treeitem', { name, exact: true });

/** Opens a tree on the canvas, whichever view the test before left. */
async function openCanvas(members) {
  const canvas = app().page.getByRole('button', { name: 'Canvas', exact: true });
  if (await canvas.isVisible()) await canvas.click();
  return openTree(app(), members);
}

async function openOutline(members) {
  const { page } = app();
  const tree = await openCanvas(members);
  await tree.card('Root').click();
  await tree.press('o');
  await expect(outlineIn(page)).toBeFocused();
  return { ...tree, row: (name) => rowIn(page, name) };
}

test('a tree is built, moved about and folded from the keyboard', async () => {
  const { page, row, press, choose, expectSaved, card } = await openOutline({ root: BRAIN });
  await press('ArrowDown', 'ArrowDown', 'Space');
  await choose('Idle');
  await expect(row('Idle')).toHaveAttribute('aria-selected', 'true');
  await press('F2');
  await page.getByRole('textbox', { name: 'Node name' }).fill('Duck');
  await press('Enter', 'Mod+ArrowUp', 'd');
  await choose('Cooldown');
  await expectSaved('Brain(Fight(Aim [Cooldown]Duck Fire) Rest)');

  await press('ArrowLeft', 'Alt+Shift+ArrowLeft');
  await expectSaved('Brain(Fight(Aim Fire) [Cooldown]Duck Rest)');
  await press('Shift+ArrowRight', 'Mod+x');
  await expect(row('Cooldown')).toBeHidden();
  await press('End', 'Mod+v');
  await expectSaved('Brain(Fight(Aim Fire) Duck [Cooldown]Rest)');

  await row('Aim').click();
  await press('ArrowLeft', 'ArrowLeft');
  await expect(row('Fight')).toContainText('2 nodes');
  expect(await violations({ page })).toEqual([]);
  await press('o');
  await expect(card('Fight')).toHaveAttribute('aria-selected', 'true');
  await expect(card('Fight')).toHaveAttribute('aria-expanded', 'false');
  await press('o', 'Delete');
  await expectSaved('Brain(Duck [Cooldown]Rest)');
});

test('rows and decorators are dragged, and have the canvas’s menu', async () => {
  const decorators = [node('Again', 'Loop')];
  const { page, row, drag, dragTo, menu, press, expectSaved } = await openOutline({
    root: BRAIN,
    detached: [node('Spare', 'Idle', { decorators })],
  });
  const title = (name) => row(name).getByText(name, { exact: true });
  await expect(row('Spare')).toContainText('not linked');
  const { x, y } = await middle(title('Fire'));
  await drag(title('Spare'), { x, y: y - 9 });
  await drag(row('Again'), title('Rest'));
  await expectSaved('Brain(Fight(Aim Spare Fire) [Again]Rest)');

  await dragTo(title('Brain'), title('Fight'));
  await expect(page.getByRole('status').filter({ hasText: 'would make a loop' })).toBeVisible();
  await page.mouse.up();
  await dragTo(title('Rest'), title('Fight'));
  await press('Escape');
  await page.mouse.up();
  await title('Aim').click();
  await title('Spare').click({ modifiers: ['Shift'] });
  await drag(title('Aim'), title('Brain'));
  await expectSaved('Brain(Fight(Fire) [Again]Rest Aim Spare)');

  await menu(title('Fight'), 'Disabled');
  await expect(row('Fire')).toHaveAttribute('aria-description', /does not run/);
});

test('in play it takes the canvas’s place, follows into a subtree, and says what refused', async () => {
  const hurt = { id: 'hurt', type: 'Condition', params: { expression: 'health < 30' } };
  const { page, surface } = await openCanvas({
    keys: [{ name: 'health', type: 'float', value: 80 }],
    root: node(
      'Brain',
      'Selector',
      {},
      node('Flee', 'Sequence', { decorators: [hurt] }, node('Run', 'Idle')),
      node('Duty', 'Subtree', { params: { tree: 'rounds.bt.json' } }),
    ),
  });
  await press(page, 'Step');
  const window = await openDebugger(app());
  await press(window, 'Outline');
  for (const each of [page, window]) {
    const path = each.getByRole('navigation', { name: 'Active path' });
    await expect(path.getByRole('link')).toHaveText([
      'Brain',
      /Duty\s*\(rounds\)/,
      'Rounds',
      'Nap',
    ]);
    await expectStatus(each, 'Nap', 'Running');
    await expect(rowIn(each, 'Nap')).toContainText(/\d s left/);
    await expect(rowIn(each, 'Flee')).toHaveAttribute(
      'aria-description',
      /1 node, health \(80\) < 30, refused/,
    );
    await expect(rowIn(each, 'Run')).toBeHidden();
    await path.getByRole('link', { name: 'Rounds', exact: true }).click();
    await expect(rowIn(each, 'Rounds')).toHaveAttribute('aria-selected', 'true');
    await expect(each.getByRole('button', { name: 'Follow the running task' })).toHaveAttribute(
      'aria-pressed',
      'false',
    );
  }
  expect(await violations({ page: window })).toEqual([]);

  await page.keyboard.press('F9');
  await expect(rowIn(window, 'Rounds').getByRole('img', { name: 'Breakpoint' })).toBeVisible();
  await stop(app());
  await expect(surface.getByRole('treeitem', { name: 'Run', exact: true })).toBeVisible();
});
