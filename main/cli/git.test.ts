import { lstatSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { committedText } from '../git/committed';
import { installDrivers } from '../git/drivers';
import { repositoryIn } from '../git/testing/repository';
import { COMMAND, espalier, folderWith, treeFile } from './testing/command';
import { textOf } from './versions';
import { canLinkFiles } from '../files/testing/links';

const PROJECT = { format: 'espalier-project', version: 1 };
const wait = (id, seconds) => ({ id, type: 'Wait', params: { seconds } });
const tree = (...children) => treeFile({ root: { id: 'top', type: 'Sequence', children } });
const read = (folder, path) => readFileSync(join(folder, path), 'utf8');

describe('fmt', () => {
  test('--check writes nothing; fmt rewrites once, and leaves what it cannot read', async () => {
    const loose =
      '// Rests\n{ "version": 1, "format": "espalier-tree", "root": { "type": "wait", "params": { "seconds": "1" }, } }';
    const folder = folderWith({ 'a.bt.json': loose, 'b.lua': 'x  =  1' });
    expect(await espalier(folder, 'fmt --check')).toMatchObject({
      code: 1,
      out: 'a.bt.json\n1 of 1 file would be reformatted.\n',
    });
    expect(read(folder, 'a.bt.json')).toBe(loose);
    expect((await espalier(folder, 'fmt')).code).toBe(0);
    expect(JSON.parse(read(folder, 'a.bt.json'))).toEqual(
      treeFile({ comment: 'Rests', root: { id: 'root', type: 'Wait' } }),
    );
    expect((await espalier(folder, 'fmt --check')).code).toBe(0);

    writeFileSync(join(folder, 'c.bt.json'), '{ "format": ');
    expect(await espalier(folder, 'fmt')).toMatchObject({
      code: 1,
      err: expect.stringMatching(/^c\.bt\.json:1:\d+: error/),
    });
    expect([read(folder, 'c.bt.json'), read(folder, 'b.lua')]).toEqual(['{ "format": ', 'x  =  1']);
  });

  test.runIf(canLinkFiles)('a link stays a link', async () => {
    const folder = folderWith({ 'real.bt.json': JSON.stringify(tree(wait('a', 2))) });
    symlinkSync('real.bt.json', join(folder, 'alias.bt.json'));
    expect((await espalier(folder, 'fmt')).code).toBe(0);
    expect(lstatSync(join(folder, 'alias.bt.json')).isSymbolicLink()).toBe(true);
  });

  test('the sample is as the app would save it', async () => {
    expect((await espalier(process.cwd(), 'fmt --check assets/sample')).code).toBe(0);
  });
});

describe('diff and merge', () => {
  const files = {
    base: tree(wait('a', 2)),
    ours: tree(wait('a', 3)),
    theirs: tree(wait('a', 2), wait('b', 4)),
    broken: '{ "format": ',
    none: '',
  };

  test('diff takes files of any name', async () => {
    const { code, out } = await espalier(folderWith(files), 'diff ours theirs');
    expect([code, out]).toEqual([
      0,
      'Changed Wait "Wait 2 s" [a]: seconds 3 → 2\nAdded Wait "Wait 4 s" [b] to Sequence, at place 2\n',
    ]);
  });

  test.each(['/dev/null', 'nul'])("git's %s with the hash . is a missing side", async (none) => {
    const { out } = await espalier(
      folderWith(files),
      `diff --git -- a.bt.json ${none} . . ours 0a1b 100644`,
    );
    expect(out).toContain('Added Sequence');
  });

  test('on Windows, nul stands for no file too', () => {
    expect(textOf('nul', 'win32')).toBe('');
    expect(() => textOf(join(folderWith({}), 'none'), 'win32')).toThrow('no file named');
  });

  test('changes that are each sound but do not work together stop the merge', async () => {
    const machine = (transitions, ...states) =>
      treeFile({
        root: { id: 'm', type: 'StateMachine', params: { transitions }, children: states },
      });
    const folder = folderWith({
      base: machine([], wait('a', 2), wait('b', 2)),
      ours: machine([], wait('a', 2)),
      theirs: machine([{ from: 'a', to: 'b', after: 'any' }], wait('a', 2), wait('b', 2)),
    });
    expect(await espalier(folder, 'merge base ours theirs')).toMatchObject({
      code: 1,
      err: expect.stringMatching(/^ours:\d+:\d+: error in node "m"[^]*do not work together/),
    });
  });

  test('for git, a version that cannot be read is merged by line, so that neither side is dropped', async () => {
    const folder = folderWith(files);
    expect(await espalier(folder, 'merge --path a.bt.json base ours broken')).toMatchObject({
      code: 1,
      err: expect.stringMatching(/^a\.bt\.json \(theirs\):1:[^]*merged by line/),
    });
    expect(read(folder, 'ours')).toMatch(
      /<<<<<<< ours[^]*"seconds": 3[^]*=======\n\{ "format": \n/,
    );
  });

  test.each([
    ['cannot be decoded', Buffer.from([0xff, 0xfe, 0x00, 0xd8, 0x41])],
    ['is empty', ''],
    ['merges by line with no clash', `${JSON.stringify(files.base, null, 2)}\n]`],
  ])('for git, a broken version that %s leaves markers', async (_, contents) => {
    const folder = folderWith(files);
    writeFileSync(join(folder, 'broken'), contents);
    expect((await espalier(folder, 'merge --path a.bt.json base ours broken')).code).toBe(1);
    expect(read(folder, 'ours')).toMatch(/^<<<<<<< [^]*^>>>>>>> /m);
    expect(read(folder, 'ours')).toContain('"seconds": 3');
  });

  test('an empty base is a file that both sides created', async () => {
    const folder = folderWith(files);
    expect((await espalier(folder, 'merge none base theirs')).code).toBe(0);
    expect(JSON.parse(read(folder, 'base'))).toEqual(files.theirs);
  });

  test.each([
    ['merge base ours broken', 1, /broken:1:\d+/],
    ['merge base ours none', 1, /none:1/],
    ['merge base ours missing', 2, /no file named "missing"/],
    ['merge base ours', 2, /theirs/],
    ['diff ours', 2, /two files/],
  ])('%s exits with %i and changes nothing', async (call, code, words) => {
    const folder = folderWith(files);
    const before = read(folder, 'ours');
    expect(await espalier(folder, call)).toMatchObject({ code, err: expect.stringMatching(words) });
    expect(read(folder, 'ours')).toBe(before);
  });
});

describe('with real git', () => {
  const PATH = "game/the guard's.bt.json";

  const contentsOf = (version) => (version.format ? JSON.stringify(version) : version);

  async function diverged(ours, theirs, base = tree(wait('a', 2))) {
    const folder = folderWith({
      'game/espalier.json': PROJECT,
      'game/.gitattributes': '*.png binary',
    });
    writeFileSync(join(folder, PATH), contentsOf(base));
    const { git, commit } = repositoryIn(folder);
    for (let i = 0; i < 2; i++) expect((await espalier(folder, 'git-setup game')).code).toBe(0);
    commit();
    for (const [branch, version] of [
      ['-b other', theirs],
      ['main', ours],
    ]) {
      git(`checkout ${branch}`);
      writeFileSync(join(folder, PATH), contentsOf(version));
      commit();
    }
    return { folder, git };
  }

  test('two additions on one line merge, and git diff speaks in words', async () => {
    const { folder, git } = await diverged(
      tree(wait('a', 2), wait('x', 3)),
      tree(wait('a', 5), wait('y', 4)),
    );
    expect(read(folder, 'game/.gitattributes').match(/png binary\n|\*\.bt\.json/g)).toEqual([
      'png binary\n',
      '*.bt.json',
    ]);
    expect(git('merge other').code).toBe(0);
    expect(JSON.parse(read(folder, PATH))).toEqual(tree(wait('a', 5), wait('x', 3), wait('y', 4)));
    expect(git('diff HEAD~1').out).toContain('Added Wait "Wait 4 s" [y] to Sequence, at place 3');
  });

  test('a clash stops the merge, keeps both sides, and is refused by check and run', async () => {
    const { folder, git } = await diverged(tree(wait('a', 3)), tree(wait('a', 4)));
    expect(git('merge other')).toMatchObject({
      code: 1,
      err: expect.stringContaining('seconds [a]. Ours: 3. Theirs: 4.'),
    });
    expect(JSON.parse(read(folder, PATH)).conflicts).toEqual([
      { clash: 'value', node: 'a', path: ['params', 'seconds'], ours: 3, theirs: 4 },
    ]);
    expect(await espalier(folder, 'check game')).toMatchObject({
      code: 1,
      out: expect.stringContaining('[merge-conflict]'),
    });
    expect((await espalier(folder, ['run', PATH])).code).toBe(1);
  });

  test('a value that one side pinned outlasts our own default, through diff, merge and fmt', async () => {
    const range = (usual) => ({
      format: 'espalier-nodes',
      version: 1,
      nodes: [
        { type: 'Scan', kind: 'task', params: [{ name: 'range', type: 'number', default: usual }] },
      ],
    });
    const scan = (params) => tree({ id: 'a', type: 'Scan', params });
    const folder = folderWith({
      'espalier.json': PROJECT,
      'team.nodes.json': range(8),
      'a.bt.json': scan(),
    });
    const { git, commit } = repositoryIn(folder);
    await installDrivers(folder, [process.execPath, COMMAND]);
    commit();
    git('checkout -b other');
    writeFileSync(join(folder, 'team.nodes.json'), JSON.stringify(range(20)));
    writeFileSync(join(folder, 'a.bt.json'), JSON.stringify(scan({ range: 8 })));
    commit();
    git('checkout main');
    writeFileSync(join(folder, 'a.bt.json'), JSON.stringify({ ...scan(), comment: 'Ours' }));
    commit();
    expect(git('diff main other -- a.bt.json').out).toContain('range not set → 8');
    expect(git('merge other').code).toBe(0);
    git('checkout HEAD~1 -- team.nodes.json');
    await espalier(folder, 'fmt');
    expect(JSON.parse(read(folder, 'a.bt.json'))).toEqual({
      ...scan({ range: 8 }),
      comment: 'Ours',
    });
  });

  describe('a driver that fails leaves markers, and nothing else, when the command', () => {
    const node = (script) => [process.execPath, '-e', script, '--'];
    let repository;
    beforeAll(async () => {
      repository = await diverged(tree(wait('a', 3)), tree(wait('a', 4)));
    });

    test.each([
      ['is gone', ['/moved/espalier']],
      ['has lost its script', [process.execPath, '/moved/index.js']],
      ['ends at once with 0', node('')],
      ['is killed', node("process.kill(process.pid, 'SIGKILL')")],
      ['runs out of memory', [process.execPath, '--max-old-space-size=4', COMMAND]],
    ])('%s', async (_, launcher) => {
      const { folder, git } = repository;
      git('merge --abort');
      await installDrivers(join(folder, 'game'), launcher);
      expect(git('merge other')).toMatchObject({
        code: 1,
        err: expect.stringContaining('merged by line'),
      });
      expect(read(folder, PATH)).toMatch(/<<<<<<< ours[^]*"seconds":3[^]*=======[^]*"seconds":4/);
      expect(git('status --porcelain').out).toMatch(/^UU [^\n]*\n$/);
    });

    test.each([
      ['git can merge by line', (document) => JSON.stringify(document, null, 2)],
      [
        'git takes for binary',
        (document) => Buffer.from(`\uFEFF${JSON.stringify(document)}`, 'utf16le'),
      ],
    ])('is gone, and the file is one that %s', async (_, encode) => {
      const version = (first, second) => encode(tree(wait('a', first), wait('b', second)));
      const { folder, git } = await diverged(version(3, 2), version(2, 4), version(2, 2));
      await installDrivers(join(folder, 'game'), ['/moved/espalier']);
      expect(git('merge other').code).toBe(1);
      expect(read(folder, PATH)).toMatch(/^<<<<<<< Espalier could not merge/m);
      expect((await espalier(folder, 'check game')).code).toBe(1);
    });
  });

  test('the committed text of a file that was renamed and edited is found, and a new file has none', async () => {
    const folder = folderWith({
      'game/old.bt.json': tree(wait('a', 2), wait('b', 3)),
      'game/deleted.bt.json': tree(wait('x', 7)),
    });
    repositoryIn(folder).commit();
    const [root, old] = [join(folder, 'game'), read(folder, 'game/old.bt.json')];
    writeFileSync(join(root, 'renamed.bt.json'), JSON.stringify(tree(wait('a', 2), wait('b', 9))));
    writeFileSync(join(root, 'new.bt.json'), JSON.stringify(treeFile({ root: wait('n', 5) })));
    expect(await committedText(root, 'renamed.bt.json')).toBeUndefined();
    for (const name of ['old', 'deleted']) rmSync(join(root, `${name}.bt.json`));
    expect(await committedText(root, 'renamed.bt.json')).toBe(old);
    expect(await committedText(root, 'new.bt.json')).toBeUndefined();
  });

  test('git-setup outside a repository says so', async () => {
    expect(await espalier(folderWith({ 'espalier.json': PROJECT }), 'git-setup')).toMatchObject({
      code: 1,
      err: expect.stringContaining('not in a git repository'),
    });
  });
});
