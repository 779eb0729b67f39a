import { expect, test, useApp } from './harness/test';

const TREES = 350;
const pathOf = (at: number) => `trees/t${at}.bt.json`;
/** The first two call t99, which sorts last and so is read after the window has opened. */
const treeOf = (at: number) => ({
  format: 'espalier-tree',
  version: 1,
  root: at < 2 ? { type: 'Subtree', params: { tree: 'trees/t99.bt.json' } } : { type: 'Idle' },
});

const app = useApp({
  files: {
    ...Object.fromEntries(Array.from({ length: TREES }, (_, at) => [pathOf(at), treeOf(at)])),
    '.gitignore': 'made/\nscratch/\n',
    'made/named.lua': '',
    'made/typed.lua': '',
    'scratch/broken.lua': 'not Lua',
    'user.lua': 'require("made.named")',
  },
  open: pathOf(0),
});

test('a project that is read in batches is checked and indexed as a whole', async () => {
  const { page } = app();
  await page.keyboard.press('ControlOrMeta+Shift+F');
  await page.keyboard.type('idle');
  await expect(page.getByText(`${TREES - 2} results in ${TREES - 2} files`)).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+M');
  await expect(page.getByText('No problems', { exact: true })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeEnabled();

  await page.keyboard.press('ControlOrMeta+Shift+G');
  const cards = page.getByRole('group', { name: 'Graph' }).getByRole('button');
  await expect(cards).toHaveText([/^t0/, /^t99/]);
  await cards.last().click();
  await page.getByRole('button', { name: 'Draw around it' }).click();
  await expect(cards).toHaveText([/^t0/, /^t1/, /^t99/]);
});

test('of a folder that git ignores, only the named files count until the user asks for it', async () => {
  const { page } = app();
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+Shift+M');
  const problems = page.getByRole('listbox', { name: 'Problems' }).getByRole('option');
  await app().open('user.lua');
  await page.getByRole('tabpanel', { name: 'user.lua' }).getByRole('textbox').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(' require("made.typed") require("made.later")');
  await expect(problems).toHaveText([/made.later.lua/]);
  app().write({ 'made/later.lua': 'not Lua' });
  await expect(problems).toHaveText([/^(?!.*is missing).*later.lua/]);

  await page.getByText('2 folders not searched').click();
  await page.getByRole('button', { name: 'scratch', exact: true }).click();
  await expect(problems).toHaveText([/later.lua/, /broken.lua/]);
  app().write({ 'scratch/broken.lua': '' });
  await expect(problems).toHaveCount(1);
  await app().save('user.lua');
});
