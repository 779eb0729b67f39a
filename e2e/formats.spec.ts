import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, useApp } from './harness/test';

const sample = (name) => join(import.meta.dirname, '../runtime/formats/testing/samples', name);

const app = useApp({
  files: {
    'espalier.json': { format: 'espalier-project', version: 1 },
    'old/warden.vxbt': readFileSync(sample('warden.vxbt'), 'utf8'),
    'old/level.xml': '<Level/>',
  },
});
const card = (name) =>
  app()
    .page.getByRole('tree', { name: 'Tree canvas' })
    .getByRole('treeitem', { name, exact: true });
const report = (name) => app().page.getByRole('listbox', { name });

test.describe.configure({ mode: 'serial' });

test('File > Import opens the tree with a report that leads to its nodes', async () => {
  const { page } = app();
  await app().answerDialogs(sample('soldier.xml'));
  await app().command('Import…');
  await expect(page.getByRole('tabpanel', { name: 'soldier.bt.json' })).toBeVisible();
  await report('Import report')
    .getByRole('option', { name: /^SetAlertness/ })
    .click();
  await expect(card('Set Alertness').and(page.locator('[aria-selected="true"]'))).toBeVisible();
  expect(app().read('trees/soldier.nodes.json')).toContain('"Communicate"');
});

test('a file dropped on the window is imported, and a page cannot name one itself', async () => {
  const { page } = app();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [sample('porter.xml')], dragOperationsMask: 1 };
  const drag = (type) => session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  await drag('dragEnter');
  await expect(page.getByText('Drop to import')).toBeVisible();
  await drag('dragOver');
  await drag('drop');
  await expect(page.getByRole('tabpanel', { name: 'porter.bt.json' })).toBeVisible();
  const reply = await page.evaluate(
    (file) => window.espalier.request('import.drop', [[file]]),
    sample('porter.xml'),
  );
  expect(reply.error).toContain('Refused');
});

test('a double-click in the explorer imports, and asks before it replaces', async () => {
  const { page } = app();
  const files = page.getByRole('tree', { name: 'Files' });
  await files.getByRole('treeitem', { name: 'warden.vxbt' }).dblclick();
  await expect(card('Brain')).toBeVisible();
  await expect(files.getByRole('treeitem', { name: 'level.xml' })).toHaveCount(0);

  const edited = app().read('old/warden.bt.json').replace('"Brain"', '"Mind"');
  app().write({ 'old/warden.bt.json': edited });
  await expect(card('Mind')).toBeVisible();
  await files.getByRole('treeitem', { name: 'warden.vxbt' }).dblclick();
  await page.getByRole('button', { name: 'Keep both' }).click();
  await expect(page.getByRole('tabpanel', { name: 'warden-2.bt.json' })).toBeVisible();
  expect(app().read('old/warden.bt.json')).toBe(edited);
});

test('a second import asks about the first copy wherever it is, and its tab shows the new tree', async () => {
  const { page } = app();
  const source = join(app().home, 'rest.xml');
  const importRest = async (name, start) => {
    const tree = `<BehaviorTree ID="Rest"><AlwaysSuccess name="${name}"/></BehaviorTree>`;
    writeFileSync(source, `<root BTCPP_format="4">${tree}</root>`);
    await app().answerDialogs(source);
    await start();
  };
  const rename = async (from, to) => {
    await card(from).click();
    await page.keyboard.press('F2');
    await page.keyboard.type(`${to}\n`);
    await expect(card(to)).toBeVisible();
  };
  const saved = async (name) => {
    await app().command('Save');
    await expect.poll(() => app().read('old/rest.bt.json')).toContain(`"name": "${name}"`);
  };
  await importRest('First', async () => {
    await page.getByRole('treeitem', { name: 'old', exact: true }).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Import into this folder…' }).click();
  });
  await rename('First', 'Saved');
  await saved('Saved');
  await rename('Saved', 'Unsaved');

  await importRest('Second', () => app().command('Import…'));
  await expect(page.getByRole('dialog')).toContainText('old/rest.bt.json');
  await page.getByRole('button', { name: 'Replace' }).click();
  await rename('Second', 'Third');
  await saved('Third');

  await importRest('Copy', () => app().command('Import…'));
  await page.getByRole('combobox', { name: 'Folder for a second copy' }).click();
  await page.getByRole('option', { name: 'The top of the project' }).click();
  await page.getByRole('button', { name: 'Keep both' }).click();
  await expect(card('Copy')).toBeVisible();
  expect(app().read('rest.bt.json')).toContain('"Copy"');
  expect(app().read('old/rest.bt.json')).toContain('"Third"');
});

