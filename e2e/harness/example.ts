import { join } from 'node:path';
import { _electron, type Page } from '@playwright/test';
import { createServer } from 'vite';
import { electronFlags, findElectron } from '../../scripts/setup/electron.js';
import { freePort } from '../debugger/link';
import { ROOT, type App } from './launch';

/** The yard's width and height in metres, with its fence. */
const YARD = [41.2, 29.2] as const;

/** The example game on the app's project, served by Vite to a browser of its own. */
export async function startExample(app: App, linkPort: number) {
  Object.assign(process.env, { DEPOT_PROJECT: app.folder, VITE_LINK_PORT: linkPort });
  const server = await createServer({
    root: join(ROOT, 'examples/depot'),
    cacheDir: join(app.home, 'vite'),
    logLevel: 'silent',
    // A dependency that Vite found late would reload the page.
    optimizeDeps: { include: ['phaser'], noDiscovery: true },
    server: { host: '127.0.0.1', port: await freePort() },
  });
  for (const name of ['DEPOT_PROJECT', 'VITE_LINK_PORT']) delete process.env[name];
  await server.listen();
  const browser = await _electron.launch({
    executablePath: findElectron(),
    args: [...electronFlags(), '--disable-gpu', join(import.meta.dirname, 'browser.js')],
    env: { ...process.env, BROWSER_USER_DATA: join(app.home, 'browser') },
  });
  const page = await browser.firstWindow();
  page.on('pageerror', (error) => app.errors.push(String(error.stack)));
  page.on('console', (line) => line.type() === 'error' && app.errors.push(line.text()));
  await page.waitForLoadState();
  await page.goto(server.resolvedUrls!.local[0]!);
  await started(page);
  return { page, close: () => browser.close().finally(() => server.close()) };
}

export const shown = (page: Page, name: string) => page.getByRole('status', { name, exact: true });

/** Resolves once the game has drawn a frame. */
export function started(page: Page): Promise<void> {
  return shown(page, 'Alarm').filter({ hasText: /./ }).waitFor();
}

/** Where a point of the yard is on the page. */
export async function pixelIn(page: Page, [x, y]: readonly [number, number]) {
  const box = (await page.locator('canvas').boundingBox())!;
  return [
    box.x + box.width * (0.5 + x / YARD[0]),
    box.y + box.height * (0.5 + y / YARD[1]),
  ] as const;
}
