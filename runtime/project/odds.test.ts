import { expect, test } from 'vitest';
import { conflictsIn } from '../document/conflicts';
import { writeTree } from '../document/tree-file';
import { keys, n } from '../testing/trees';
import { changeLine, diffDocuments } from './diff/diff';
import { findNode } from './edit/places';
import { guides, treeOf, types } from './edit/testing/documents';
import { setDetails } from './edit/update';
import { linesOf, projectOf } from './index/testing/project';
import { likelyType } from './keys/likely-type';
import { rename } from './keys/rename';
import { faceOf } from './layout/face';
import { mergeDocuments } from './merge/merge';

// A child's weight and scores, throughout the editor.

// prettier-ignore
const [AMMO, RANGE] = [{ expression: 'ammo', curve: [[0, 0], [30, 1]] }, { expression: '1 - range' }];
const FILE = {
  keys: keys({ ammo: ['int', 1], range: ['float', 0] }),
  root: n(
    'UtilitySelector',
    {},
    { ...n('shoot:Wait'), name: 'Shoot', scores: [AMMO, RANGE] },
    { ...n('rest:Idle'), name: 'Rest', weight: { key: 'ammo' } },
  ),
};
const TREE = treeOf(FILE);
const scored = (...scores) => setDetails(TREE, ['shoot'], { scores });

test('a card shows them', () => {
  const lines = ['shoot', 'rest'].map((id) => faceOf(guides, findNode(TREE, id)).body.summary.text);
  expect(lines[0]).toMatch(/\nScore curve\(ammo\) × \(1 - range\)$/);
  expect(lines[1]).toMatch(/\nWeight ammo$/);
});

test('usages and search find their keys', () => {
  const project = projectOf({ 'a.bt.json': FILE });
  const usages = project.ask('usages', { of: 'key', name: 'ammo', tree: 'a.bt.json' }).files;
  expect(linesOf(usages).slice(1)).toEqual(['a.bt.json: Shoot: reads', 'a.bt.json: Rest: reads']);
  expect(usages[0].hits.at(-1).parts).toEqual(['Weight ', 'ammo', '']);
  expect(linesOf(project.ask('search', { text: 'ammo' }).files).slice(1)).toEqual([
    'a.bt.json: Shoot: scores',
    'a.bt.json: Rest: weight',
  ]);
});

test('a rename reaches them, in one tree and across the project', () => {
  const project = projectOf({ 'a.bt.json': FILE });
  project.refactor({ kind: 'rename', of: 'key', from: 'ammo', to: 'all ammo', tree: 'a.bt.json' });
  const inTree = rename(TREE, 'key', 'ammo', 'all ammo', { signatures: types });
  for (const tree of [inTree, project.get('a.bt.json')]) {
    expect(tree.root.children).toMatchObject([
      { scores: [{ ...AMMO, expression: '`all ammo`' }, RANGE] },
      { weight: { key: 'all ammo' } },
    ]);
  }
});

test('a key that only a factor names is taken for a number', () => {
  expect(likelyType(scored({ expression: 'fear' }), 'fear', { signatures: types })).toBe('double');
});

test('a diff names the factor', () => {
  expect(diffDocuments(TREE, scored(AMMO), guides).map(changeLine)).toEqual([
    'Changed Wait "Shoot" [shoot]: removed factor "1 - range"',
  ]);
});

test('edits of two factors merge, and two edits of one factor conflict', () => {
  const merge = (ours, theirs) => mergeDocuments({ base: TREE, ours, theirs }, types);
  const [flat, far] = [{ expression: 'ammo' }, { expression: 'range' }];
  const merged = merge(scored(flat, RANGE), scored(AMMO, far));
  expect([findNode(merged, 'shoot').scores, conflictsIn(merged)]).toEqual([[flat, far], []]);
  expect(conflictsIn(merge(scored(AMMO, far), scored(AMMO, flat)))).toHaveLength(1);
});

test.each([
  [1, n('RandomSelector', { noRepeat: false }, { ...n('Idle'), weight: 2 })],
  [1, { ...n('Idle'), scores: { high: 9 } }],
  [2, n('RandomSelector', { noRepeat: true })],
  [2, { ...n('Idle'), weight: { key: 'ammo' } }],
  [2, { ...n('Idle'), scores: [RANGE] }],
  [2, n('Uninterruptible')],
])('a tree is saved as version %d (case %#)', (version, root) => {
  expect(JSON.parse(writeTree(treeOf({ root }), types)).version).toBe(version);
});
