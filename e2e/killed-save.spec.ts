import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, useApp } from './harness/test';

const treeWith = (name) => ({
  format: 'espalier-tree',
  version: 1,
  root: { id: 'a', type: 'Idle', name },
});
const app = useApp({ files: { 'guard.bt.json': treeWith('Old') }, open: 'guard.bt.json' });
const card = (name) => app().page.getByRole('treeitem', { name, exact: true });

test('killed halfway through a save, the file is whole and the edit is offered back', async () => {
  const before = app().read('guard.bt.json');
  // The app ends itself with half of the tree written. A backup is let through, and announced.
  await app().electron.evaluate((_, folder) => {
    const fs = process.getBuiltinModule('node:fs/promises');
    const { open, rename } = fs;
    fs.rename = async (from, to) => {
      await rename(from, to);
      globalThis.backedUp ||= to.includes('backups');
    };
    fs.open = async (path, ...rest) => {
      const handle = await open(path, ...rest);
      if (!String(path).startsWith(folder)) return handle;
      handle.writeFile = async (text) => {
        await handle.write(text.slice(0, text.length / 2));
        process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL');
      };
      return handle;
    };
  }, app().folder);

  await card('Old').click();
  const name = app().page.getByRole('region', { name: 'Properties' }).getByLabel('Name');
  await name.fill('New');
  await name.press('Enter');
  await expect.poll(() => app().electron.evaluate(() => globalThis.backedUp)).toBe(true);
  const ended = once(app().electron.process(), 'exit');
  await app()
    .page.keyboard.press('ControlOrMeta+S')
    .catch(() => {});
  await ended;
  expect(app().read('guard.bt.json')).toBe(before);

  await app().start();
  await app().page.getByRole('button', { name: 'Restore', exact: true }).click();
  await expect(card('New')).toBeVisible();
  expect(JSON.parse(await app().save('guard.bt.json')).root.name).toBe('New');
});

test('killed just after a save, no older edit is offered back', async () => {
  // The app ends itself as soon as the tree is in place.
  await app().electron.evaluate((_, folder) => {
    const fs = process.getBuiltinModule('node:fs/promises');
    const { rename } = fs;
    fs.rename = async (from, to) => {
      await rename(from, to);
      globalThis.backedUp ||= to.includes('backups');
      if (to.startsWith(folder))
        process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL');
    };
  }, app().folder);
  await card('New').click();
  const name = app().page.getByRole('region', { name: 'Properties' }).getByLabel('Name');
  await name.fill('Older');
  await name.press('Enter');
  await expect.poll(() => app().electron.evaluate(() => globalThis.backedUp)).toBe(true);
  await name.fill('Newest');
  const ended = once(app().electron.process(), 'exit');
  await app()
    .page.keyboard.press('ControlOrMeta+S')
    .catch(() => {});
  await ended;

  await app().start();
  await expect(card('Newest')).toBeVisible();
  // A backup that is offered stays on disk until the offer is answered.
  const left = readdirSync(join(app().home, 'user/backups'), { recursive: true });
  expect(left.filter((it) => it.endsWith('.json'))).toEqual([]);
});
