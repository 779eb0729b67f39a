import { expect } from '@playwright/test';
import type { App } from '../harness/launch';
import { enter } from '../panels/project';

export { freePort } from '../harness/port';

export const linkDialog = ({ page }: App) => page.getByRole('dialog', { name: 'Link to a game' });

/** Switches the link on, on this port, and leaves its dialog open. */
export async function switchOn(app: App, port: number): Promise<void> {
  const dialog = linkDialog(app);
  if (await dialog.isHidden()) {
    await app.page.getByRole('button', { name: 'Link', exact: true }).click();
  }
  await enter(dialog.getByRole('textbox', { name: 'Port' }), String(port));
  await dialog.getByRole('checkbox', { name: 'Listen for games' }).check();
}

/** Resolves once the app listens on this port. */
export async function listen(app: App, port: number): Promise<void> {
  await switchOn(app, port);
  await expect(linkDialog(app).getByRole('status')).toContainText(
    new RegExp(`on port ${port}\\.|is linked`),
  );
  await linkDialog(app).getByRole('button', { name: 'Close' }).click();
}
