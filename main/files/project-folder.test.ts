import * as fs from 'node:fs';
import promises from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { MAX_FILE_BYTES } from '../../runtime/document/limits';
import { Backups } from './backups';
import { findProject } from './find-project';
import { copySample, startProject } from './new-project';
import { ProjectFolder } from './project-folder';
import { canLinkFiles } from './testing/links';

let home, root, folder;

function put(path, text = '') {
  fs.mkdirSync(dirname(join(root, path)), { recursive: true });
  fs.writeFileSync(join(root, path), text);
}
const move = (from, to) => folder.apply({ writes: [], move: { from, to } });
const read = (path) => fs.readFileSync(join(root, path), 'utf8');
const paths = (files) => files.map((file) => file.path).sort();
const stampOf = async (path) => (await folder.sync()).changed.find((f) => f.path === path).stamp;

beforeEach(() => {
  home = fs.mkdtempSync(join(tmpdir(), 'espalier-'));
  root = join(home, 'игра');
  fs.mkdirSync(root);
  folder = new ProjectFolder(root);
});
afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(home, { recursive: true });
});

describe('reading', () => {
  test('only project files count, and hidden folders and packages are left out', async () => {
    for (const path of ['木/守.bt.json', 'a.lua', 'art.png', '.git/b.lua', 'node_modules/c.lua']) {
      put(path);
    }
    const { changed, folders } = await folder.sync();
    expect(paths(changed)).toEqual(['a.lua', '木/守.bt.json']);
    expect(folders).toEqual(['木']);
  });

  test('a large project loads in batches, first the wanted files with what they name, and the node types', async () => {
    const names = Array.from({ length: 250 }, (_, at) => `${at}.bt.json`);
    for (const name of [...names, 'z.nodes.json']) put(name);
    put('99.bt.json', '{ "tree": "98.bt.json" }');
    put('98.bt.json', '{ "tree": "./97.bt.json" }');
    const batches = [await folder.load(['99.bt.json'])];
    while (batches.at(-1).unread.length > 0) batches.push(await folder.load([]));
    expect(batches).toHaveLength(3);
    expect(paths(batches[0].changed)).toEqual(
      expect.arrayContaining(['99.bt.json', '98.bt.json', '97.bt.json', 'z.nodes.json']),
    );
    expect(paths(batches.flatMap(({ changed }) => changed))).toEqual([
      ...names.sort(),
      'z.nodes.json',
    ]);
    expect((await folder.sync()).changed).toEqual([]);
  });

  test('a change to a foreign file asks for no sync, and one to a project file reads one folder', async () => {
    put('.gitignore', 'out/');
    for (const path of ['art/a.png', 'out/a.lua', 'trees/a.bt.json']) put(path);
    await folder.sync();
    const foreign = ['art/b.png', 'art/log.xml', 'out/b.lua', 'out/deep/c.lua'];
    for (const path of [...foreign, 'trees/b.bt.json']) put(path);
    fs.rmSync(join(root, 'art/a.png'));
    const readdir = vi.spyOn(promises, 'readdir');
    expect(await folder.notice([...foreign, 'art/a.png', 'out/deep'])).toBe(false);
    expect(await folder.notice(['trees/b.bt.json'])).toBe(true);
    expect(paths((await folder.sync('touched')).changed)).toEqual(['trees/b.bt.json']);
    expect(readdir.mock.calls.map(([path]) => path)).toEqual([join(root, 'trees')]);
  });

  test('a file in an ignored folder counts if another names it, even one that is made later', async () => {
    put('.gitignore', 'out/');
    put('a.bt.json', '{ "tree": "out/b.bt.json", "script": "out/deep/c.lua" }');
    for (const path of ['out/b.bt.json', 'out/other.bt.json']) put(path);
    const { changed, leftOut } = await folder.sync();
    expect([paths(changed), leftOut, folder.unwatched]).toEqual([
      ['a.bt.json', 'out/b.bt.json'],
      ['out'],
      [],
    ]);
    put('out/deep/c.lua');
    expect(await folder.notice(['out/deep'])).toBe(true);
    expect(paths((await folder.sync('touched')).changed)).toEqual(['out/deep/c.lua']);
  });

  test('a rule takes away no file that the window has, or that the user makes', async () => {
    put('out/a.lua');
    await folder.sync();
    put('.gitignore', 'out/\nbuild/');
    await folder.create('build/b.lua', '');
    expect(await folder.sync()).toMatchObject({ changed: [{ path: 'build/b.lua' }], removed: [] });
  });

  test("a project's folder that has gone is told of, and no write makes it again", async () => {
    put('a.lua', 'old');
    const stamp = await stampOf('a.lua');
    fs.renameSync(root, join(home, 'moved'));
    expect(await folder.sync('touched')).toMatchObject({ isGone: true, removed: [] });
    for (const job of [
      () => folder.save('a.lua', 'new', stamp),
      () => folder.create('b/c.lua', ''),
      () => folder.createFolder('d'),
      () => move('a.lua', 'e/a.lua'),
    ])
      await expect(job()).rejects.toThrow('has been moved, renamed or deleted');
    expect(fs.existsSync(root)).toBe(false);
    const found = new ProjectFolder(join(home, 'moved'), folder);
    expect(await found.sync()).toMatchObject({ changed: [], removed: [] });
  });

  test("a project's folder that has left a link in its place has moved", async () => {
    fs.renameSync(root, join(home, 'moved'));
    fs.symlinkSync(join(home, 'moved'), root, 'junction');
    expect((await folder.sync()).isGone).toBe(true);
    await expect(folder.create('a.lua', '')).rejects.toThrow('has been moved');
  });

  test("another folder that takes the name is the project's only if it holds some of its files", async () => {
    put('a.lua', 'old');
    const stamp = await stampOf('a.lua');
    fs.renameSync(root, join(home, 'moved'));
    put('Logs/engine.log');
    expect(await folder.sync()).toMatchObject({ isGone: true, removed: [] });
    await expect(folder.save('a.lua', 'new', stamp)).rejects.toThrow('has been moved');
    put('a.lua', 'old');
    expect((await folder.sync()).isGone).toBeUndefined();
    expect(await folder.save('a.lua', 'new', stamp)).toMatchObject({ text: 'new' });
  });

  test('a later sync reports only what changed in content', async () => {
    for (const name of ['edited', 'touched', 'gone']) put(`${name}.lua`, 'one');
    await folder.sync();
    put('edited.lua', 'two');
    put('touched.lua', 'one');
    fs.rmSync(join(root, 'gone.lua'));
    await folder.notice(['edited.lua', 'touched.lua']);
    expect(await folder.sync()).toMatchObject({
      changed: [{ path: 'edited.lua', text: 'two' }],
      removed: ['gone.lua'],
    });
  });

  test('a file past the size limit is named and not read', async () => {
    put('huge.bt.json');
    fs.truncateSync(join(root, 'huge.bt.json'), MAX_FILE_BYTES + 1);
    const [file] = (await folder.sync()).changed;
    expect(file.text).toBeUndefined();
    expect(file.problems[0].message).toContain('32 MB');
  });

  test('damaged text is offered for showing only', async () => {
    put('a.lua', Buffer.concat([Buffer.from('é\nb'), Buffer.from([0xff])]));
    const [file] = (await folder.sync()).changed;
    expect(file).toMatchObject({ damaged: 'é\nb\uFFFD', problems: [{ line: 2, column: 2 }] });
    expect(file.text).toBeUndefined();
  });
});

