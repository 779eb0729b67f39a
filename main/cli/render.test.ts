import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { n } from '../../runtime/testing/trees';
import { espalier, folderWith, treeFile } from './testing/command';

const project = () =>
  folderWith({
    'espalier.json': { format: 'espalier-project', version: 1 },
    'game.nodes.json': {
      format: 'espalier-nodes',
      version: 1,
      nodes: [{ type: 'Hide', title: 'Take cover', kind: 'task' }],
    },
    'guard.bt.json': treeFile({ root: n('Hide') }),
    'broken.bt.json': '{',
  });

describe.concurrent('espalier render', () => {
  test.for([
    ['out/guard.md', /^# guard\n\n- \*\*Take cover\*\*\n$/],
    ['guard.SVG', /^<\?xml.*>Take cover<.*<\/svg>\n$/s],
  ])(
    'writes %s in the form of its ending, with the titles of the team’s types',
    async ([to, text]) => {
      const folder = project();
      const { code, out } = await espalier(folder, `render guard.bt.json --out ${to}`);
      expect([code, out]).toEqual([0, `Wrote ${to}\n`]);
      expect(readFileSync(join(folder, to), 'utf8')).toMatch(text);
    },
  );

  test.for([
    ['guard.bt.json', 'a.png', 2, /"a\.png" must end in \.svg .* \.md .* File > Export/],
    ['game.nodes.json', 'a.svg', 2, /is not a tree/],
    ['broken.bt.json', 'a.svg', 1, /^broken\.bt\.json:1:\d+: error/],
  ])('refuses %s to %s, and writes nothing', async ([file, to, exit, message]) => {
    const folder = project();
    const { code, err } = await espalier(folder, `render ${file} --out ${to}`);
    expect(err).toMatch(message);
    expect([code, existsSync(join(folder, to))]).toEqual([exit, false]);
  });
});
