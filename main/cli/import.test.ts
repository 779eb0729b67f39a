import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { espalier, folderWith, treeFile } from './testing/command';
import { canLinkFiles } from '../files/testing/links';

const MAIN =
  '<BehaviorTree ID="Main"><Sequence>\n<Hop/><SubTree ID="Rest"/></Sequence></BehaviorTree>';
const root = (body) => `<root BTCPP_format="4">${body}</root>`;
const SOURCES = {
  'src/main.xml': root(`<include path="lib/rest.xml"/>${MAIN}`),
  'src/lib/rest.xml': root('<BehaviorTree ID="Rest"><Sleep msec="100"/></BehaviorTree>'),
};

test.concurrent(
  'an import into a folder of a project plays, and goes back as one file or as its own',
  async () => {
    const folder = folderWith({
      ...SOURCES,
      'game/espalier.json': { format: 'espalier-project', version: 1, target: 'btcpp' },
    });
    const { code, out } = await espalier(folder, 'import src/main.xml --out game/ai --json');
    expect(code).toBe(0);
    expect(JSON.parse(out)).toMatchObject({
      files: [
        { path: 'ai/main.bt.json', format: 'btcpp' },
        { path: 'ai/rest.bt.json' },
        { path: 'ai/main.nodes.json' },
      ],
      report: [{ kind: 'stand-in', file: 'src/main.xml', line: 2, node: 'hop-1' }],
    });
    const [run, one, many] = await Promise.all(
      [
        'run game/ai/main.bt.json --steps 2 --trace',
        'export game/ai/main.bt.json',
        'export game/ai/main.bt.json --out back',
      ].map((call) => espalier(folder, call)),
    );
    expect(run.out).toContain('"tree":"ai/rest.bt.json"');
    expect(one.out).toMatch(/ID="Main"[^]*<Sleep msec="100"\/>/);
    expect(many.code).toBe(0);
    expect(readFileSync(join(folder, 'back/main.xml'), 'utf8')).toContain(
      '<include path="lib/rest.xml"/>',
    );
    expect(existsSync(join(folder, 'back/lib/rest.xml'))).toBe(true);
  },
);

test.concurrent('nothing is overwritten without --force', async () => {
  const folder = folderWith({
    ...SOURCES,
    'out/rest.bt.json': treeFile({ comment: 'Mine' }),
    'back.xml': 'Mine',
  });
  const refused = await espalier(folder, 'import src/main.xml --out out');
  expect(refused).toMatchObject({ code: 1, err: expect.stringContaining('rest.bt.json') });
  expect(existsSync(join(folder, 'out/main.bt.json'))).toBe(false);
  expect((await espalier(folder, 'import src/main.xml --out out --force')).out).toContain(
    'Replaced',
  );
  expect((await espalier(folder, 'export out/main.bt.json --to btcpp --out back.xml')).code).toBe(
    1,
  );
  expect(readFileSync(join(folder, 'back.xml'), 'utf8')).toBe('Mine');
});

test.concurrent(
  'a damaged file and a refused export each name their place, and write nothing',
  async () => {
    const folder = folderWith({
      'bad.xml': '<root>\n  <A></root>',
      'a.bt.json': treeFile({ root: { id: 'say', type: 'Log' } }),
    });
    const [bad, refused] = await Promise.all(
      ['import bad.xml --out out', 'export a.bt.json --to btcpp'].map((call) =>
        espalier(folder, call),
      ),
    );
    expect(bad).toMatchObject({ code: 1, err: expect.stringMatching(/^bad.xml:2:6: error/) });
    expect(existsSync(join(folder, 'out'))).toBe(false);
    expect(refused).toMatchObject({
      code: 1,
      out: '',
      err: expect.stringContaining('in node "say"'),
    });
  },
);

test.concurrent.runIf(canLinkFiles)(
  'an include or a script path reads nothing but trees and scripts',
  async () => {
    const includes = ['notes.txt', 'link.xml', 'other.xml']
      .map((path) => `<include path="${path}"/>`)
      .join('');
    const folder = folderWith({
      'main.xml': root(includes + MAIN),
      'notes.txt': root('<BehaviorTree ID="Rest"><PrivateWord/></BehaviorTree>'),
      'other.xml': '<PrivateWord/>',
      'a.behaviourtree':
        '<BehaviourTree><Root><MemSequence><CustomTask Filepath="notes.txt"/><CustomTask Filepath="link.lua"/><CustomTask Filepath="ok.lua"/></MemSequence></Root></BehaviourTree>',
    });
    for (const link of ['link.xml', 'link.lua']) symlinkSync('notes.txt', join(folder, link));
    writeFileSync(join(folder, 'ok.lua'), '-- fine');
    const { code, out } = await espalier(
      folder,
      'import main.xml a.behaviourtree --out out --json',
    );
    const { files, report } = JSON.parse(out);
    expect(code).toBe(0);
    expect(out).not.toContain('PrivateWord');
    expect(files.map(({ path }) => path)).toEqual([
      'a.bt.json',
      'main.bt.json',
      'main.nodes.json',
      'ok.lua',
    ]);
    expect(report.filter(({ kind }) => kind === 'unresolved')).toHaveLength(6);
  },
);
