import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, useApp } from '../harness/test';
import { middle, node, openTree } from './canvas';

const app = useApp({ files: {} });

const tasks = (...names: string[]) => names.map((name) => node(name, 'Idle'));
const plan = (name: string) =>
  node(
    name,
    'Selector',
    {},
    ...[1, 2, 3, 4].map((i) =>
      node(`${name} ${i}`, 'Sequence', {}, ...tasks(`${name} ${i}a`, `${name} ${i}b`)),
    ),
  );
const LARGE = node('Brain', 'Selector', {}, plan('Flee'), plan('Fight'), plan('Rest'));

test('stacked tasks are walked and reordered up and down', async () => {
  const root = node('Top', 'Sequence', {}, ...tasks('A', 'B', 'C', 'D', 'E', 'F'));
  const { card, selected, drag, press, expectSaved, saved } = await openTree(app(), { root });
  await card('A').click();
  await press('ArrowDown');
  await expect(selected).toHaveAccessibleName('B');
  await press('Mod+ArrowDown');
  await expectSaved('Top(A C B D E F)');
  const first = await middle(card('A'));
  await drag(card('E'), { x: first.x + 10, y: first.y - 10 });
  await expectSaved('Top(E A C B D F)');
  await expect(card('E').getByText('1', { exact: true })).toBeVisible();
  expect((await saved()).layout).toBeUndefined();
});

test('a large tree opens on its top two levels, and a fold opens in place without changing the file', async () => {
  const { page, path, card, surface } = await openTree(app(), { root: LARGE });
  for (const name of ['Flee', 'Fight', 'Rest'])
    await expect(card(name)).toBeInViewport({ ratio: 1 });
  await expect(surface.getByRole('treeitem')).toHaveCount(5);
  const { x } = await middle(card('Flee'));
  await surface.getByRole('button', { name: 'Unfold Flee' }).click();
  await expect(card('Flee 2a')).toBeVisible();
  await expect.poll(async () => Math.round((await middle(card('Flee'))).x - x) + 0).toBe(0);
  await expect(page.getByRole('tab', { name: path, exact: true })).toBeVisible();
});

test('a node that is selected before the canvas opens is unfolded and brought into view', async () => {
  const { page, card, press, choose } = await openTree(app(), { root: LARGE });
  await card('Brain').click();
  await press('O');
  await page
    .getByRole('tree', { name: 'Tree canvas' })
    .filter({ visible: true })
    .waitFor({ state: 'hidden' });
  await press('Mod+F');
  await choose('Rest 4b');
  await press('O');
  await expect(card('Rest 4b')).toBeInViewport({ ratio: 1 });
});

test('the overview names what is selected, for the keyboard and a screen reader', async () => {
  const { panel, card, surface, selected, press } = await openTree(app(), { root: LARGE });
  await card('Brain').click();
  await press('Shift+F', 'Shift+1');
  await expect(panel.getByRole('img', { name: 'Overview of the tree' })).toBeVisible();
  await press('ArrowDown', 'ArrowRight');
  await expect(selected).toHaveText('Fight');
  await expect(surface).toHaveAttribute(
    'aria-activedescendant',
    (await selected.getAttribute('id'))!,
  );
});

test('a tree is exported as SVG, PNG and Markdown, and not under another ending', async () => {
  const { page } = await openTree(app(), { root: LARGE });
  const exported = async (form: string, name: string) => {
    await app().answerDialogs(join(app().home, name));
    await app().command(`Export as ${form}…`);
    await page.getByText(name).waitFor();
    return join(app().home, name);
  };
  const svg = readFileSync(await exported('SVG', 'plan.svg'), 'utf8');
  expect(svg).toContain('>Rest 4b<');
  const png = readFileSync(await exported('PNG', 'plan.png'));
  expect(png.readUInt32BE(16)).toBe(2 * Number(/width="(\d+)"/.exec(svg)![1]));
  const outline = readFileSync(await exported('a Markdown outline', 'plan.md'), 'utf8');
  expect(outline).toContain('2. **Rest 4b**');
  expect(existsSync(await exported('PNG', 'plan.jpg'))).toBe(false);
  await expect(page.getByText('does not end in .png')).toBeVisible();
});
