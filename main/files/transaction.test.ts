import * as fs from 'node:fs';
import promises from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { copy } from '../../scripts/setup/copy.js';
import { ProjectFolder } from './project-folder';
import { stampOf } from './scan';
import { canLinkFiles } from './testing/links';

const OLD = {
  'a.lua': Buffer.from('\uFEFF-- один\r\n', 'utf16le'),
  '木/b.lua': Buffer.from('-- two'),
  '木/c.lua': Buffer.from('-- three'),
};
const TRANSACTION = {
  writes: Object.entries(OLD).map(([path, bytes]) => ({
    path,
    contents: `new ${path}`,
    stamp: stampOf(bytes),
  })),
  move: { from: '木', to: 'deep/er/森' },
};

let home, root, before, after;

/** Every entry, hidden ones too, with its bytes. */
const snapshot = (folder = root) =>
  Object.fromEntries(
    fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => {
      const file = join(folder, path);
      return [
        path.replaceAll('\\', '/'),
        fs.statSync(file).isFile() ? fs.readFileSync(file, 'latin1') : 'folder',
      ];
    }),
  );
const projectFiles = (entries) =>
  Object.fromEntries(Object.entries(entries).filter(([path]) => path.endsWith('.lua')));
const apply = (transaction = TRANSACTION) => new ProjectFolder(root).apply(transaction);

function reset() {
  vi.restoreAllMocks();
  fs.rmSync(root, { recursive: true, force: true });
  for (const [path, bytes] of Object.entries({ ...OLD, '木/art.png': 'png' })) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), bytes);
  }
}

/** Calls back ahead of each operation that changes the disk. */
function aheadOfEachWrite(hook) {
  const { open, rename, mkdir } = promises;
  vi.spyOn(promises, 'rename').mockImplementation(
    async (...args) => (hook('rename'), rename(...args)),
  );
  vi.spyOn(promises, 'mkdir').mockImplementation(
    async (...args) => (hook('mkdir'), mkdir(...args)),
  );
  vi.spyOn(promises, 'open').mockImplementation(async (...args) => {
    hook('open');
    const handle = await open(...args);
    const writeFile = handle.writeFile.bind(handle);
    // Flushing is what takes the time here.
    return Object.assign(handle, {
      writeFile: async (data) => (hook('write'), writeFile(data)),
      sync: async () => hook('sync'),
    });
  });
}

function fail(code) {
  throw Object.assign(new Error(code), { code });
}

async function countWrites() {
  let count = 0;
  aheadOfEachWrite(() => count++);
  await apply();
  after = snapshot();
  expect(count).toBeGreaterThan(20);
  return count;
}

beforeEach(() => {
  home = fs.mkdtempSync(join(tmpdir(), 'espalier-'));
  root = join(home, 'game');
  reset();
  before = snapshot();
});
afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(home, { recursive: true });
});

test('it writes and moves, leaves nothing else behind, and its answer undoes it byte for byte', async () => {
  const undoing = await apply();
  expect(Object.keys(snapshot()).sort()).toEqual([
    'a.lua',
    'deep',
    'deep/er',
    'deep/er/森',
    'deep/er/森/art.png',
    'deep/er/森/b.lua',
    'deep/er/森/c.lua',
  ]);
  expect(fs.readFileSync(join(root, 'deep/er/森/b.lua'), 'utf8')).toBe('new 木/b.lua');
  await apply(undoing);
  expect(snapshot()).toEqual(before);
});

test.each([
  ['fails once', (at, bad) => at === bad],
  [
    'fails and the disk stays full',
    (at, bad, what) => at === bad || (at > bad && what !== 'rename'),
  ],
])('nothing changes when each write in turn %s', async (_, fails) => {
  for (let bad = await countWrites(); bad > 0; bad--) {
    reset();
    let at = 0;
    aheadOfEachWrite((what) => fails(++at, bad, what) && fail('ENOSPC'));
    await expect(apply(), `write ${bad}`).rejects.toThrow(
      /^Could not .* The disk is full\..* Nothing was changed\.$/,
    );
    expect(snapshot(), `write ${bad}`).toEqual(before);
  }
});

test('when even going back fails, it says so, and the next opening puts everything back', async () => {
  let renames = 0;
  aheadOfEachWrite((what) => what === 'rename' && ++renames > 2 && fail('EIO'));
  await expect(apply()).rejects.toThrow('a.lua could not be put back yet');
  vi.restoreAllMocks();
  expect(await new ProjectFolder(root).recover()).toBe(true);
  expect(snapshot()).toEqual(before);
});

test('whenever the program is killed, the next opening finds all of it or none', async () => {
  const moments = [];
  function keep() {
    moments.push(join(home, String(moments.length)));
    copy(root, moments.at(-1));
  }
  aheadOfEachWrite(keep);
  const { rm } = promises;
  vi.spyOn(promises, 'rm').mockImplementation(
    async (...args) => (fs.existsSync(join(root, '.espalier-refactoring')) && keep(), rm(...args)),
  );
  await apply();
  after = snapshot();
  vi.restoreAllMocks();
  const outcomes = new Set();
  for (const moment of moments) {
    const wasTorn = await new ProjectFolder(moment).recover();
    const isMoved = fs.existsSync(join(moment, TRANSACTION.move.to));
    expect(projectFiles(snapshot(moment))).toEqual(projectFiles(isMoved ? after : before));
    outcomes.add(isMoved ? 'all' : wasTorn ? 'taken back' : 'none');
  }
  expect([...outcomes]).toEqual(['none', 'taken back', 'all']);
});

test.each([
  ['has changed', (file) => fs.writeFileSync(file, '-- pulled'), 'It has changed on disk'],
  ['is gone', (file) => fs.rmSync(file), 'no longer there'],
])('nothing changes when the last file %s', async (_, spoil, why) => {
  spoil(join(root, '木/c.lua'));
  const spoilt = snapshot();
  await expect(apply()).rejects.toThrow(new RegExp(`^Could not change "木/c.lua"\\. .*${why}`));
  expect(snapshot()).toEqual(spoilt);
});

test.runIf(canLinkFiles)(
  'a journal that came with a project reaches nothing but that project’s own files',
  async () => {
    fs.writeFileSync(join(home, 'outside.lua'), 'mine');
    fs.symlinkSync(join(home, 'outside.lua'), join(root, 'link.lua'));
    const entry = (path, text) => ({
      path,
      old: btoa('spoilt'),
      newStamp: stampOf(Buffer.from(text)),
    });
    const files = [entry('link.lua', 'mine'), entry('木/art.png', 'png'), entry('none.lua', '')];
    fs.writeFileSync(
      join(root, '.espalier-refactoring'),
      JSON.stringify({ pid: process.pid, files }),
    );
    await new ProjectFolder(root).recover();
    expect(snapshot()).toEqual({ ...before, 'link.lua': 'mine' });
  },
);
