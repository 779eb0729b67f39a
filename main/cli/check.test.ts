import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { n } from '../../runtime/testing/trees';
import { stampOf } from '../files/scan';
import { espalier, folderWith, treeFile } from './testing/command';
import { canLinkFiles } from '../files/testing/links';

const project = folderWith({
  'espalier.json': { format: 'espalier-project', version: 1 },
  'good/a.bt.json': treeFile({ root: n('Subtree', { tree: 'shared/empty.bt.json' }) }),
  'shared/empty.bt.json': treeFile({ root: n('top:Sequence') }),
  'bad/a.bt.json': treeFile({ root: n('rest:Wait', { seconds: -1 }) }),
  'bad/b.lua': 'if x then',
});

describe.concurrent('espalier check', () => {
  test('names file, line, column, node, cause and remedy, and exits 1 for errors', async () => {
    const { code, out } = await espalier(project, 'check');
    expect(out.split('\n')).toEqual([
      expect.stringMatching(/^bad.a.bt.json:8:7: error in node "rest": .* at least 0.* Make it/),
      expect.stringMatching(/^bad.b.lua:1:10: error: /),
      expect.stringMatching(/^shared.empty.bt.json:4:3: warning in node "top": /),
      '2 errors and 1 warning in 5 files.',
      '',
    ]);
    expect(code).toBe(1);
  });

  test('checks a folder with what it uses, and exits 0 for warnings', async () => {
    const { code, out } = await espalier(join(project, 'good'), 'check --json');
    expect(JSON.parse(out)).toMatchObject({
      files: 2,
      errors: 0,
      warnings: 1,
      problems: [{ file: 'shared/empty.bt.json', line: 4, node: 'top', code: 'no-children' }],
    });
    expect(code).toBe(0);
  });

  test('takes each project under a folder by its own paths', async () => {
    const marker = { format: 'espalier-project', version: 1 };
    const calling = (tree) => treeFile({ root: { type: 'Subtree', params: { tree } } });
    const folder = folderWith({
      'game/ai/espalier.json': marker,
      'game/ai/a.bt.json': calling('b.bt.json'),
      'game/ai/b.bt.json': treeFile({ root: { type: 'Idle' } }),
      'demo/espalier.json': marker,
      'demo/a.bt.json': calling('b.bt.json'),
    });
    expect(JSON.parse((await espalier(folder, 'check --json')).out)).toMatchObject({
      files: 5,
      problems: [{ file: 'demo/a.bt.json', code: 'missing-tree' }],
    });
  });

  test('finds no fault in the sample', async () => {
    const { code, out } = await espalier(join(import.meta.dirname, '../..'), 'check assets/sample');
    expect({ code, out }).toEqual({ code: 0, out: expect.stringMatching(/^No problems in/) });
  });

  test.runIf(canLinkFiles)('does not follow a link out of the project', async () => {
    const folder = folderWith({
      'a.bt.json': treeFile({ root: n('Subtree', { tree: 'b.bt.json' }) }),
    });
    symlinkSync(join(project, 'shared/empty.bt.json'), join(folder, 'b.bt.json'));
    expect((await espalier(folder, 'check')).out).toContain('[missing-tree]');
  });

  test("prints a project's control characters as text", async () => {
    const folder = folderWith({ 'a.bt.json': treeFile({ root: { id: 'a\nb\x1b', type: 'No' } }) });
    expect((await espalier(folder, 'check')).out).toContain('in node "a\\nb\\u001b"');
  });

  test('does not pass a folder that holds nothing to check', async () => {
    expect(await espalier(folderWith({ 'notes.txt': '' }), 'check')).toMatchObject({ code: 2 });
  });
});

test.each(['check', 'check a.bt.json'])(
  '%s first takes back an interrupted move, and says so',
  async (call) => {
    const calling = (tree) =>
      JSON.stringify(treeFile({ root: { type: 'Subtree', params: { tree } } }));
    const [old, rewritten] = [calling('b.bt.json'), calling('c.bt.json')];
    const folder = folderWith({
      'a.bt.json': rewritten,
      'b.bt.json': treeFile({ root: { type: 'Idle' } }),
      '.espalier-refactoring': {
        // No process has so high an id.
        pid: 2 ** 30,
        files: [{ path: 'a.bt.json', old: btoa(old), newStamp: stampOf(Buffer.from(rewritten)) }],
        move: { from: 'b.bt.json', to: 'c.bt.json' },
      },
    });
    expect(await espalier(folder, call)).toMatchObject({
      code: 0,
      err: expect.stringContaining('taken back'),
    });
    expect(readFileSync(join(folder, 'a.bt.json'), 'utf8')).toBe(old);
  },
);
