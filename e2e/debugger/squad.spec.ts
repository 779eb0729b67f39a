import { expect, test, useApp } from '../harness/test';
import { button, choose, combobox, node, properties } from '../panels/project';
import { saved, tree } from '../panels/project';
import { card, openDebugger, press, stop } from './play';

const soldier = (name: string, x: number, squad?: string) => ({
  name,
  position: [x, 0],
  sprite: {},
  behaviourTree: { tree: 'soldier.bt.json', squad },
});
const token = { id: 'token', type: 'Token', params: { tag: 'attack', aborts: 'lowerPriority' } };
const unless = { id: 'hold', type: 'Uninterruptible', params: { unless: 'ammo < 0' } };
// prettier-ignore
const near = { expression: 'range', curve: [[0, 1], [10, 0.1]] };

const app = useApp({
  open: 'soldier.bt.json',
  files: {
    'soldier.bt.json': tree({
      keys: [
        { name: 'ammo', type: 'double', value: 0.31 },
        { name: 'range', type: 'double', value: 2 },
      ],
      root: node('Brain', 'Selector', undefined, {
        children: [
          node('Attack', 'UtilitySelector', undefined, {
            decorators: [token],
            children: [
              node('Shoot', 'Idle', undefined, { scores: [near] }),
              node('Grenade', 'Idle', undefined, { decorators: [unless] }),
            ],
          }),
          node(
            'Circle',
            'RandomSequence',
            { noRepeat: true },
            { children: [node('Step', 'Idle')] },
          ),
        ],
      }),
    }),
    'squad.scene.json': {
      format: 'espalier-scene',
      version: 2,
      entities: [soldier('Sniper', -2, 'Red'), soldier('Rifleman', 2, 'Red')],
    },
  },
});

test('a weight is bound to a key, and the debugger tells the scores and who holds the token', async () => {
  const { page } = app();
  await card(page, 'Grenade').getByText('Grenade', { exact: true }).click();
  await button(properties(app()), 'Read Weight from a key').click();
  await choose(combobox(properties(app()), 'Weight'), 'ammo');
  await expect(card(page, 'Grenade')).toContainText('Weight ammo');
  expect((await saved(app(), 'soldier.bt.json')).version).toBe(2);

  await app().open('squad.scene.json');
  const window = await openDebugger(app());
  const why = window.getByRole('group', { name: 'Why' });
  await press(window, 'Play');
  await window.getByRole('option', { name: /Sniper/ }).click();
  await card(window, 'Grenade').getByText('Grenade', { exact: true }).click();
  await expect(why).toContainText('Shoot scored 0.94 with commitment and Grenade 0.31');
  await window.getByRole('option', { name: /Rifleman/ }).click();
  await card(window, 'Shoot').click();
  await expect(why).toContainText('Sniper holds the token.');
  await stop(app());
});
