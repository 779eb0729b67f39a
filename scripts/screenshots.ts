// Takes the pictures in docs/images from the real app: `npm run screenshots`.
import { spawnSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { freePort } from '../e2e/debugger/link';
import { firstGuard, type Shoot } from '../e2e/first-guard';
import { firstSquad } from '../e2e/first-squad';
import { pixelIn, shown, started, startExample } from '../e2e/harness/example';
import { App, ROOT } from '../e2e/harness/launch';

const MARGIN = 28;

async function around(parts: readonly Locator[]) {
  const boxes = await Promise.all(parts.map(async (part) => (await part.boundingBox())!));
  const x = Math.min(...boxes.map((box) => box.x)) - MARGIN;
  const y = Math.min(...boxes.map((box) => box.y)) - MARGIN;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN - y;
  return { x, y, width, height };
}

const shoot: Shoot = async (name, page, ...parts) => {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.fonts.ready);
  // Overlays and the minimap follow an edit by a moment, and the camera glides.
  await page.waitForTimeout(500);
  const path = join(ROOT, 'docs/images', `${name}.png`);
  const clip = parts.length > 0 ? await around(parts) : undefined;
  await page.screenshot({ path, clip, animations: 'disabled' });
  // Smaller with no loss, where it is installed.
  spawnSync('optipng', ['-quiet', '-o1', path]);
};

async function using(app: App, work: (app: App) => Promise<void>): Promise<void> {
  try {
    await work(await app.start());
  } finally {
    await app.close();
  }
}

/** In small windows, so that the pictures can be read at the width of a page. */
async function tutorial(app: App): Promise<void> {
  const steps = firstGuard(app, async (name, page, ...parts) => {
    if (page !== app.page) await app.resize([1040, 640], page);
    await shoot(`first-guard-${name}`, page, ...parts);
  });
  for (const step of Object.values(steps)) await step();

  const debug = await app.debuggerWindow();
  await debug.close();
  await app.page.getByRole('button', { name: 'Stop', exact: true }).click();
  await app.resize([1240, 800]);
  const squad = firstSquad(app, (name, page) => shoot(`first-squad-${name}`, page));
  for (const step of Object.values(squad)) await step();
}

async function sample(app: App): Promise<void> {
  const { page } = app;
  const canvas = page.getByRole('tree', { name: 'Tree canvas' });
  await page.getByRole('treeitem', { name: 'scenarios', exact: true }).click();
  await page.getByRole('treeitem', { name: 'guard.bt.json' }).click();
  await canvas.getByText('target is set, aborts both').click();
  await page.getByRole('region', { name: 'Properties' }).waitFor();
  await shoot('editor', page);

  await app.setTheme('dark');
  await canvas.click({ position: { x: 40, y: 400 } });
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.getByRole('button', { name: 'AI Debugger' }).click();
  const debug = await app.debuggerWindow();
  await app.resize([1440, 900], debug);
  const aborts = debug.getByRole('list', { name: 'Aborts' }).getByRole('listitem');
  await aborts.nth(3).waitFor({ timeout: 120_000 });
  await debug.getByRole('button', { name: 'Pause' }).click();
  await debug.getByRole('button', { name: 'Continue' }).waitFor();
  const patrols = aborts.filter({ hasText: 'Patrol was aborted' });
  await patrols.first().getByTitle('Rewind to this abort').click();
  await debug.getByRole('status').filter({ hasText: 'Rewound' }).waitFor();
  await debug.getByRole('img', { name: 'Aborted' }).first().waitFor();
  await shoot('debugger', debug);

  await debug.close();
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await app.open('scenes/depot.scene.json');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await app.open('trees/depot/soldier.bt.json');
  await page.getByRole('navigation', { name: 'Active path' }).getByText('Attack').waitFor();
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  await shoot('play', page);
}

async function example(app: App): Promise<void> {
  // No editor listens for it.
  app.expectedErrors = /WebSocket connection/;
  const { page, close } = await startExample(app, await freePort());
  try {
    await page.setViewportSize({ width: 1180, height: 664 });
    await page.reload();
    await started(page);
    await page.mouse.click(...(await pixelIn(page, [-3, -3])), { button: 'right' });
    await shown(page, 'Alarm').filter({ hasText: 'Combat' }).waitFor({ timeout: 120_000 });
    await page.mouse.click(...(await pixelIn(page, [6, -5])));
    await page.getByText('Reload › Change magazine').first().waitFor();
    await shoot('depot-game', page);
  } finally {
    await close();
  }
}

await using(new App({ sample: true }), example);
await using(new App({ theme: 'light', size: [1240, 640] }), tutorial);

const app = new App({ sample: true, open: 'trees/guard.bt.json', theme: 'light' });
renameSync(app.folder, (app.folder = join(app.home, 'Sample')));
await using(app, sample);
