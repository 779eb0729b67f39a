import { expect, test, useApp } from './harness/test';
import { button, choose, combobox, enter, group, node, textbox, tree } from './panels/project';
import { card, violations } from './panels/project';

const [GUARD, FIGHT, SET] = ['guard.bt.json', 'fight.bt.json', 'keys/cast.keys.json'];
const ammo = (value: number) => ({ name: 'ammo', type: 'float', value });

const app = useApp({
  files: {
    [GUARD]: tree({
      enums: [{ name: 'Alert', options: ['Calm', 'Combat'] }],
      keys: [
        { name: 'alert', type: 'enum', of: 'Alert' },
        ammo(6),
        { name: 'tired', type: 'bool' },
      ],
      root: node('Top', 'Sequence', undefined, {
        children: [
          node('Ask', 'Check', { expression: 'alert == Alert.Combat and not tired' }),
          node('Fight', 'Subtree', { tree: FIGHT }),
        ],
      }),
    }),
    [FIGHT]: tree({ keys: [ammo(2.5)], root: node('Armed', 'Check', { expression: 'ammo > 0' }) }),
  },
  open: GUARD,
});

// Each test goes on from the project that the one before it left.
test.describe.configure({ mode: 'serial' });

const json = (path: string) => JSON.parse(app().read(path));
const dialog = (name: string | RegExp) => app().page.getByRole('dialog', { name });
const shown = (name: string) => group(app().page.locator('body'), name).filter({ visible: true });
const pick = (name: string) => app().page.getByRole('menuitem', { name }).click();

test('keys move to a new set, which the subtree takes up too, and that undoes as one step', async () => {
  const before = app().read(FIGHT);
  await button(shown('key ammo'), 'Details and uses').click({ button: 'right' });
  await pick('Move to a key set…');
  const move = dialog('Move keys to a set');
  await move.getByRole('checkbox', { name: 'alert' }).check();
  await textbox(move, 'Name of the new key set').fill('cast');
  await expect(move.getByRole('tree', { name: 'Changes' })).toContainText(/fight[^]*cast/);
  expect(await violations(app())).toEqual([]);
  await button(move, 'Move').click();
  await expect(move).toBeHidden();
  expect(json(SET)).toMatchObject({
    enums: [{ name: 'Alert' }],
    keys: [{ name: 'alert' }, ammo(6)],
  });
  expect(json(FIGHT)).toMatchObject({ uses: [SET], values: { ammo: 2.5 } });

  const notices = app().page.getByRole('region', { name: 'Notifications' });
  await button(notices, 'Undo').click();
  await expect.poll(() => app().read(FIGHT)).toBe(before);
  await button(notices, 'Redo').click();
  await expect.poll(() => json(GUARD).uses).toEqual([SET]);
});

test('an extract shares the sets, and moves the tree’s own keys to a new one', async () => {
  await card(app(), 'Ask').click({ button: 'right' });
  await pick('Extract to a subtree…');
  await expect(dialog('Extract')).toContainText('ask.bt.json and keys/ask.keys.json');
  await app().page.keyboard.press('Enter');
  await expect(app().page.getByText('The branch is now ask.bt.json.')).toBeVisible();
  const uses = [SET, 'keys/ask.keys.json'];
  expect(json('ask.bt.json')).toMatchObject({ uses });
  expect(json('keys/ask.keys.json').keys).toEqual([{ name: 'tired', type: 'bool' }]);
  expect(JSON.parse(await app().save(GUARD))).toMatchObject({ uses });
});

test('in the set, an option is renamed and a key retyped for the trees that use them', async () => {
  await app().open(SET);
  await button(shown('enum Alert'), 'Options').click();
  await enter(textbox(shown('enum Alert'), 'Alert, option 2'), 'War');
  await button(dialog('Rename option Alert.Combat'), 'Rename').click();
  await expect.poll(() => app().read('ask.bt.json')).toContain('alert == Alert.War');

  await choose(combobox(shown('key ammo'), 'Type'), 'int');
  const retype = dialog('Retype key ammo as int');
  await expect(retype).toContainText('2.5');
  await button(retype, 'Retype').click();
  await expect.poll(() => json(FIGHT).values).toEqual({ ammo: 2 });
});
