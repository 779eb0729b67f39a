// Starting the real app, and timing keys in it.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type Page } from '@playwright/test';
import { ROOT, type App } from '../../../e2e/harness/launch';
import { electronFlags, findElectron } from '../../setup/electron.js';

/** Words of five keys. The pause between words is long enough for the app to start a check. */
const KEY_PAUSES_MS = [60, 60, 60, 60, 160];
export const GIVE_UP_MS = 120_000;

type Timed = Window & { keyPaints: number[] };

/** Runs the app on a file for as long as `measure` lasts, which can ask how long ago the launch began. */
export async function whileOpen<T>(
  app: App,
  path: string,
  measure: (sinceLaunch: () => number) => Promise<T>,
): Promise<T> {
  // No launch finds the tabs or the unsaved keys of the last.
  const userData = mkdtempSync(join(app.home, 'user-'));
  const start = performance.now();
  // The harness's own start does more, and waits for more, than a user's does.
  app.electron = await _electron.launch({
    executablePath: findElectron(),
    args: [...electronFlags(), '--disable-gpu', ROOT, join(app.folder, path)],
    env: { ...process.env, ESPALIER_USER_DATA: userData },
  });
  try {
    app.page = await app.electron.firstWindow();
    app.page.setDefaultTimeout(GIVE_UP_MS);
    return await measure(() => performance.now() - start);
  } finally {
    await app.kill();
  }
}

/** Puts the caret at the end of the script on show, ready for `typeUntil`. */
export async function startTyping(page: Page): Promise<void> {
  await page.locator('.cm-content').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.evaluate(`window.keyPaints = [];
    addEventListener('keydown', ({ key }) => key === ' ' &&
      requestAnimationFrame(() => setTimeout(() => keyPaints.push(Date.now()))), true)`);
}

/**
 * Real keys, until `isDone`. Answers how long each waited for the frame that shows it, from the moment
 * that it was sent, so that a wait in the main process counts too.
 */
export async function typeUntil(
  page: Page,
  isDone: (keys: number) => boolean | Promise<boolean>,
): Promise<number[]> {
  const sent: number[] = [];
  while (!(await isDone(sent.length))) {
    if (Date.now() - (sent[0] ?? Infinity) > GIVE_UP_MS) throw new Error('The check never ended.');
    sent.push(Date.now());
    await page.keyboard.press('Space');
    await page.waitForTimeout(KEY_PAUSES_MS[sent.length % KEY_PAUSES_MS.length]!);
  }
  await page.waitForFunction(
    (count) => (window as unknown as Timed).keyPaints.length === count,
    sent.length,
  );
  const painted = await page.evaluate(() => (window as unknown as Timed).keyPaints.splice(0));
  return painted.map((time, at) => time - sent[at]!);
}
