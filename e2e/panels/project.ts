import { AxeBuilder } from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import type { App } from '../harness/launch';

export const tree = (members: object) => ({ format: 'espalier-tree', version: 1, ...members });

export const node = (id: string, type: string, params?: object, more?: object) => ({
  id,
  type,
  name: id,
  params,
  ...more,
});

export const properties = (app: App) => app.page.getByRole('region', { name: 'Properties' });

export const blackboard = (app: App) => app.page.getByRole('region', { name: 'Blackboard' });

export const card = (app: App, name: string) =>
  app.page
    .getByRole('tree', { name: /^Tree (canvas|outline)$/ })
    .getByRole('treeitem', { name, exact: true });

export const textbox = (within: Locator, name: string) =>
  within.getByRole('textbox', { name, exact: true });

export const combobox = (within: Locator, name: string) =>
  within.getByRole('combobox', { name, exact: true });

export const button = (within: Locator, name: string) =>
  within.getByRole('button', { name, exact: true });

export const group = (within: Locator, name: string) =>
  within.getByRole('group', { name, exact: true });

/** Replaces a field's text with real keys, and leaves it uncommitted. */
export async function type(field: Locator, text: string): Promise<void> {
  await field.click();
  await field.press('ControlOrMeta+A');
  await (text ? field.pressSequentially(text) : field.press('Delete'));
}

export async function enter(field: Locator, text: string): Promise<void> {
  await type(field, text);
  await field.page().keyboard.press('Enter');
}

/** Opens a dropdown and clicks the option whose name starts with this text. */
export async function choose(field: Locator, option: string): Promise<void> {
  await field.click();
  const start = new RegExp(`^${option.replace(/[.*+?^$()|[\]\\]/g, '\\$&')}`);
  await field.page().getByRole('option', { name: start }).filter({ visible: true }).first().click();
}

/** Saves, and gives the file's JSON. */
export async function saved(app: App, path: string) {
  return JSON.parse(await app.save(path));
}

/** Clicks a card or a row on the canvas. */
export async function select(app: App, name: string, held?: 'Shift'): Promise<void> {
  await card(app, name).click({ position: { x: 40, y: 12 }, modifiers: held && [held] });
}

/** What the automated accessibility check finds in the window. */
export async function violations({ page }: App): Promise<string[]> {
  // Electron cannot open the blank page in which the check would otherwise finish.
  const results = await new AxeBuilder({ page })
    .options({ rules: { 'target-size': { enabled: true } } })
    .setLegacyMode()
    .analyze();
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