describe('saving', () => {
  beforeEach(() => put('a.lua', 'old'));

  test('a save is not reported back as a change', async () => {
    await folder.save('a.lua', 'new', await stampOf('a.lua'));
    expect(read('a.lua')).toBe('new');
    expect((await folder.sync()).changed).toEqual([]);
  });

  test('a file that changed since it was read is not replaced', async () => {
    const stamp = await stampOf('a.lua');
    put('a.lua', 'theirs');
    expect(await folder.save('a.lua', 'mine', stamp)).toBe('changed');
    expect(read('a.lua')).toBe('theirs');
  });

  test('a file comes back with its folder', async () => {
    await folder.save('gone/b.lua', 'mine', 'any');
    expect(read('gone/b.lua')).toBe('mine');
  });

  test('a read-only file is refused with the reason', async () => {
    fs.chmodSync(join(root, 'a.lua'), 0o444);
    await expect(folder.save('a.lua', 'new', await stampOf('a.lua'))).rejects.toThrow(
      'Could not save "a.lua". It is read-only',
    );
    expect(read('a.lua')).toBe('old');
  });

  test.each(['open', 'writeFile', 'sync', 'rename'])(
    'a disk that fills up at %s keeps the old bytes, leaves nothing behind and can be tried again',
    async (step) => {
      const stamp = await stampOf('a.lua');
      const handle = await promises.open(join(root, 'a.lua'));
      await handle.close();
      const owner = step === 'open' || step === 'rename' ? promises : Object.getPrototypeOf(handle);
      vi.spyOn(owner, step).mockRejectedValueOnce(Object.assign(new Error(), { code: 'ENOSPC' }));
      await expect(folder.save('a.lua', 'new', stamp)).rejects.toThrow('The disk is full.');
      expect(read('a.lua')).toBe('old');
      expect(fs.readdirSync(root)).toEqual(['a.lua']);
      await folder.save('a.lua', 'new', stamp);
      expect(read('a.lua')).toBe('new');
    },
  );

  test('what a killed save left behind is cleared away, and nothing else', async () => {
    const [old, young, foreign] = [
      '.espalier-0123456789ab.tmp',
      '.espalier-ba9876543210.tmp',
      '.x.tmp',
    ];
    for (const name of [old, young, foreign]) put(name);
    for (const name of [old, foreign]) fs.utimesSync(join(root, name), 1, 1);
    await folder.sync();
    expect(fs.readdirSync(root)).toEqual([young, foreign, 'a.lua']);
  });

  test('of two saves from one starting point, the second learns of the first', async () => {
    const stamp = await stampOf('a.lua');
    const saves = ['first', 'second'].map((text) => folder.save('a.lua', text, stamp));
    expect((await Promise.all(saves))[1]).toBe('changed');
    expect(read('a.lua')).toBe('first');
  });
});

