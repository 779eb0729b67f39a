import { expect, test, useApp } from '../harness/test';
import { button, card, choose, combobox, enter, group, node } from '../panels/project';
import { properties, saved, select, textbox, tree } from '../panels/project';
import { arena, press, stop } from './play';

const app = useApp({
  open: 'hide.bt.json',
  files: {
    'hide.bt.json': tree({
      keys: [
        { name: 'foes', type: 'list', of: 'entity' },
        { name: 'danger', type: 'vec2', value: [8, 0] },
        { name: 'cover', type: 'vec2' },
      ],
      root: node('Hide', 'Sequence', undefined, {
        children: [node('Choose', 'PickBest'), node('Run', 'MoveTo', { target: 'cover' })],
      }),
    }),
    'yard.scene.json': {
      format: 'espalier-scene',
      version: 1,
      size: [20, 14],
      entities: [{ name: 'Scout', position: [0, 0], behaviourTree: { tree: 'hide.bt.json' } }],
      walls: [{ from: [2, 1.5], to: [2, 4] }],
    },
  },
});

test('the nearest cover is built from List Points and Pick Best, and its candidates show in play', async () => {
  const { page } = app();
  const form = properties(app());
  await card(app(), 'Hide').click({ button: 'right', position: { x: 40, y: 12 } });
  await page.getByRole('menuitem', { name: 'Add service…' }).click();
  await page.keyboard.type('cover');
  await page.keyboard.press('Enter');
  await combobox(form, 'List').click();
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/New key/]);
  await page.getByRole('option', { name: /New key/ }).click();
  await page.keyboard.type('spots');
  await page.keyboard.press('Enter');
  await enter(textbox(form, 'Count'), '40');

  await select(app(), 'Choose');
  await choose(combobox(form, 'List'), 'spots');
  await choose(combobox(form, 'Into'), 'cover');
  await enter(textbox(form, 'Where'), 'not visible(item, danger)');
  await button(group(form, 'Item scores'), 'Add factor').click();
  await page.keyboard.type('1 / distance(self, item)');
  await page.keyboard.press('Enter');
  const { keys } = await saved(app(), 'hide.bt.json');
  expect(keys.at(-1)).toEqual({ name: 'spots', type: 'list', of: 'vec2' });

  await app().open('yard.scene.json');
  await press(page, 'Step');
  const candidates = arena(app()).getByRole('list', { name: 'Candidates' }).getByRole('listitem');
  await expect(candidates.first()).toHaveText(/^-?[01]\.\d, [12]\.\d won with 0\.\d\d$/);
  await expect(candidates.last()).toContainText('scored 0.00');
  await press(page, 'Overlays');
  await page.getByRole('menuitemcheckbox', { name: 'Candidates and scores' }).click();
  await expect(candidates).toHaveCount(0);
  await stop(app());
});
