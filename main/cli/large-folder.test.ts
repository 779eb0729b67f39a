import { mkdirSync } from 'node:fs';
import promises from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { n } from '../../runtime/testing/trees';
import { checkPath } from './check-path';
import { arenaSources, projectAround, projectNear } from './project';
import { folderWith, treeFile } from './testing/command';

const MARKER = { 'espalier.json': { format: 'espalier-project', version: 1 } };
const nodes = (type) => ({ format: 'espalier-nodes', version: 1, nodes: [{ type, kind: 'task' }] });
const calling = (tree, keys?) => treeFile({ keys, root: n('Subtree', { tree }) });
const codes = async (path) => (await checkPath(path)).problems.map(({ code }) => code);

afterEach(() => vi.restoreAllMocks());

describe('beside a great many folders', () => {
  const ALERT = [{ name: 'alert', type: 'bool' }];
  const folder = folderWith({
    ...MARKER,
    'types/near.nodes.json': nodes('Near'),
    'art/7/far.nodes.json': nodes('Far'),
    'art/8/called.bt.json': treeFile({ root: n('Near') }),
    'art/9/writer.bt.json': treeFile({
      keys: ALERT,
      root: n('SetKey', { key: 'alert', value: true }),
    }),
    'ai/caller.bt.json': calling('art/8/called.bt.json'),
    'ai/misspelt.bt.json': calling('art/8/Called.bt.json'),
    'ai/far.bt.json': treeFile({ root: n('Far') }),
    'ai/reader.bt.json': treeFile({ keys: ALERT, root: n('Check', { expression: 'alert' }) }),
  });
  for (let at = 0; at < 600; at++) mkdirSync(join(folder, `art/${at}`), { recursive: true });

  test('one file is checked with what it names, and the other folders are not read', async () => {
    const readdir = vi.spyOn(promises, 'readdir');
    expect(await checkPath(join(folder, 'ai/caller.bt.json'))).toMatchObject({
      files: 3,
      problems: [],
    });
    const { problems } = await checkPath(join(folder, 'ai/misspelt.bt.json'));
    expect(problems[0].remedy).toContain('Write "art/8/called.bt.json"');
    expect(readdir.mock.calls.length).toBeLessThan(40);
  });

  test('a distant file is still found where it takes a problem away', async () => {
    expect(await codes(join(folder, 'ai/far.bt.json'))).toEqual([]);
    expect(await codes(join(folder, 'ai/reader.bt.json'))).toEqual([]);
  });

  test('a version that is not on disk gets the node types that it uses', async () => {
    const typesFor = async (type) => {
      const text = JSON.stringify(treeFile({ root: n(type) }));
      return [
        ...(await projectNear(join(folder, 'ai'), [text])).files.catalogue().definitions.keys(),
      ];
    };
    expect(await typesFor('Near')).toEqual(['Near']);
    expect(await typesFor('Far')).toContain('Far');
  });
});

describe('a folder that git ignores', () => {
  const folder = folderWith({
    ...MARKER,
    '.gitignore': 'made/',
    'a.bt.json': calling("made/guard's.bt.json"),
    "made/guard's.bt.json": treeFile({ root: n('LuaTask', { script: 'made/task.lua' }) }),
    'made/task.lua': 'local aim = require("lib.aim")\nfunction OnStateUpdate() end',
    'made/lib/aim.lua': '',
    'made/broken.bt.json': '{',
  });

  test('gives the files that others name, to checks and to runs, and no more', async () => {
    expect(await checkPath(folder)).toMatchObject({ files: 5, problems: [] });
    const { scripts } = arenaSources((await projectAround(join(folder, 'a.bt.json'))).files);
    expect(Object.keys(scripts)).toEqual(['made/task.lua', 'made/lib/aim.lua']);
  });

  test('is checked when it is asked for by name', async () => {
    expect(await codes(join(folder, 'made'))).toEqual(['syntax']);
    expect(await codes(join(folder, 'made/broken.bt.json'))).toEqual(['syntax']);
  });
});