describe('managing', () => {
  beforeEach(() => ['trees/a.lua', 'trees/b.lua'].forEach((path) => put(path, path)));

  test('nothing is created, moved or copied onto a name that is taken, in any letter case', async () => {
    const taken = 'There is already a "b.lua"';
    await expect(folder.create('trees/B.lua', '')).rejects.toThrow(taken);
    await expect(move('trees/a.lua', 'trees/b.lua')).rejects.toThrow(taken);
    await expect(folder.copy('trees/a.lua', 'trees/B.LUA')).rejects.toThrow(taken);
    expect(read('trees/b.lua')).toBe('trees/b.lua');
  });

  test('a name may change in letter case alone', async () => {
    await move('trees/a.lua', 'trees/A.lua');
    expect(fs.readdirSync(join(root, 'trees'))).toEqual(['A.lua', 'b.lua']);
  });

  test('a trash that refuses is an answer, and a file that is missing is a fault', async () => {
    const refuse = () => Promise.reject(new Error('Failed to perform delete operation'));
    expect(await folder.trash('trees/a.lua', refuse)).toBe(false);
    await expect(folder.trash('trees/c.lua', refuse)).rejects.toThrow('no longer there');
  });

  test('a folder does not go inside itself', async () => {
    await expect(move('trees', 'trees/inner')).rejects.toThrow('inside itself');
    await expect(folder.copy('trees', 'trees/inner')).rejects.toThrow('inside itself');
  });
});

