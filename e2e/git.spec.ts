import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryIn } from '../main/git/testing/repository';
import { ROOT } from './harness/launch';
import { expect, test, useApp } from './harness/test';

const wait = (id, name, seconds) => ({ id, type: 'Wait', name, params: { seconds } });
const tree = (...children) => ({
  format: 'espalier-tree',
  version: 1,
  root: { id: 'top', type: 'Sequence', children },
});
const BASE = tree(wait('a', 'Rest', 2), wait('b', 'Look', 3));

const app = useApp({
  files: { 'guard.bt.json': BASE, 'pulled.bt.json': BASE },
  open: 'guard.bt.json',
});
const card = (name, canvas = 'Tree canvas') =>
  app().page.getByRole('tree', { name: canvas }).getByRole('treeitem', { name, exact: true });

async function setTime(name, seconds) {
  await card(name).click();
  const field = app()
    .page.getByRole('region', { name: 'Properties' })
    .getByLabel('Time', { exact: true });
  await field.fill(String(seconds));
  await field.press('Enter');
}

test('changes since the last commit show in words and on the canvas', async () => {
  const { page } = app();
  await page.getByRole('tab', { name: 'Changes' }).click();
  await expect(page.getByText('This project is not in a git repository.')).toBeVisible();
  repositoryIn(app().folder).commit();
  await page.getByRole('button', { name: 'Ask git again' }).click();
  await expect(page.getByText('This file is as it was in the last commit.')).toBeVisible();

  await setTime('Rest', 5);
  await card('Look').click();
  await page.keyboard.press('Delete');
  const changes = page.getByRole('listbox', { name: 'Changes since the last commit' });
  await expect(changes.getByRole('option').first()).toContainText('seconds 2 → 5');
  await expect(card('Rest').getByRole('img', { name: 'Changed' })).toBeVisible();
  await changes.getByRole('option', { name: /Removed/ }).click();
  await expect(card('Look', 'Committed tree').getByRole('img', { name: 'Removed' })).toBeVisible();
  await page.getByRole('button', { name: 'Hide the committed tree' }).click();
  await app().save('guard.bt.json');

  renameSync(join(app().folder, 'guard.bt.json'), join(app().folder, 'sentry.bt.json'));
  await app().open('sentry.bt.json');
  await expect(changes.getByRole('option').first()).toContainText('seconds 2 → 5');
});

test("a merge's conflicts are settled one at a time, for a side or for a third value", async () => {
  const { page, folder } = app();
  app().write({
    base: tree(...BASE.root.children, wait('c', 'Sniff', 2)),
    theirs: tree(wait('a', 'Rest', 9), wait('c', 'Sniff', 7)),
    'clash.bt.json': tree(wait('a', 'Rest', 4), wait('b', 'Look', 6), wait('c', 'Sniff', 5)),
  });
  const merge = [join(ROOT, 'out/cli/index.js'), 'merge', 'base', 'clash.bt.json', 'theirs'];
  expect(() => execFileSync(process.execPath, merge, { cwd: folder, stdio: 'pipe' })).toThrow(
    '3 conflicts',
  );
  app().write({ 'second.bt.json': app().read('clash.bt.json') });
  await expect(page.getByRole('treeitem', { name: 'second.bt.json' })).toContainText('3');
  await app().open('clash.bt.json');
  const conflicts = page.getByRole('list', { name: 'Conflicts' });
  await expect(card('Rest').getByRole('img', { name: /A merge left a conflict/ })).toBeVisible();
  await setTime('Sniff', 6);
  await conflicts.getByRole('button', { name: 'Ours Kept, with changes' }).dblclick();
  await expect(conflicts.getByRole('listitem')).toHaveCount(2);
  await conflicts.getByRole('button', { name: 'Theirs 9' }).click();
  await conflicts.getByRole('button', { name: 'Keep as it is now 6' }).click();
  await expect(conflicts).toBeHidden();
  await expect(page.getByText('second.bt.json has conflicts too.')).toBeVisible();
  expect(JSON.parse(await app().save('clash.bt.json'))).toEqual(
    tree(wait('a', 'Rest', 9), wait('b', 'Look', 6), wait('c', 'Sniff', 6)),
  );
});

test('an edited tab merges with what changed on disk', async () => {
  await app().open('pulled.bt.json');
  await setTime('Rest', 7);
  app().write({
    'pulled.bt.json': tree(wait('a', 'Rest', 2), wait('b', 'Look', 8), wait('c', 'Sniff', 4)),
  });
  await app().page.getByRole('button', { name: 'Merge both' }).click();
  await expect(card('Sniff')).toBeVisible();
  expect(JSON.parse(await app().save('pulled.bt.json')).root).toEqual(
    tree(wait('a', 'Rest', 7), wait('b', 'Look', 8), wait('c', 'Sniff', 4)).root,
  );
});

test("merging with the disk keeps a value that equals a team's default, in a file with no ids", async () => {
  const range = { name: 'range', type: 'number', default: 8 };
  const scan = (params) => ({ type: 'Scan', name: 'Peer', params });
  const rest = wait(undefined, 'Rest', 2);
  app().write({
    'team.nodes.json': {
      format: 'espalier-nodes',
      version: 1,
      nodes: [{ type: 'Scan', kind: 'task', params: [range] }],
    },
    'plain.bt.json': tree(rest, scan()),
  });
  await app().open('plain.bt.json');
  await setTime('Rest', 7);
  app().write({ 'plain.bt.json': tree(wait(undefined, 'Sniff', 4), rest, scan({ range: 8 })) });
  await app().page.getByRole('button', { name: 'Merge both' }).click();
  await expect(card('Sniff')).toBeVisible();
  const { children } = JSON.parse(await app().save('plain.bt.json')).root;
  expect(children.map(({ params }) => params)).toEqual([
    { seconds: 4 },
    { seconds: 7 },
    { range: 8 },
  ]);
});

test("git's own conflict markers are merged again by node", async () => {
  const { page, folder } = app();
  const { git, commit } = repositoryIn(folder);
  const path = 'с # 100%/marked.bt.json';
  const adding = (id, name) => ({ [path]: tree(wait('a', 'Rest', 2), wait(id, name, 5)) });
  app().write({ [path]: tree(wait('a', 'Rest', 2)) });
  commit();
  git('checkout -b other');
  app().write(adding('t', 'Theirs'));
  commit();
  git('checkout main');
  app().write(adding('o', 'Ours'));
  commit();
  expect(git('merge other').code).toBe(1);
  await app().open(path);
  await page.getByRole('button', { name: 'Merge again' }).click();
  await expect(card('Theirs')).toBeVisible();
  expect(JSON.parse(await app().save(path)).root.children.map(({ id }) => id)).toEqual([
    'a',
    'o',
    't',
  ]);
});
