import { openTree, node } from './canvas/canvas';
import { expect, test, useApp } from './harness/test';

const app = useApp({ sample: true, size: [1280, 720] });

// The sample has more files than the explorer draws at once, and `openTree` clicks a new one there.
test.beforeAll(() => app().page.getByPlaceholder('Filter files').fill('tree'));

test('a long menu opens whole from the middle of the window', async () => {
  const root = node('Top', 'Sequence', {}, node('Mid', 'Sequence', {}, node('Rest', 'Idle')));
  const { page, card, press } = await openTree(app(), { root });
  await card('Mid').click({ button: 'right' });
  await expect(page.getByRole('menuitem').first()).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('menuitem').last()).toBeInViewport({ ratio: 1 });
  await press('Escape');
});

test('a long caption is shown in full', async () => {
  const root = node('Rest', 'Idle', { services: [node('Look', 'Sight')] });
  const { page, card } = await openTree(app(), { root });
  await card('Look').click();
  const caption = page.getByRole('region', { name: 'Properties' }).getByText(/^Last known/);
  expect(await caption.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test('the running task of a wide tree is brought into view', async () => {
  const { page } = app();
  await app().open('scenes/lair.scene.json');
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  const asleep = page.getByRole('treeitem', { name: 'Asleep', exact: true });
  await expect(asleep).toBeInViewport({ ratio: 0.999 });
});
