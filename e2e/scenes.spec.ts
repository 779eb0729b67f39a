import type { Page } from '@playwright/test';
import { fitCamera, toScreen } from '../renderer/arena-view/drawing/camera';
import { expect, test, useApp } from './harness/test';

const PATH = 'yard.scene.json';

const app = useApp({
  files: {
    [PATH]: { format: 'espalier-scene', version: 1 },
    'guard.bt.json': {
      format: 'espalier-tree',
      version: 1,
      keys: [{ name: 'speed', type: 'float', value: 2 }],
      root: { type: 'Patrol', params: { speed: { key: 'speed' } } },
    },
  },
  open: PATH,
});

test.describe.configure({ mode: 'serial' });

/** The pixel at which a spot of the floor is shown. */
async function pixel(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = (await page.getByRole('application', { name: 'Scene' }).boundingBox())!;
  const [across, down] = toScreen(fitCamera([40, 28], box.width, box.height), [x, y]);
  return [box.x + across, box.y + down];
}

async function drag(page: Page, from: [number, number], to: [number, number], release = true) {
  await page.mouse.move(...(await pixel(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, ...to)), { steps: 3 });
  if (release) await page.mouse.up();
}

const saved = async () => JSON.parse(await app().save(PATH));

test('a scene is built with the tools and the Properties panel', async () => {
  const { page } = app();
  const properties = page.getByRole('region', { name: 'Properties' });

  await page.getByRole('button', { name: 'Wall tool' }).click();
  await drag(page, [-5, 0], [5, 0]);
  await page.keyboard.press('r');
  for (const x of [-8, 0, 8]) await page.mouse.click(...(await pixel(page, x, -5)));
  await page.keyboard.press('Enter');
  await page.keyboard.press('a');
  await page.mouse.click(...(await pixel(page, -8, 4)));

  await properties.getByRole('textbox', { name: 'Name' }).fill('Guard');
  await properties.getByRole('combobox', { name: 'Tree' }).click();
  await page.getByRole('option', { name: 'guard.bt.json' }).click();
  await properties.getByRole('button', { name: 'Override a starting value' }).click();
  await page.getByRole('menuitem', { name: 'speed' }).click();
  await properties.getByRole('textbox', { name: 'speed' }).fill('3.5');
  await properties.getByRole('button', { name: 'Add component' }).click();
  await page.getByRole('menuitem', { name: 'Patrol Route' }).click();
  await properties.getByRole('button', { name: 'Remove Sprite' }).click();

  const cone = properties.getByRole('textbox', { name: 'Cone' });
  await cone.fill('400');
  await expect(properties.getByRole('alert')).toContainText('360');
  await cone.fill('90');

  expect(await saved()).toEqual({
    format: 'espalier-scene',
    version: 1,
    entities: [
      {
        name: 'Guard',
        position: [-8, 4],
        behaviourTree: { tree: 'guard.bt.json', values: { speed: 3.5 } },
        rigidBody: {},
        senses: { cone: 90 },
        patrolRoute: { route: 'Route' },
      },
    ],
    // prettier-ignore
    routes: [{ name: 'Route', points: [[-8, -5], [0, -5], [8, -5]] }],
    walls: [{ from: [-5, 0], to: [5, 0] }],
  });
});

test('a drag is one undo step, and Escape cancels it', async () => {
  const { page } = app();
  await drag(page, [-8, 4], [2, 8]);
  await drag(page, [5, 0], [9, 9], false);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await saved()).toMatchObject({
    entities: [{ position: [2, 8] }],
    walls: [{ to: [5, 0] }],
  });
  await page.keyboard.press('ControlOrMeta+Z');
  expect((await saved()).entities[0].position).toEqual([-8, 4]);
});

test('the selection is duplicated, nudged and deleted from the keyboard', async () => {
  const { page } = app();
  await drag(page, [-12, 10], [7, -1]);
  await page.keyboard.press('ControlOrMeta+D');
  await page.keyboard.press('ArrowDown');
  const { entities, walls } = await saved();
  expect([entities[1].name, entities[1].position, walls[1].from]).toEqual([
    'Guard 2',
    [-7, 5.5],
    [-4, 1.5],
  ]);
  await page.keyboard.press('Delete');
  expect(await saved()).toMatchObject({ entities: [{ name: 'Guard' }], walls: [{}] });
});

test('a problem leads to its entity', async () => {
  const { page } = app();
  const scene = JSON.parse(app().read(PATH));
  scene.entities.push({ name: 'Dog', position: [3, 3], luaScript: { script: 'bark.lua' } });
  app().write({ [PATH]: scene });
  const properties = page.getByRole('region', { name: 'Properties' });
  await expect(properties).toContainText('"bark.lua", which is missing');
  await page.keyboard.press('F4');
  await expect(properties.getByRole('textbox', { name: 'Name' })).toHaveValue('Dog');
});

test('any entity becomes an agent with a Behaviour Tree component', async () => {
  const { page } = app();
  const properties = page.getByRole('region', { name: 'Properties' });
  await properties.getByRole('button', { name: 'Add component' }).click();
  await page.getByRole('menuitem', { name: 'Behaviour Tree' }).click();
  await properties.getByRole('combobox', { name: 'Tree' }).click();
  await page.getByRole('option', { name: 'guard.bt.json' }).click();
  expect((await saved()).entities.at(-1).behaviourTree).toEqual({ tree: 'guard.bt.json' });
});

test('the scenarios of a scene follow a renamed entity', async () => {
  const { page } = app();
  const inputs = [{ at: 0, type: 'remove', entity: 'Dog' }];
  app().write({
    'walk.scenario.json': { format: 'espalier-scenario', version: 1, scene: PATH, inputs },
  });
  await expect(page.getByRole('treeitem', { name: /^walk/ })).toBeVisible();
  const name = page.getByRole('region', { name: 'Properties' }).getByLabel('Name', { exact: true });
  await name.fill('Hound');
  await name.press('Enter');
  const dialog = page.getByRole('dialog', { name: 'Rename entity Dog' });
  await expect(dialog.getByRole('status')).toHaveText('2 changes in 2 files');
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  await expect(name).toHaveValue('Hound');
  expect(JSON.parse(app().read(PATH)).entities.at(-1).name).toBe('Hound');
  expect(JSON.parse(app().read('walk.scenario.json')).inputs[0].entity).toBe('Hound');
});
