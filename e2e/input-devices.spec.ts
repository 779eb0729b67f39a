import { BRAIN, treeFile } from './canvas/canvas';
import { expect, test, useApp } from './harness/test';

const app = useApp({
  files: {
    'a.bt.json': treeFile({ root: BRAIN }),
    'yard.scene.json': { format: 'espalier-scene', version: 1 },
  },
  open: 'a.bt.json',
});

const card = () => app().page.getByRole('treeitem', { name: 'Fight', exact: true });
const width = async () => (await card().boundingBox())!.width;

/** One step of two fingers or a pinch. Playwright's own wheel is always a mouse's. */
const trackpad = (target, init) =>
  target.dispatchEvent('wheel', {
    bubbles: true,
    cancelable: true,
    clientX: 600,
    clientY: 300,
    ...init,
  });
const SWIPE = { deltaX: 21, deltaY: 34 };

test('two fingers pan the tree, a pinch zooms it, and a setting makes scrolling zoom', async () => {
  const before = (await card().boundingBox())!;
  await trackpad(card(), SWIPE);
  await expect
    .poll(() => card().boundingBox())
    .toMatchObject({
      x: expect.closeTo(before.x - 21, 1),
      y: expect.closeTo(before.y - 34, 1),
    });
  await trackpad(card(), { ctrlKey: true, deltaY: -100 * Math.log(1.1) });
  await expect.poll(width).toBeCloseTo(before.width * 1.1, 1);

  await app().command('Scrolling always zooms');
  const { page } = app();
  await page.keyboard.press('ControlOrMeta+Shift+P');
  await expect(page.getByRole('option', { name: /^Scrolling always zooms/ })).toBeChecked();
  await page.keyboard.press('Escape');
  await trackpad(card(), SWIPE);
  await expect.poll(width).toBeLessThan(before.width * 1.05);
  await app().command('A wheel zooms, a trackpad pans');
});

test('an item that is chosen from the menu bar with Enter runs', async () => {
  const { electron, page } = app();
  const window = await electron.browserWindow(page);
  // This is what the menu sends for anything but a click.
  await window.evaluate((it) =>
    it.webContents.send('event', 'command', ['file.checkOutCommand', true]),
  );
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
});

test('two fingers pan a scene', async () => {
  const { page } = app();
  await app().open('yard.scene.json');
  const scene = page.getByRole('application', { name: 'Scene' });
  const box = (await scene.boundingBox())!;
  await trackpad(scene, SWIPE);
  await page.getByRole('button', { name: 'Entity tool' }).click();
  await scene.click({ position: { x: box.width / 2 - 21, y: box.height / 2 - 34 } });
  const [{ position = [0, 0] }] = JSON.parse(await app().save('yard.scene.json')).entities;
  expect(position.map(Math.abs)).toEqual([0, 0]);
});
