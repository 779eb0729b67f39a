import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { fitCamera, toScreen } from '../renderer/arena-view/drawing/camera';
import { entity, press, stop } from './debugger/play';
import { addNode, renameNode, TREE, type Shoot } from './first-guard';
import { ROOT, type App } from './harness/launch';
import { button, choose, combobox, enter, group } from './panels/project';
import { properties, select, textbox } from './panels/project';

const SET = 'keys/raider.keys.json';
const PACK = 'squad.pack';

async function clickFloor(page: Page, spot: [number, number]): Promise<void> {
  const box = (await page.getByRole('application', { name: 'Scene' }).boundingBox())!;
  const [x, y] = toScreen(fitCamera([40, 28], box.width, box.height), spot);
  await page.mouse.click(box.x + x, box.y + y);
}

/**
 * What docs/first-squad.md tells the reader to do and to see in the app, under the same headings.
 * It starts where `firstGuard` ends.
 */
export function firstSquad(app: App, shoot: Shoot): Record<string, () => Promise<void>> {
  const { page } = app;
  const { keyboard } = page;
  const panel = properties(app);
  const dialog = page.getByRole('dialog');
  const pick = (name: string) => page.getByRole('menuitem', { name }).click();

  async function answer(name: string) {
    await enter(textbox(dialog, 'Name'), name);
    await expect(dialog).toBeHidden();
  }

  async function addFactor(expression: string) {
    await button(panel, 'Add factor').click();
    await keyboard.type(expression);
    await keyboard.press('Enter');
  }

  const task = (name: string, title: string) => expect(entity(app, name)).toContainText(title);

  return {
    async 'Share the keys'() {
      await app.command('Move keys to a set');
      await dialog.getByRole('checkbox', { name: 'target' }).check();
      await textbox(dialog, 'Name of the new key set').fill('raider');
      await button(dialog, 'Move').click();
      await expect(dialog).toBeHidden();

      await app.open(SET);
      const set = group(page.locator('main'), 'Key set raider');
      for (const [name, value] of Object.entries({ speed: '3', aim: '0' })) {
        await button(set, 'Add key').click();
        await enter(textbox(group(set, 'key newKey'), 'Name'), name);
        await choose(combobox(group(set, `key ${name}`), 'Type'), 'float');
        await enter(textbox(group(set, `key ${name}`), 'Starting value'), value);
      }
    },

    async 'Make two kinds'() {
      await page.getByRole('tab', { name: 'Tuning' }).click();
      const table = page.getByRole('table', { name: 'Tuning of raider' });
      for (const name of ['Brute', 'Skirmisher']) {
        await page.getByTitle('Add preset').click();
        await answer(name);
      }
      await enter(textbox(table, 'speed in Brute'), '2.5');
      await enter(textbox(table, 'speed in Skirmisher'), '4');
      await enter(textbox(table, 'aim in Skirmisher'), '0.8');
      await shoot('presets', page);
      await app.save(SET);
      await press(page, 'Collapse the bottom panel');
    },

    async 'Score two attacks'() {
      await app.open(TREE);
      await select(app, 'Brain');
      await addNode(page, 'Space', 'utility');
      await renameNode(page, 'Fight');
      await keyboard.press('ControlOrMeta+ArrowLeft');
      await keyboard.press('ControlOrMeta+ArrowLeft');
      await addNode(page, 'Space', 'sequence');
      await renameNode(page, 'Melee');
      await addNode(page, 'Space', 'move to');
      await renameNode(page, 'Charge');
      await addNode(page, 'Space', 'attack');
      await renameNode(page, 'Swing');
      await select(app, 'Fight');
      await addNode(page, 'Space', 'attack');
      await renameNode(page, 'Throw');
      await keyboard.press('Shift+Digit1');

      for (const name of ['Swing', 'Throw', 'Charge']) {
        await select(app, name);
        await choose(combobox(panel, 'Target'), 'target');
      }
      await button(panel, 'Read Speed from a key').click();
      await choose(combobox(panel, 'Speed'), 'speed');
      await select(app, 'Throw');
      await enter(textbox(panel, 'Range'), '10');
      await addFactor('aim');

      await select(app, 'Melee');
      await addFactor('distance(self, target)');
      await button(panel, 'Add a curve').click();
      await pick('Falling');
      await enter(textbox(panel, 'Curve to'), '12');
      await shoot('scores', page);
    },

    async 'Take turns'() {
      await select(app, 'Fight');
      await addNode(page, 'D', 'blackboard');
      await choose(combobox(panel, 'Key'), 'target');
      await choose(combobox(panel, 'Aborts'), 'Both');
      await select(app, 'Fight');
      await addNode(page, 'D', 'cooldown');
      await choose(combobox(panel, 'Aborts'), 'Lower priority');
      await select(app, 'Fight');
      await addNode(page, 'D', 'token');
      await enter(panel.getByLabel('Tag', { exact: true }), 'attack');
      await choose(combobox(panel, 'Aborts'), 'Lower priority');
      await select(app, 'Chase');
      await enter(textbox(panel, 'Within'), '5');
      await expect(page.getByRole('tab', { name: /^Problems/ })).toHaveText('Problems');
      await app.save(TREE);
    },

    async 'Play the squad'() {
      await press(page, 'Create new');
      await pick('Scene…');
      await answer('field');
      await press(page, 'Player tool');
      await clickFloor(page, [0, 0]);
      for (const [name, y] of Object.entries({ Brute: -3, Skirmisher: 3 })) {
        await press(page, 'Agent tool');
        await clickFloor(page, [-6, y]);
        await enter(textbox(panel, 'Name'), name);
        await choose(combobox(panel, 'Tree'), TREE);
        await enter(combobox(panel, 'Squad'), 'Raiders');
        await choose(combobox(panel, 'Add a preset'), name);
      }
      await app.save('scenes/field.scene.json');

      await press(page, 'Step');
      await task('Brute', 'Charge');
      await task('Skirmisher', 'Chase');
      await app.open(TREE);
      await shoot('play', page);
      await stop(app);
    },

    async 'Use the game’s nodes'() {
      const types = readFileSync(join(ROOT, 'examples/squad/ai/game.nodes.json'));
      app.write({ 'game.nodes.json': types });
      await page.getByRole('treeitem', { name: 'game.nodes.json' }).waitFor();
      await app.open(TREE);
      const changes = {
        Charge: 'approach',
        Chase: 'approach',
        Swing: 'strike',
        Throw: 'strike',
        Patrol: 'idle',
      };
      for (const [name, type] of Object.entries(changes)) {
        await select(app, name);
        await addNode(page, 'T', type);
      }
      await page
        .getByRole('tree', { name: 'Tree canvas' })
        .getByText(/^Look for Player/)
        .click();
      await addNode(page, 'T', 'find enemy');
      await choose(combobox(panel, 'Into'), 'target');
      await expect(page.getByRole('tab', { name: /^Problems/ })).toHaveText('Problems');
      await app.save(TREE);

      await page.getByRole('treeitem', { name: 'main.bt.json' }).click({ button: 'right' });
      await pick('Rename');
      await keyboard.type('raider');
      await keyboard.press('Enter');
      await dialog.getByRole('tree', { name: 'Changes' }).waitFor();
      await keyboard.press('Enter');
      await page.getByRole('tab', { name: 'raider.bt.json', exact: true }).waitFor();
    },

    async 'Bake the pack'() {
      await app.command('Bake a pack on every save…');
      await enter(dialog.getByRole('textbox'), PACK);
      await expect(page.getByRole('button', { name: 'Baked', exact: true })).toBeVisible();
    },
  };
}
