import { existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Pack } from '../../runtime/loaded-pack';
import { n } from '../../runtime/testing/trees';
import { espalier, folderWith, treeFile } from './testing/command';

const waiting = (seconds, more = {}) =>
  treeFile({ root: { ...n('rest:Wait', { seconds }), name: 'Take a rest' }, ...more });

function projectWith(settings = {}, more = {}) {
  const folder = folderWith({
    'espalier.json': { format: 'espalier-project', version: 1, ...settings },
    'trees/a.bt.json': waiting(2),
    'other/b.bt.json': treeFile({ root: n('Subtree', { tree: 'trees/a.bt.json' }) }),
    ...more,
  });
  return {
    folder,
    run: (call) => espalier(folder, call),
    read: (path) => readFileSync(join(folder, path)),
    write: (path, value) => writeFileSync(join(folder, path), JSON.stringify(value)),
  };
}

describe.concurrent('espalier bake', () => {
  test('writes the whole project from any path in it, and then leaves the file alone', async () => {
    const { folder, run, read } = projectWith();
    expect(await run('bake other --out build/ai.pack')).toMatchObject({
      code: 0,
      out: expect.stringMatching(/^Wrote build.ai.pack: 2 trees, \d+ bytes/),
    });
    expect(new Pack(read('build/ai.pack')).trees).toEqual(['other/b.bt.json', 'trees/a.bt.json']);
    const { mtimeMs } = statSync(join(folder, 'build/ai.pack'));
    expect((await run('bake trees/a.bt.json --out build/ai.pack')).out).toMatch(/is up to date/);
    expect(statSync(join(folder, 'build/ai.pack')).mtimeMs).toBe(mtimeMs);
  });

  test('--check fails for a missing or stale file, passes over a comment, and writes nothing', async () => {
    const { run, read, write } = projectWith();
    const check = () => run('bake --out ai.pack --check');
    expect(await check()).toMatchObject({ code: 1, err: expect.stringMatching(/is missing/) });
    await run('bake --out ai.pack');
    const baked = read('ai.pack');
    write('trees/a.bt.json', waiting(2, { comment: 'For the night shift.' }));
    expect((await check()).code).toBe(0);
    write('trees/a.bt.json', waiting(3));
    expect(await check()).toMatchObject({ code: 1, err: expect.stringMatching(/is stale/) });
    expect(read('ai.pack')).toEqual(baked);
  });

  test('names each error, and keeps the last good pack', async () => {
    const { run, read, write } = projectWith();
    await run('bake --out ai.pack');
    const baked = read('ai.pack');
    write('trees/a.bt.json', waiting(-1));
    const { code, err } = await run('bake --out ai.pack');
    expect(err).toMatch(/^trees.a.bt.json:1:\d+: error in node "rest".*\n.*Nothing was baked/s);
    expect([code, read('ai.pack')]).toEqual([1, baked]);
  });

  test('--json prints only JSON, with or without display names', async () => {
    const { folder, run } = projectWith({ bake: 'ai.pack' });
    const rootOf = async (call) => JSON.parse((await run(call)).out).trees[1].root;
    expect(await rootOf('bake --json')).toMatchObject({ op: 'Wait', name: 'Take a rest' });
    expect(existsSync(join(folder, 'ai.pack'))).toBe(false);
    expect(await rootOf('bake --json --no-names --out b.pack')).not.toHaveProperty('name');
    expect(existsSync(join(folder, 'b.pack'))).toBe(true);
  });

  test("follows the project's setting, from any folder", async () => {
    const { folder, read } = projectWith({ bake: { out: './game/ai.pack', names: false } });
    expect((await espalier(join(folder, 'trees'), 'bake')).code).toBe(0);
    expect(read('game/ai.pack').includes('Take a rest')).toBe(false);
  });

  test.for(['../ai.pack', '.git/hooks/pre-commit', 'trees/a.bt.json', 'notes.txt', 'link/config'])(
    'a setting of %s writes nothing',
    async (bake) => {
      const { folder, run, read } = projectWith({ bake }, { 'notes.txt': 'Mine.' });
      mkdirSync(join(folder, '.git'));
      if (bake.startsWith('link/'))
        symlinkSync(join(folder, '.git'), join(folder, 'link'), 'junction');
      const held = () => existsSync(join(folder, bake)) && read(bake);
      const before = held();
      expect(await run('bake')).toMatchObject({ code: 1, err: expect.stringContaining('"') });
      expect(held()).toEqual(before);
    },
  );

  test.for([
    ['bake', /Name the pack's file/],
    ['bake --out trees/a.bt.json', /name of a source file/],
  ])('%s is a wrong call', async ([call, message]) => {
    const { code, err } = await projectWith().run(call);
    expect({ code, err }).toEqual({ code: 2, err: expect.stringMatching(message) });
  });
});