test('a long import shows its progress, and Cancel leaves the project as it was', async () => {
  const { page, home, folder } = app();
  const branch = `<Sequence>${'<Hop far="1"/>'.repeat(900)}</Sequence>`;
  const trees = Array.from(
    { length: 200 },
    (_, i) => `<BehaviorTree ID="T${i}">${branch}</BehaviorTree>`,
  );
  writeFileSync(join(home, 'huge.xml'), `<root BTCPP_format="4">${trees.join('')}</root>`);
  const before = readdirSync(folder, { recursive: true });
  await app().answerDialogs(join(home, 'huge.xml'));
  await app().command('Import…');
  const dialog = page.getByRole('dialog', { name: 'Importing' });
  await expect(dialog.getByRole('progressbar')).toHaveAttribute('value', /^0\.\d/);
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(dialog).toBeHidden();
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
  await app().open('old/warden-2.bt.json');
});

test('File > Export writes unsaved edits, or lists what the format cannot express', async () => {
  const { page, home } = app();
  const file = join(home, 'back.vxbt');
  writeFileSync(file, '');
  await card('Brain').click();
  await page.keyboard.press('F2');
  await page.keyboard.type('Head\n');
  await app().answerDialogs(file);
  await app().command('Export to Vixen…');
  await expect.poll(() => readFileSync(file, 'utf8')).toContain('name: Head');

  await app().command('Export to CRYENGINE…');
  await expect(report('Export report')).toContainText('CRYENGINE has no services. Use a Loop');
});

test('a file of node types is exported as a palette', async () => {
  const file = join(app().home, 'palette.xml');
  writeFileSync(file, '');
  await app().open('trees/porter.nodes.json');
  await app().answerDialogs(file);
  await app().command('Export node types as a Groot palette…');
  await expect.poll(() => readFileSync(file, 'utf8')).toContain('<Action ID="Push"');
});

test('a target narrows the create menu, and shows what would not export as problems', async () => {
  const { page } = app();
  await app().open('trees/porter.bt.json');
  await app().command('Target: BehaviorTree.CPP');
  await expect.poll(() => JSON.parse(app().read('espalier.json')).target).toBe('btcpp');
  await page.getByRole('tree', { name: 'Tree canvas' }).press('Space');
  const menu = page.getByRole('dialog', { name: 'Create new node' });
  await expect(menu.getByRole('option', { name: /^Switch/ })).toHaveCount(1);
  await expect(menu.getByRole('option', { name: /^State Machine/ })).toHaveCount(0);
  await page.keyboard.press('Escape');
  await app().command('Show problems');
  await expect(report('Problems')).toContainText('BehaviorTree.CPP has no');

  await app().command('Target: C++ runtime');
  await expect(report('Problems')).not.toContainText('BehaviorTree.CPP has no');
  await page.getByRole('tree', { name: 'Tree canvas' }).press('Space');
  await expect(menu.getByRole('option', { name: /^State Machine/ })).toHaveCount(1);
  await expect(menu.getByRole('option', { name: /^Lua Task/ })).toHaveCount(0);
  await page.keyboard.press('Escape');
});
