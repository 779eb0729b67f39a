import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { n } from '../../runtime/testing/trees';
import { espalier, folderWith, treeFile } from './testing/command';

const project = (more = {}) =>
  folderWith({
    'espalier.json': { format: 'espalier-project', version: 1 },
    'a.bt.json': treeFile({ root: n('Subtree', { tree: 'ai/b.bt.json' }) }),
    'ai/b.bt.json': treeFile({ root: n('Idle') }),
    ...more,
  });
const called = (folder) =>
  JSON.parse(readFileSync(join(folder, 'a.bt.json'), 'utf8')).root.params.tree;

describe.concurrent('espalier mv', () => {
  test('moves a file from any folder of the project, and lists what followed', async () => {
    const folder = project();
    const { code, out } = await espalier(join(folder, 'ai'), 'mv b.bt.json ../木/');
    expect(out).toMatch(
      /a\.bt\.json: Subtree: ai\/b\.bt\.json -> 木\/b\.bt\.json\nMoved .* 1 path in 1 file\.\n$/,
    );
    expect([code, called(folder), existsSync(join(folder, '木/b.bt.json'))]).toEqual([
      0,
      '木/b.bt.json',
      true,
    ]);
  });

  test('with --dry-run changes nothing', async () => {
    const folder = project();
    expect((await espalier(folder, 'mv --dry-run ai minds')).out).toContain(
      'Would move ai to minds',
    );
    expect([called(folder), existsSync(join(folder, 'minds'))]).toEqual(['ai/b.bt.json', false]);
  });

  test('moves nothing when a caller is read-only', async () => {
    const folder = project();
    chmodSync(join(folder, 'a.bt.json'), 0o444);
    expect(await espalier(folder, 'mv ai minds')).toMatchObject({
      code: 1,
      out: '',
      err: expect.stringContaining('Nothing was changed'),
    });
    expect(existsSync(join(folder, 'ai/b.bt.json'))).toBe(true);
  });

  test('stops at a likely caller that cannot be read, unless forced', async () => {
    const folder = project({ 'c.bt.json': '{ "tree": "ai/b.bt.json"' });
    expect(await espalier(folder, 'mv ai minds')).toMatchObject({
      code: 1,
      err: expect.stringMatching(/c\.bt\.json:1: cannot be read[^]*--force/),
    });
    expect([(await espalier(folder, 'mv ai minds --force')).code, called(folder)]).toEqual([
      0,
      'minds/b.bt.json',
    ]);
  });

  test.each([
    ['AI/new/', 'ai/new/c.bt.json'],
    ['Ai/', 'ai/c.bt.json'],
  ])('never writes a path with the folder %s spelled so', async (to, moved) => {
    const folder = project({
      'a.bt.json': treeFile({ root: n('Subtree', { tree: 'c.bt.json' }) }),
      'c.bt.json': treeFile({ root: n('Idle') }),
    });
    const ignoresCase = existsSync(join(folder, 'AI'));
    const { code, err } = await espalier(folder, `mv c.bt.json ${to}`);
    expect([code, called(folder), err]).toEqual(
      ignoresCase
        ? [0, moved, '']
        : [1, 'c.bt.json', expect.stringContaining('That folder is spelled "ai"')],
    );
  });

  test.each([
    ['mv none ai', 2, 'no file or folder named "none"'],
    ['mv ai ../away', 2, 'outside the project'],
    ['mv a.bt.json tools/', 1, '"tools" is a project of its own'],
    ['init ai', 1, 'Its files belong to the project in'],
    ['mv ai/b.bt.json A.bt.json', 1, 'already a "a.bt.json"'],
  ])('refuses %s', async (call, code, why) => {
    expect(await espalier(project({ 'tools/espalier.json': '' }), call)).toMatchObject({
      code,
      err: expect.stringContaining(why),
    });
  });
});

describe.concurrent('espalier init', () => {
  test('starts a project that passes the check, and only once', async () => {
    const folder = folderWith({});
    expect((await espalier(folder, 'init новая/game')).code).toBe(0);
    expect((await espalier(folder, 'check новая/game')).out).toBe('No problems in 2 files.\n');
    expect(await espalier(folder, 'init новая/game')).toMatchObject({
      code: 1,
      err: expect.stringContaining('a project already'),
    });
  });

  test('with --sample fills an empty folder, and no other', async () => {
    const folder = folderWith({ '.gitignore': '' });
    expect((await espalier(folder, 'init . --sample')).code).toBe(0);
    expect(existsSync(join(folder, 'trees/guard.bt.json'))).toBe(true);
    expect(await espalier(folder, 'init trees --sample')).toMatchObject({
      code: 1,
      err: expect.stringContaining('not empty'),
    });
  });
});
