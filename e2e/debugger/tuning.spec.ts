import type { Locator, Page } from '@playwright/test';
import { expect, test, useApp } from '../harness/test';
import { button, enter, group, node, properties, saved, select } from '../panels/project';
import { textbox, tree, violations } from '../panels/project';
import { arena, card, entity, openDebugger, press, stop } from './play';

// prettier-ignore
const FILES = {
  'fight.bt.json': tree({
    keys: [
      { name: 'ammo', type: 'int', value: 6 },
      { name: 'range', type: 'float', value: 8 },
    ],
    root: node('Attack', 'UtilitySelector', undefined, {
      children: [
        node('Shoot', 'Wait', { seconds: 900 }, {
          scores: [{ expression: 'range', curve: [[0, 1], [20, 0]] }],
        }),
        node('Grenade', 'Idle', undefined, { weight: 0.4 }),
      ],
    }),
  }),
  'cover.bt.json': tree({
    keys: [
      { name: 'spots', type: 'list', of: 'vec2', value: [[1, 0], [6, 0], [3, 0]] },
      { name: 'spot', type: 'vec2' },
    ],
    root: node('Choose', 'PickBest', { list: 'spots', into: 'spot' }),
  }),
  'two.scene.json': {
    format: 'espalier-scene',
    version: 1,
    entities: ['Ann', 'Bob'].map((name, at) => (
      { name, position: [at * 3, 0], behaviourTree: { tree: 'fight.bt.json' } }
    )),
  },
};

const app = useApp({ files: FILES, open: 'fight.bt.json' });
test.afterEach(() => stop(app()));

const point = (within: Locator, number: number) =>
  within.getByRole('slider', { name: `Point ${number}` });
const lastEdit = () => arena(app()).getByRole('note', { name: 'Last edit' });

/** Presses on a point and moves it, and leaves the button down. */
async function pull(page: Page, handle: Locator, [right, down]: number[]): Promise<void> {
  await handle.hover();
  const { x, y, width, height } = (await handle.boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + right!, y + height / 2 + down!, { steps: 4 });
}

test('a curve is dragged while the fight goes on, and any other edit starts it over', async () => {
  const { page } = app();
  const scores = group(properties(app()), 'Scores');
  await select(app(), 'Shoot');
  await press(page, 'Play');
  await expect(scores.getByRole('note', { name: 'Reading' })).toHaveText(/^8.*0\.60$/);
  await expect(scores.getByRole('listitem')).toHaveText(['Shoot0.69', 'Grenade0.40']);
  expect(await violations(app())).toEqual([]);

  await pull(page, point(scores, 1), [0, 200]);
  await expect(entity(app(), 'Agent 1')).toContainText('Grenade');
  await expect(lastEdit()).toContainText('tuned in place, and 1 agent carried on');
  await page.mouse.up();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(point(scores, 1)).toHaveAttribute('aria-valuetext', '0 gives 1');
  await expect(entity(app(), 'Agent 1')).toContainText('Shoot');

  await properties(app()).getByRole('checkbox', { name: 'Disabled' }).click();
  await expect(lastEdit()).toContainText('1 agent started over');
  await properties(app()).getByRole('checkbox', { name: 'Disabled' }).click();
});

test('factors of a Pick Best are written and shaped from the keyboard', async () => {
  const { page } = app();
  await app().open('cover.bt.json');
  await select(app(), 'Choose');
  const scores = group(properties(app()), 'Item scores');
  await button(scores, 'Add factor').click();
  await page.keyboard.type('ite');
  await expect(page.getByRole('option', { name: /^item/ })).toBeVisible();
  await page.keyboard.press('Tab');
  await page.keyboard.type('.x');
  await page.keyboard.press('Enter');
  await press(page, 'Step');
  await expect(scores.getByRole('listitem').first()).toHaveText('(6, 0)6');

  await button(scores, 'Add a curve').click();
  await page.getByRole('menuitem', { name: 'Falling' }).click();
  await enter(textbox(scores, 'Curve to'), '6');
  await point(scores, 1).focus();
  for (const key of ['+', 'Shift+ArrowUp', 'ArrowRight']) await page.keyboard.press(key);
  await expect(point(scores, 2)).toBeFocused();
  await expect(scores.getByRole('listitem').first()).toHaveText('(1, 0)0.87');
  expect((await saved(app(), 'cover.bt.json')).root.params.scores).toEqual([
    // prettier-ignore
    { expression: 'item.x', curve: [[0, 1], [3.1, 0.6], [6, 0]] },
  ]);
  await page.keyboard.press('Enter');
  await page.keyboard.type('7');
  await expect(scores.getByRole('alert')).toHaveText('Keep it between its neighbours.');
  for (const key of ['Escape', 'Escape']) await page.keyboard.press(key);
  await expect(point(scores, 2)).toBeFocused();
  await page.keyboard.press('Delete');
  await expect(scores.getByRole('slider')).toHaveCount(2);
});

test('in the debugger a value is given to all and kept, and a curve is dragged', async () => {
  await app().open('two.scene.json');
  const window = await openDebugger(app());
  await press(window, 'Play');
  const range = window.getByRole('textbox', { name: 'range', exact: true });
  const choose = async (name: string) => {
    await press(window, 'More for range');
    await window.getByRole('menuitem', { name }).click();
  };
  await enter(range, '17.3');
  await choose('Give to all agents');
  await expect(entity(app(), 'Ann')).toContainText('Grenade');
  await expect(window.getByRole('option', { name: /Bob/ })).toContainText('Grenade');
  await choose('Keep as the starting value');
  await expect(window.getByText('range now starts as 17.3.')).toBeVisible();

  await card(window, 'Shoot').click();
  const scores = window.getByRole('region', { name: 'Live scores' });
  await pull(window, point(scores, 2), [0, -200]);
  await window.mouse.up();
  await expect(window.getByRole('option', { name: /Bob/ })).toContainText('Shoot');
  await app().open('fight.bt.json');
  const { keys, root } = await saved(app(), 'fight.bt.json');
  expect([keys[1].value, root.children[0].scores[0].curve[1]]).toEqual([17.3, [20, 1]]);
});
