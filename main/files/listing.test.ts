import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import promises from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Listing, listFiles } from './listing';
import { copySample } from './new-project';

let root;

function put(files) {
  for (const [path, text] of Array.isArray(files)
    ? files.map((it) => [it, ''])
    : Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), text);
  }
}

beforeEach(() => (root = fs.mkdtempSync(join(tmpdir(), 'espalier-'))));
afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(root, { recursive: true });
});

test.each([
  ['Library', ['Assets/x', 'ProjectSettings/x']],
  ['Saved', ['Game.uproject']],
  ['Cache', ['project.json', 'Registry/x']],
])("%s is an engine's cache only beside %j", async (name, signs) => {
  put([`game/${name}/a.lua`, `game/Content/${name}/b.lua`, `${name}/c.lua`]);
  expect(await listFiles(root)).toHaveLength(3);
  put(signs.map((sign) => `game/${sign}`));
  expect(await listFiles(root)).toEqual([`${name}/c.lua`, `game/Content/${name}/b.lua`]);
});

test('a folder that git ignores is never read, and the innermost rule decides', async () => {
  put({ '.gitignore': 'out*/\r\n*.lua\r\n', 'ai/.gitignore': '!outpost/\n/old' });
  put(['out/deep/a.lua', 'ai/outpost/deep/b.lua', 'ai/old/c.lua', 'old/d.lua']);
  const readdir = vi.spyOn(promises, 'readdir');
  expect(await listFiles(root)).toEqual(['ai/outpost/deep/b.lua', 'old/d.lua']);
  expect(readdir.mock.calls.flat()).not.toContain(join(root, 'out'));
});

test('.espalierignore leaves out more, and takes in what git ignores', async () => {
  put({ '.gitignore': 'generated/', '.espalierignore': '!generated/\nart/' });
  put(['generated/deep/a.nodes.json', 'art/b.lua']);
  expect(await listFiles(root)).toEqual(['generated/deep/a.nodes.json']);
});

test("a repository's rules hold in a project inside it, unless they ignore that project", async () => {
  put({ '.git/info/exclude': 'mine/', '.gitignore': '/ai/out/\nscratch/' });
  put(['ai/out/a.lua', 'ai/mine/b.lua', 'ai/trees/c.lua', 'scratch/trees/d.lua']);
  expect(await listFiles(join(root, 'ai'))).toEqual(['trees/c.lua']);
  expect(await listFiles(join(root, 'scratch'))).toEqual(['trees/d.lua']);
});

test('a file that git tracks is listed though a pattern covers its folder', async () => {
  put({ '.gitignore': 'Library/', 'ai/Library/a.bt.json': '', 'ai/Library/b.bt.json': '' });
  execFileSync('git', ['init', '-q'], { cwd: root });
  execFileSync('git', ['add', '-f', 'ai/Library/a.bt.json'], { cwd: root });
  expect(await listFiles(root)).toEqual(['ai/Library/a.bt.json']);
});

test('an included file is not reached through a link, a hidden folder or another project', async () => {
  put({ '.gitignore': 'out/' });
  const wanted = ['out/a.lua', 'out/.hidden/b.lua', 'out/inner/c.lua'];
  put([...wanted, 'out/inner/espalier.json', 'out/real/d.lua']);
  fs.symlinkSync(join(root, 'out/real'), join(root, 'out/link'), 'junction');
  const listing = await new Listing(root).search();
  await listing.include([...wanted, 'out/link/d.lua']);
  expect([...listing.files]).toEqual(['out/a.lua']);
});

test('what OneDrive keeps is found and copied, though Windows lists it all as links', async () => {
  const paths = ['a.lua', 'old/b.xml', 'trees/deep/c.bt.json'];
  put(paths.map((path) => `sample/${path}`));
  const { readdir } = promises;
  const asLink = { isSymbolicLink: () => true, isDirectory: () => false, isFile: () => false };
  vi.spyOn(promises, 'readdir').mockImplementation(async (folder, options) =>
    (await readdir(folder)).map((name) => (options?.withFileTypes ? { name, ...asLink } : name)),
  );
  const copy = await copySample(join(root, 'sample'), root);
  const listing = await new Listing(copy.root, { isWanted: () => true }).search();
  expect([...listing.files].sort()).toEqual(paths);
});

test('following the changes that concern it gives the listing of a fresh search', async () => {
  const folder = fc.constantFrom('', 'a/', 'a/b/', 'out/', 'out/b/', 'Saved/');
  const name = fc.constantFrom('x.lua', 'y.png', 'espalier.json', '.gitignore', 'g.uproject');
  const change = fc.tuple(
    folder,
    name,
    fc.constantFrom('write', 'write', 'remove', 'removeFolder'),
  );
  const outline = ({ files, folders, projects }) => [
    [...files].sort(),
    folders,
    [...projects].sort(),
  ];
  async function start() {
    const listing = new Listing(root);
    await listing.include(['out/b/x.lua']);
    return listing.search();
  }
  const property = fc.asyncProperty(fc.array(change, { minLength: 8 }), async (changes) => {
    for (const it of fs.readdirSync(root)) fs.rmSync(join(root, it), { recursive: true });
    const listing = await start();
    const entries = () =>
      fs.readdirSync(root, { recursive: true }).map((it) => it.replaceAll('\\', '/'));
    for (const [folder, name, action] of changes) {
      const before = entries();
      if (action === 'write') put({ [folder + name]: 'out/' });
      else
        fs.rmSync(join(root, action === 'remove' || !folder ? folder + name : folder), {
          recursive: true,
          force: true,
        });
      const after = entries();
      const concerning = [];
      for (const path of new Set([...before, ...after])) {
        if (before.includes(path) !== after.includes(path) && (await listing.isConcerned(path)))
          concerning.push(path);
      }
      expect(outline(await listing.search(concerning))).toEqual(outline(await start()));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