describe.runIf(canLinkFiles)('staying inside the project', () => {
  beforeEach(() => {
    put('../outside/secret.lua', 'secret');
    put('.git/config', 'settings');
    put('own.lua', 'own');
    fs.symlinkSync(join(home, 'outside'), join(root, 'door'));
    fs.symlinkSync(join(home, 'outside/secret.lua'), join(root, 'link.lua'));
    fs.symlinkSync(join(root, '.git/config'), join(root, 'config.lua'));
    fs.symlinkSync(join(root, 'own.lua'), join(root, 'alias.lua'));
  });

  test('a link is read only if it leads to a file of the project', async () => {
    expect(paths((await folder.sync()).changed)).toEqual(['alias.lua', 'own.lua']);
  });

  test.each([
    '../outside/secret.lua',
    'door/secret.lua',
    'door/new/x.lua',
    'link.lua',
    '.git/x.lua',
  ])('no request reaches %s', async (path) => {
    const trash = vi.fn();
    for (const job of [
      () => folder.save(path, 'x', undefined),
      () => folder.create(path, 'x'),
      () => folder.createFolder(path),
      () => move('own.lua', path),
      () => move(path, 'taken.lua'),
      () => folder.copy(path, 'taken.lua'),
      () => folder.trash(path, trash),
      () => folder.deleteForGood(path),
    ]) {
      await expect(job()).rejects.toThrow('outside the project');
    }
    expect(trash).not.toHaveBeenCalled();
    expect(fs.readdirSync(join(home, 'outside'))).toEqual(['secret.lua']);
  });

  test('only the kinds of file that a project has are written', async () => {
    await expect(folder.create('run.sh', 'x')).rejects.toThrow('kinds of file');
    await expect(move('own.lua', 'run.sh')).rejects.toThrow('kinds of file');
    await expect(folder.copy('own.lua', 'run.sh')).rejects.toThrow('kinds of file');
    await expect(folder.save('config.lua', 'x', undefined)).rejects.toThrow('kinds of file');
  });

  test('a link is not moved to where it would lead nowhere', async () => {
    await expect(move('alias.lua', 'deep/alias.lua')).rejects.toThrow('It is a link');
  });

  test('deleting a folder leaves what a link in it leads to', async () => {
    put('box/a.lua');
    fs.symlinkSync(join(home, 'outside'), join(root, 'box/door'));
    await folder.deleteForGood('box');
    expect([fs.existsSync(join(root, 'box')), read('../outside/secret.lua')]).toEqual([
      false,
      'secret',
    ]);
  });

  test('saving through a link keeps the link', async () => {
    await folder.save('alias.lua', 'new', await stampOf('alias.lua'));
    expect(read('own.lua')).toBe('new');
  });
});

describe('finding and starting projects', () => {
  test('a path belongs to the nearest project above it, or else stands alone', () => {
    put('trees/a.bt.json');
    const file = join(root, 'trees/a.bt.json');
    expect(findProject(file)).toEqual({ root: join(root, 'trees'), file: 'a.bt.json' });
    put('espalier.json');
    expect(findProject(file)).toEqual({ root, file: 'trees/a.bt.json' });
    expect(findProject(join(root, 'trees'))).toEqual({ root });
    expect(() => findProject(join(root, 'nothing'))).toThrow('no file or folder named');
  });

  test('a new project replaces no file', async () => {
    put('trees/main.bt.json', 'mine');
    await startProject(root);
    expect(read('trees/main.bt.json')).toBe('mine');
    await expect(startProject(root)).rejects.toThrow('a project already');
  });

  test('each copy of the sample gets a folder of its own', async () => {
    put('trees/a.lua', 'sample');
    await copySample(root, join(home, 'copies'));
    const second = await copySample(root, join(home, 'copies'));
    expect(second.root).toBe(join(home, 'copies/Sample 2'));
    expect(read('../copies/Sample 2/trees/a.lua')).toBe('sample');
  });
});

test('backups are kept by project, and a damaged one does not hide the rest', async () => {
  const store = join(home, 'backups');
  const backups = new Backups(store, root);
  for (const path of ['a.lua', 'b.lua']) await backups.put({ path, text: 'old' });
  await backups.put({ path: 'a.lua', text: 'new', stamp: 's' });
  await backups.drop('b.lua');
  fs.writeFileSync(join(store, fs.readdirSync(store)[0], 'damaged.json'), '{"pa');
  expect(await new Backups(store, root).list()).toEqual([
    { path: 'a.lua', text: 'new', stamp: 's' },
  ]);
  expect(await new Backups(store, home).list()).toEqual([]);
});
