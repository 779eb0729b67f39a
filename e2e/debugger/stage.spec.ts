import type { Locator } from '@playwright/test';
import { expect, test, useApp } from '../harness/test';
import { blackboard, button, enter, group, node, properties, select } from '../panels/project';
import { textbox, tree, violations } from '../panels/project';
import { entity, openDebugger, pixelAt, press, stop } from './play';

const SIZE = [20, 14];
const agent = (name: string, x: number, behaviourTree: object) => {
  return { name, position: [x, 0], sprite: {}, behaviourTree };
};
const scores = Array.from({ length: 6 }, () => ({ expression: 'meter' }));

const app = useApp({
  open: 'yard.scene.json',
  size: [1280, 720],
  files: {
    'guard.bt.json': tree({
      version: 2,
      enums: [{ name: 'Mood', options: ['Calm', 'Angry'] }],
      keys: [
        { name: 'meter', type: 'float', value: 0.5, min: 0, max: 1 },
        { name: 'mood', type: 'enum', of: 'Mood', value: 'Calm' },
        { name: 'ammo', type: 'int', value: 6 },
      ],
      presets: [{ name: 'Sniper', values: { ammo: 3 } }],
      root: node('Choose', 'UtilitySelector', undefined, {
        children: [node('Rest', 'Wait', { seconds: 900 }, { scores })],
      }),
    }),
    'dog.bt.json': tree({ root: node('Sleep', 'Idle') }),
    'yard.scene.json': {
      format: 'espalier-scene',
      version: 2,
      size: SIZE,
      entities: [
        agent('Ann', -5, { tree: 'guard.bt.json', squad: 'Red', presets: ['Sniper'] }),
        agent('Rex', 5, { tree: 'dog.bt.json' }),
      ],
    },
  },
});
test.beforeEach(async () => {
  await app().open('yard.scene.json');
  await press(app().page, 'Step');
  await expect(entity(app(), 'Ann')).toContainText('Rest');
});
test.afterEach(() => stop(app()));

async function pin(within: Locator, key: string): Promise<void> {
  await group(within, `key ${key}`).hover();
  await button(within, `Pin ${key}`).click();
}

test('the editor’s blackboard is live in play, and says where each value started', async () => {
  const panel = blackboard(app());
  await expect(group(panel, 'Watched agent')).toHaveText(/Ann\s*Red\s*Sniper/);
  await expect(panel.getByRole('note')).toHaveText(['tree', 'tree', 'Sniper']);
  await enter(textbox(panel, 'ammo'), '9');
  await pin(panel, 'ammo');
  await expect(entity(app(), 'Ann')).toContainText('ammo 9');
  expect(await violations(app())).toEqual([]);
  await press(app().page, 'Unpin ammo');

  await button(panel, 'Edit the declarations').click();
  await expect(textbox(group(panel, 'key ammo'), 'Starting value')).toHaveValue('6');
  await button(panel, 'Live values').click();
  await expect(textbox(panel, 'ammo')).toHaveValue('9');

  await select(app(), 'Rest');
  await expect(button(properties(app()), 'Add decorator')).toBeInViewport({ ratio: 1 });
  await app().page.mouse.click(...(await pixelAt(app(), [5, 0], SIZE)));
  await expect(app().page.getByRole('tabpanel', { name: 'dog.bt.json' })).toBeVisible();
  await expect(group(panel, 'Watched agent')).toHaveText('Rex');
});

test('a pin follows its key’s rename, and the undoing of that', async () => {
  const [panel, { page }] = [blackboard(app()), app()];
  await pin(panel, 'ammo');
  await button(panel, 'Edit the declarations').click();
  await enter(textbox(group(panel, 'key ammo'), 'Name'), 'rounds');
  await expect(page.getByRole('button', { name: 'Unpin rounds' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Z');
  await press(page, 'Unpin ammo');
  await button(panel, 'Live values').click();
});

test('both windows have the same pins, and the debugger shows the arena and parameters', async () => {
  await pin(blackboard(app()), 'mood');
  const window = await openDebugger(app());
  const live = window.getByRole('region', { name: 'Blackboard' });
  const floor = window.getByRole('region', { name: 'Arena' });
  await expect(button(live, 'Pin mood')).toHaveAttribute('aria-pressed', 'true');
  await pin(live, 'meter');
  await expect(entity(app(), 'Ann')).toContainText('mood Calm, meter 0.5');

  await press(window, 'Show the arena');
  await expect(group(floor, 'Pinned keys')).toHaveText(/mood\s*Calm\s*Angry\s*meter/);
  await expect(floor.getByRole('listitem')).toHaveText([/^Ann: Rest, mood Calm/, /^Rex: Sleep/]);
  await button(group(live, 'Force a result'), 'Rest').click();
  await expect(group(window.locator('body'), 'Parameters')).toContainText('900 s');

  await stop(app());
  await expect(floor).toBeHidden();
  await app().page.reload();
  await app().page.getByRole('tab', { name: 'yard.scene.json' }).waitFor();
  await app().open('yard.scene.json');
  await press(app().page, 'Step');
  await expect(entity(app(), 'Ann')).toContainText('mood Calm, meter 0.5');
});
