import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { runCheckOut } from './check-out-command';
import { ProjectFolder } from './project-folder';
import { stampOf } from './scan';

const OLD = stampOf(Buffer.from('old'));
const UNLOCK = 'for (const file of files) fs.chmodSync(file, 0o644);';
const MOVE = { from: 'ai', to: 'minds' };

let home, root, stopper;

const at = (path) => join(root, path);
const read = (path) => fs.readFileSync(at(path), 'utf8');
const isWritable = (path) => (fs.statSync(at(path)).mode & 0o200) !== 0;
const runs = () =>
  fs
    .readFileSync(join(home, 'log'), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function lock(path, contents: string | Uint8Array = 'old') {
  fs.mkdirSync(dirname(at(path)), { recursive: true });
  fs.writeFileSync(at(path), contents, { mode: 0o444 });
}

/** A project whose check-out command is this script, which has `fs` and `files`. */
function folderWith(script) {
  const start = `const fs = require('fs'), files = process.argv.slice(2);
    fs.appendFileSync(__dirname + '/log', JSON.stringify(files) + '\\n');`;
  fs.writeFileSync(join(home, 'check out.cjs'), start + script);
  const command = `"${process.execPath}" "${join(home, 'check out.cjs')}"`;
  return new ProjectFolder(root, undefined, (files) =>
    runCheckOut(command, root, files, stopper.signal),
  );
}

beforeEach(() => {
  home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'espalier-')));
  root = join(home, 'R&D game');
  stopper = new AbortController();
  fs.writeFileSync(join(home, 'log'), '');
  for (const path of ['a.lua', 'ai/b.lua', 'ai/art.png', 'ai/.git/object']) lock(path);
});
afterEach(() => fs.rmSync(home, { recursive: true }));

test('the window hears which files are read-only, and of a check-out as no change to their text', async () => {
  const folder = new ProjectFolder(root);
  expect((await folder.sync()).readOnly.toSorted()).toEqual(['a.lua', 'ai/b.lua']);
  fs.chmodSync(at('a.lua'), 0o644);
  expect(await folder.notice(['a.lua'])).toBe(true);
  expect(await folder.sync('touched')).toMatchObject({ readOnly: ['ai/b.lua'], changed: [] });
  fs.rmSync(at('ai/b.lua'));
  expect((await folder.sync()).readOnly).toEqual([]);
});

test('a copy of a read-only file or folder can be saved, and nothing is checked out for it', async () => {
  const folder = folderWith(UNLOCK);
  await folder.copy('a.lua', 'copy.lua');
  await folder.copy('ai', 'more');
  expect(['copy.lua', 'more/b.lua', 'more/art.png'].every(isWritable)).toBe(true);
  expect([isWritable('a.lua'), runs()]).toEqual([false, []]);
});

const WRITES: [string, (folder) => Promise<unknown>, string[], string][] = [
  ['a save', (folder) => folder.save('a.lua', 'new', OLD), ['a.lua'], 'It is'],
  [
    'a refactoring',
    (folder) =>
      folder.apply({ writes: [{ path: 'a.lua', contents: 'new', stamp: OLD }], move: MOVE }),
    ['a.lua', 'ai/art.png', 'ai/b.lua'],
    '"a.lua" and 2 other files are',
  ],
  [
    'a move',
    (folder) => folder.apply({ writes: [], move: { from: 'a.lua', to: 'b.lua' } }),
    ['a.lua'],
    '"a.lua" is',
  ],
  [
    'a deletion',
    (folder) => folder.trash('ai', async (entry) => fs.renameSync(entry, join(home, 'trash'))),
    ['ai/art.png', 'ai/b.lua'],
    '"ai/art.png" and 1 other file are',
  ],
  ['a deletion for good', (folder) => folder.deleteForGood('a.lua'), ['a.lua'], 'It is'],
];

describe.each(WRITES)('%s', (_, write, files, subject) => {
  const isUntouched = () =>
    fs.readdirSync(root).join() === 'a.lua,ai' && read('a.lua') + read('ai/b.lua') === 'oldold';

  test('is refused where there is no check-out command', async () => {
    await expect(write(new ProjectFolder(root))).rejects.toThrow(`${subject} read-only. Check`);
    expect(isUntouched()).toBe(true);
  });

  test('checks out what it touches, in one run', async () => {
    await write(folderWith(UNLOCK));
    expect([runs(), isUntouched()]).toEqual([[files.map(at)], false]);
  });

  test('changes nothing when the command fails, and gives its output after the first line', async () => {
    const folder = folderWith(
      `console.error('\\x1b[31mNo server.\\r\\nRetry.'); process.exitCode = 3;`,
    );
    const [why, ...output] = ((await write(folder).catch((it) => it)) as Error).message.split('\n');
    expect(why).toContain(`${subject} not checked out: the command ended with code 3.`);
    expect([output, isUntouched()]).toEqual([['No server.', 'Retry.'], true]);
  });
});

test('a command that ends well and leaves the file read-only has failed', async () => {
  await expect(folderWith(`console.log('Locked.')`).save('a.lua', 'new', OLD)).rejects.toThrow(
    'Could not save "a.lua". It is not checked out: the command left it read-only.\nLocked.',
  );
});

test('a newer version that the check-out fetches is not written over', async () => {
  const folder = folderWith(`${UNLOCK} fs.writeFileSync(files[0], 'theirs');`);
  expect(await folder.save('a.lua', 'new', OLD)).toBe('changed');
  const writes = [{ path: 'ai/b.lua', contents: 'new', stamp: OLD }];
  await expect(folder.apply({ writes })).rejects.toThrow('changed on disk');
  expect([read('a.lua'), read('ai/b.lua')]).toEqual(['theirs', 'theirs']);
});

test('a save that would write nothing checks nothing out', async () => {
  const folder = folderWith(UNLOCK);
  await folder.save('a.lua', 'old', OLD);
  expect(await folder.save('a.lua', 'new', 'an older stamp')).toBe('changed');
  expect(runs()).toEqual([]);
});

test('a file’s name reaches the command as one word, whatever it holds', async () => {
  const name = `-a $(echo b) \`echo c\`; 'd' & %PATH%.lua`;
  lock(name);
  await folderWith(UNLOCK).save(name, 'new', OLD);
  expect([runs(), read(name)]).toEqual([[[at(name)]], 'new']);
});

test('a command that hangs can be stopped', async () => {
  const saving = folderWith('setInterval(() => {}, 1000)').save('a.lua', 'new', OLD);
  await vi.waitFor(() => expect(runs()).toHaveLength(1), { timeout: 30_000 });
  stopper.abort();
  await expect(saving).rejects.toThrow('the command was stopped');
});

test('the pack is checked out only where that is allowed, and only if it differs', async () => {
  const [folder, pack] = [folderWith(UNLOCK), new Uint8Array([1])];
  lock('ai.pack', '');
  lock('same.pack', pack);
  expect(await folder.pack('ai.pack', pack, 'write')).toBe('missing');
  expect(await folder.pack('same.pack', pack, 'checkOut')).toBe('current');
  await expect(folder.pack('ai/art.png', pack, 'checkOut')).rejects.toThrow('no pack');
  expect(await folder.pack('ai.pack', pack, 'checkOut')).toBe('written');
  expect(runs()).toEqual([[at('ai.pack')]]);
});
