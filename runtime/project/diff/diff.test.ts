import { expect, test } from 'vitest';
import { keys, n } from '../../testing/trees';
import { deleteBranches, link, reorder } from '../edit/links';
import { setPositions } from '../edit/rewrite';
import { attach } from '../edit/rows';
import { guides, treeOf, types } from '../edit/testing/documents';
import { setDetails, setParams } from '../edit/update';
import { changeLine, diffDocuments } from './diff';

const named = (name, node) => ({ ...node, name });
const BASE = treeOf({
  keys: keys({ hp: ['float', 100] }),
  events: [{ name: 'Hit', set: { a: '1', b: '2' } }],
  root: named(
    'Brain',
    n(
      'top:Selector',
      {},
      named('Rest', n('a:Wait')),
      n('b:Idle'),
      n('c:Log'),
      named('Hunt', n('s:Sequence')),
    ),
  ),
});

test.each([
  [(tree) => tree, []],
  [(tree) => setParams(tree, ['a'], { seconds: 1 }), []],
  [
    (tree) => setParams(tree, ['a'], { seconds: { key: 'hp' } }),
    ['Changed Wait "Rest" [a]: seconds 1 → key hp'],
  ],
  [
    (tree) => setDetails(tree, ['s'], { disabled: true }),
    ['Changed Sequence "Hunt" [s]: disabled nothing → true'],
  ],
  [(tree) => deleteBranches(tree, ['a']), ['Removed Wait "Rest" [a] from Selector "Brain"']],
  [
    (tree) => link(tree, types, 's', 'a'),
    ['Moved Wait "Rest" [a] from Selector "Brain" to Sequence "Hunt"'],
  ],
  [
    (tree) => reorder(tree, 'a', 3),
    ['Moved Wait "Rest" [a] from place 1 to 4 in Selector "Brain"'],
  ],
  [
    (tree) => attach(tree, types, 'a', n('d:Inverter')),
    ['Added Inverter [d] to the decorators of Wait "Rest", at place 1'],
  ],
  [
    (tree) => ({ ...tree, keys: keys({ hp: ['float', 50], foe: 'entity' }) }),
    ['Changed key "hp": value: 100 → 50', 'Added key "foe" { type: "entity" }'],
  ],
  [
    (tree) => ({ ...tree, events: [{ name: 'Hit', set: { b: '2', a: '1' } }] }),
    ['Changed event "Hit": in another order'],
  ],
  [(tree) => setPositions(tree, [['a', [5, 5]]]), ['Layout: 1 card placed anew on the canvas']],
])('an edit is put in words (%#)', (edit, lines) => {
  expect(diffDocuments(BASE, edit(BASE), guides).map(changeLine)).toEqual(lines);
});

test("a scene's entities go by name, and its walls by their ends", () => {
  const scene = (range, ...walls) => ({ entities: [{ name: 'Guard', senses: { range } }], walls });
  expect(
    diffDocuments(scene(5), scene(9, { from: [0, 0], to: [1, 0] }), guides).map(changeLine),
  ).toEqual([
    'Changed entity "Guard": senses.range: 5 → 9',
    'Added wall { from: [0, 0], to: [1, 0] }',
  ]);
});

test('a preset that an entity gains or loses is told with that entity', () => {
  const scene = (...presets) => ({ entities: [{ name: 'Guard', behaviourTree: { presets } }] });
  expect(diffDocuments(scene('Easy'), scene('Hard'), guides).map(changeLine)).toEqual([
    'Added preset "Hard" to entity "Guard"',
    'Removed preset "Easy" from entity "Guard"',
  ]);
});

test('a factor goes by its expression, unless two share one', () => {
  // prettier-ignore
  const rising = (end) => ({ expression: 'hp', curve: [[0, 0], [end, 1]] });
  const told = (...versions) => {
    const [before, after] = versions.map((scores) => setDetails(BASE, ['a'], { scores }));
    return diffDocuments(before, after, guides).map(({ detail }) => detail);
  };
  expect(told([rising(30)], [rising(6), { expression: 'hp / 2' }])).toEqual([
    'factor "hp": curve [[0, 0], [30, 1]] → [[0, 0], [6, 1]]',
    'added factor "hp / 2"',
  ]);
  expect(told([rising(30)], [rising(30), rising(6)])).toEqual([
    'added factor { expression: "hp", curve: [[0, 0], [6, 1]] }',
  ]);
});
