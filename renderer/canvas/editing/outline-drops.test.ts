import { expect, test } from 'vitest';
import { guides, treeOf } from '../../../runtime/project/edit/testing/documents';
import { outline } from '../../../runtime/project/edit/testing/outline';
import { n, under } from '../../../runtime/testing/trees';
import { spotAt } from '../../tree-view/outline/drops';
import { GUTTER, INDENT, ROW_HEIGHT, rowsOf } from '../../tree-view/outline/rows';
import { editorOn } from '../testing/editor';
import { planDrop } from './outline-drops';
import { levelOpening, moveBranches } from './restructure';

const root = n(
  'top:Selector',
  {},
  n('seq:Sequence', {}, under([n('x:Loop'), n('y:Loop')], n('a:Idle')), n('b:Idle')),
  n('over:Loop', {}, n('c:Idle')),
  n('d:Idle'),
);
const BEFORE = 'top(seq([x y]a b) over(c) d)';

/** Drops at a share of a row's height, with the pointer on a name at that depth. */
function dropped(ids, id, down, depth = 9) {
  const editor = editorOn(treeOf({ root }));
  const top = { tree: 'main', document: editor.tree, calls: [] };
  const rows = rowsOf({ top, guides, rooted: true, calledBy: () => undefined, isOpen: () => true });
  const y = (rows.findIndex((row) => row.id === id) + down) * ROW_HEIGHT;
  const takes = (row) => row.face.kind !== 'task';
  const plan = planDrop(editor, ids, spotAt(rows, GUTTER + (depth + 2) * INDENT, y, takes).place);
  plan.drop?.();
  return plan.drop ? outline(editor.tree) : plan.text;
}

test('a drop between rows reorders or reparents, and one on a composite goes into it', () => {
  expect(dropped(['d'], 'a', 0.1)).toBe('top(seq(d [x y]a b) over(c))');
  expect(dropped(['a'], 'b', 0.9)).toBe('top(seq(b [x y]a) over(c) d)');
  expect(dropped(['d', 'over'], 'seq', 0.5)).toBe('top(seq([x y]a b over(c) d))');
  expect(dropped(['seq', 'd'], 'over', 0.1, 1)).toBe('top(seq([x y]a b) d over(c))');
  expect(dropped(['a'], 'a', 0.9)).toBe(BEFORE);
});

test('where branches end together, the pointer’s indent says after which', () => {
  expect(dropped(['d'], 'b', 0.9, 2)).toBe('top(seq([x y]a b d) over(c))');
  expect(dropped(['d'], 'b', 0.9, 1)).toBe('top(seq([x y]a b) d over(c))');
});

test('a drop never makes a loop or pushes out an only child, and below the rows it unlinks', () => {
  expect(dropped(['top'], 'b', 0.9)).toMatch(/loop/);
  expect(dropped(['d'], 'over', 0.5)).toBe('A decorator has only one child.');
  expect(dropped(['d'], '', 0.5)).toBe('The Root has only one child.');
  expect(dropped(['b'], 'c', 0.9)).toBe('top(seq([x y]a) over(c) b d)');
  expect(dropped(['seq'], 'd', 3)).toBe('top(over(c) d) | seq([x y]a b)');
});

test('a decorator moves among its own, or onto another node', () => {
  const editor = editorOn(treeOf({ root }));
  planDrop(editor, ['x'], { kind: 'after', id: 'y' }).drop();
  expect(outline(editor.tree)).toBe('top(seq([y x]a b) over(c) d)');
  planDrop(editor, ['y'], { kind: 'into', id: 'd' }).drop();
  expect(outline(editor.tree)).toBe('top(seq([x]a b) over(c) [y]d)');
  expect(planDrop(editor, ['x'], { kind: 'into', id: 'over' }).drop).toBeUndefined();
});

test('a node moves out of its parent and back in, but not into a task', () => {
  const editor = editorOn(treeOf({ root }));
  editor.select(['b']);
  expect(levelOpening(editor, 'in')).toBeUndefined();
  moveBranches(editor, ['b'], levelOpening(editor, 'out'));
  expect(outline(editor.tree)).toBe('top(seq([x y]a) b over(c) d)');
  expect(levelOpening(editor, 'out')).toBeUndefined();
  moveBranches(editor, ['b'], levelOpening(editor, 'in'));
  expect(outline(editor.tree)).toBe(BEFORE);
});
