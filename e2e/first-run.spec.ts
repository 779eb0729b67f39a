import { join } from 'node:path';
import { expect, test, useApp } from './harness/test';

const app = useApp();

test('a designer edits the sample, plays it, and sees the chase abort the patrol', async () => {
  const { page, home } = app();
  const button = (name) => page.getByRole('button', { name, exact: true });
  const canvas = page.getByRole('tree', { name: 'Tree canvas' });
  const card = (name) => canvas.getByRole('treeitem', { name, exact: true });
  const pin = (name) => canvas.getByRole('img', { name, exact: true });

  await test.step('open a copy of the sample', async () => {
    await button('Open the sample').click();
    await expect(card('Patrol')).toBeVisible();
    app().folder = join(home, 'documents/Espalier/Sample');
  });

  await test.step('add a node and link it', async () => {
    const last = await card('Give up').boundingBox();
    await page.mouse.click(last.x + last.width / 2 + 10, last.y + 80, { button: 'right' });
    await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
    await page.keyboard.type('Finish');
    await page.keyboard.press('Enter');
    await pin('Output of Search').dragTo(pin('Input of Finish'), { steps: 3 });
  });

  await test.step('edit a key and save', async () => {
    const key = page.getByRole('group', { name: 'key chaseSpeed' });
    await key.getByLabel('Starting value').click();
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.type('3.5');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('tab', { name: 'guard.bt.json, unsaved' })).toBeVisible();

    const { keys, root, detached } = JSON.parse(await app().save('trees/guard.bt.json'));
    expect(keys.find(({ name }) => name === 'chaseSpeed').value).toBe(3.5);
    expect(root.children.find(({ name }) => name === 'Search').children.at(-1).type).toBe('Finish');
    expect(detached).toBeUndefined();
  });

  await test.step('play, and see the guard move', async () => {
    await button('Play').click();
    const guard = page.getByRole('list', { name: 'Entities in view' }).getByText(/^Agent 1\b/);
    const position = async () => /-?[\d.]+, -?[\d.]+/.exec(await guard.textContent())[0];
    const start = await position();
    await expect.poll(position).not.toBe(start);
  });

  await test.step('see the abort in the debugger', async () => {
    await button('AI Debugger').click();
    const debug = await app().debuggerWindow();
    await expect(debug.getByRole('option', { name: /^Agent 1/, selected: true })).toBeVisible();
    const speed = debug.getByRole('region', { name: 'Blackboard' }).getByLabel(/chaseSpeed/);
    await expect(speed.and(debug.getByRole('textbox'))).toHaveValue('3.5');

    const abort = debug
      .getByRole('list', { name: 'Aborts' })
      .getByRole('listitem')
      .filter({ hasText: /Patrol was aborted.*target is set/ })
      .last();
    await abort.waitFor();
    await debug.getByRole('button', { name: 'Pause' }).click();
    await debug.getByRole('button', { name: 'Continue' }).waitFor();
    await abort.getByTitle('Rewind to this abort').click();
    await expect(debug.getByRole('status').filter({ hasText: 'Rewound' })).toBeVisible();
    await debug.getByRole('button', { name: 'Step forward' }).click();

    const node = (name) => debug.getByRole('treeitem', { name, exact: true });
    await expect(node('Patrol').getByRole('img', { name: 'Aborted' })).toBeVisible();
    await expect(node('Chase').getByRole('img', { name: 'Running' })).toBeVisible();
  });
});
