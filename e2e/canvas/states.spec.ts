import { openDebugger, press, stop } from '../debugger/play';
import { expect, test, useApp } from '../harness/test';
import { blackboard, button, choose, combobox, node, properties } from '../panels/project';
import { saved, select, tree, violations } from '../panels/project';

const TREE = 'boss.bt.json';
const WAKE = { from: 'Asleep', to: 'Calm', on: 'Hit' };
const DIE = { from: '*', to: 'Down', on: 'Died' };
const children = ['Asleep', 'Calm', 'Down'].map((name) => node(name, 'Idle'));

const app = useApp({
  open: TREE,
  files: {
    [TREE]: tree({
      keys: [{ name: 'rage', type: 'int', value: 0 }],
      root: node('Phases', 'StateMachine', { transitions: [WAKE, DIE] }, { children }),
    }),
  },
});

const diagram = (page = app().page) => page.getByRole('region', { name: 'State diagram' });
const item = (name: string) => button(diagram(), name);
const written = async () => (await saved(app(), TREE)).root.params.transitions;

test.beforeEach(async () => {
  await select(app(), 'Phases');
  await button(properties(app()), 'Diagram').click();
  await expect(item('Asleep')).toBeFocused();
});
test.afterEach(() => item('Back to the tree').click());

test('a transition is drawn, edited, moved and deleted with the pointer, each as one undo step', async () => {
  const { page } = app();
  await item('Calm').dragTo(item('Asleep'));
  await choose(combobox(diagram(), 'Result'), 'it fails');
  await expect(item('3. Calm to Asleep, after failure')).toHaveAttribute('aria-pressed', 'true');
  await item('Try earlier').click();
  const back = { from: 'Calm', to: 'Asleep', after: 'failure' };
  expect(await written()).toEqual([WAKE, back, DIE]);
  expect(await violations(app())).toEqual([]);
  await item('Delete transition').click();
  expect(await written()).toEqual([WAKE, DIE]);

  await page.keyboard.press('ControlOrMeta+Z');
  await expect(item('2. Calm to Asleep, after failure')).toBeVisible();
  for (let step = 0; step < 3; step++) await page.keyboard.press('ControlOrMeta+Z');
  expect(await written()).toEqual([WAKE, DIE]);
});

test('the diagram zooms by the canvas’s keys and buttons', async () => {
  const width = async () => (await item('Calm').boundingBox())!.width;
  await app().page.keyboard.press('Shift+0');
  const whole = await width();
  await app().page.keyboard.press('ControlOrMeta+=');
  await expect.poll(width).toBeCloseTo(whole * 1.25, 0);
  await item('Zoom out').click();
  await expect.poll(width).toBeCloseTo(whole, 0);
});

test('the same is done from the keyboard, where Delete never reaches the tree', async () => {
  const { keyboard } = app().page;
  await keyboard.press('ArrowRight');
  await keyboard.press('Delete');
  await keyboard.press('T');
  await app().page.getByRole('menuitem', { name: 'To Asleep' }).press('Enter');
  await expect(combobox(diagram(), 'Trigger')).toBeFocused();
  await keyboard.press('W');
  await keyboard.press('Tab');
  await keyboard.type('rage > 2');
  await keyboard.press('Enter');
  await keyboard.press('Escape');
  await expect(item('3. Asleep to Asleep, when rage > 2')).toBeFocused();
  await keyboard.press('Alt+ArrowUp');
  expect(await written()).toEqual([WAKE, { from: 'Asleep', to: 'Asleep', when: 'rage > 2' }, DIE]);
  await keyboard.press('Delete');
  expect(await written()).toEqual([WAKE, DIE]);
  await keyboard.press('Escape');
  await expect(diagram()).toBeHidden();
  await keyboard.press('M');
});

test('in play both windows light the current state and the last transition', async () => {
  const { page } = app();
  await press(page, 'Play');
  await expect(diagram().locator('[aria-current]')).toHaveAccessibleName('Asleep');
  await button(blackboard(app()), 'Send Hit').click();
  const lit = [/^Calm/, /^1\s*on Hit$/];
  await expect(diagram().locator('[aria-current]')).toHaveText(lit);

  const window = await openDebugger(app());
  await press(window, 'State diagram');
  await expect(diagram(window).locator('[aria-current]')).toHaveText(lit);
  await button(diagram(window), 'Down').click();
  await expect(window.getByRole('group', { name: 'Why' })).toContainText('is in the state Calm');
  await stop(app());
});
