import { describe, expect, test } from 'vitest';
import { guides, treeOf } from '../../../runtime/project/edit/testing/documents';
import { outline } from '../../../runtime/project/edit/testing/outline';
import { autoLayout, positionsOf } from '../../../runtime/project/layout/arrange';
import { cardFor, sceneOf } from '../../../runtime/project/layout/scene';
import { overlapIn } from '../../../runtime/project/layout/testing/overlap';
import { n } from '../../../runtime/testing/trees';
import { editorOn, middleOf } from '../testing/editor';
import { remove, shift } from './actions';
import { create, openingBeside, wrapIn } from './create';

const root = n(
  'top:Selector',
  {},
  n('seq:Sequence', {}, n('a:Idle'), n('b:Idle')),
  n('c:Idle'),
  n('d:Idle'),
);
const open = (members) => editorOn(treeOf({ root, ...members }));

function dragBy(editor, id, dx, dy = 0) {
  const from = middleOf(editor.scene, id);
  return editor.drag(from, { x: from.x + dx, y: from.y + dy });
}

test('a drag takes the branch along and shows the order that the drop gives', async () => {
  const editor = open();
  const before = editor.scene;
  const { scene } = await dragBy(editor, 'seq', 300, 40);
  expect(['c', 'seq', 'd'].map((id) => cardFor(scene, id).order)).toEqual([1, 2, 3]);
  expect(outline(editor.tree)).toBe('top(c seq(a b) d)');
  expect(cardFor(editor.scene, 'b').x - cardFor(before, 'b').x).toBe(300);
  expect(cardFor(editor.scene, 'd').x).toBe(cardFor(before, 'd').x);
});

test('where a file’s layout disagrees with its order, only a sideways drag changes the order', async () => {
  const editor = open({ layout: { top: [0, 0], seq: [900, 200], c: [300, 200], d: [-300, 200] } });
  await dragBy(editor, 'c', 0, 100);
  editor.commit('Auto layout', autoLayout(editor.scene, guides));
  expect(outline(editor.tree)).toBe('top(seq(a b) c d)');
  expect(cardFor(editor.scene, 'seq').x).toBeLessThan(cardFor(editor.scene, 'c').x);
});

test('a tree with no layout keeps none while it is built from the keyboard', async () => {
  const editor = open();
  editor.select(['a']);
  await create(editor, openingBeside(editor));
  shift(editor, 1);
  await wrapIn(editor, ['c', 'd'], 'Wrap');
  expect(editor.scene.cards).toHaveLength(9);
  expect(editor.tree.layout).toEqual({});
});

test('a tidy tree stays tidy, and one arranged by hand only makes room', async () => {
  const editor = open();
  editor.commit('Auto layout', autoLayout(editor.scene, guides));
  editor.select(['a']);
  await create(editor, openingBeside(editor));
  expect(editor.tree.layout).toEqual(autoLayout(editor.scene, guides).layout);

  await dragBy(editor, 'a', -100, 150);
  const { a, seq } = editor.tree.layout;
  editor.select(['c']);
  await create(editor, openingBeside(editor));
  await wrapIn(editor, ['d'], 'Wrap');
  expect(editor.tree.layout).toMatchObject({ a, seq });
  expect(overlapIn(editor.scene)).toBeUndefined();
});

test('the children of a deleted node stay where they were', () => {
  const editor = open();
  const before = positionsOf(editor.scene.cards).filter(([id]) => id !== 'seq');
  editor.select(['seq']);
  remove(editor, false);
  expect(new Map(positionsOf(editor.scene.cards))).toEqual(new Map(before));
});

test('auto layout leaves no note or detached branch under the tree', () => {
  const layout = { top: [0, 94], seq: [0, 400], loose: [0, 210], note: [0, 470] };
  const editor = open({
    detached: [n('loose:Idle')],
    notes: [{ id: 'note', text: 'Why' }],
    layout,
  });
  editor.commit('Auto layout', autoLayout(editor.scene, guides));
  expect(overlapIn(editor.scene)).toBeUndefined();
});

describe('in a stack', () => {
  const tasks = (ids) => [...ids].map((id) => n(`${id}:Idle`));
  const stacked = () =>
    open({
      root: n(
        'top:Selector',
        {},
        ...tasks('abc'),
        n('seq:Sequence', {}, ...tasks('def')),
        ...tasks('g'),
      ),
    });
  const byHand = async () => {
    const editor = stacked();
    await dragBy(editor, 'g', 400, 90);
    return editor;
  };
  /** The stack that a card is in, from the top down. */
  const stackAt = ({ scene }, id) =>
    scene.cards
      .filter((card) => card.stacked && card.x === cardFor(scene, id).x)
      .sort((a, b) => a.y - b.y)
      .map((card) => (card.id.length === 1 ? card.id : '+'))
      .join('');

  test('a drag up or down changes the order, and a tree with no layout keeps none', async () => {
    const editor = stacked();
    await dragBy(editor, 'a', 12, 70);
    await dragBy(editor, 'f', 0, -140);
    expect(outline(editor.tree)).toBe('top(b a c seq(f d e) g)');
    expect(editor.tree.layout).toEqual({});
  });

  test('a task is dragged into it and out of it', async () => {
    const editor = stacked();
    const [b, g] = ['b', 'g'].map((id) => cardFor(editor.scene, id));
    await dragBy(editor, 'g', b.x - g.x + 20, b.y - g.y);
    expect([outline(editor.tree), stackAt(editor, 'a')]).toEqual([
      'top(a g b c seq(d e f))',
      'agbc',
    ]);
    await dragBy(editor, 'b', 700);
    expect([outline(editor.tree), stackAt(editor, 'a')]).toEqual([
      'top(a g c seq(d e f) b)',
      'agc',
    ]);
    expect(overlapIn(editor.scene)).toBeUndefined();
  });

  test('in a tree arranged by hand, a task that is moved or added by key takes its place', async () => {
    const editor = await byHand();
    editor.select(['a']);
    shift(editor, 1);
    editor.pick = (choices) => choices.find(({ type }) => type === 'Wait');
    await create(editor, openingBeside(editor));
    expect(stackAt(editor, 'a')).toBe('ba+c');
    expect(overlapIn(editor.scene)).toBeUndefined();
  });

  test('a task that is wrapped leaves it, and what is drawn keeps the order', async () => {
    const editor = await byHand();
    await wrapIn(editor, ['b'], 'Wrap');
    const xs = ['a', 'b', 'c', 'seq'].map((id) => cardFor(editor.scene, id).x);
    expect(xs).toEqual([...new Set(xs)].sort((a, b) => a - b));
    expect(overlapIn(editor.scene)).toBeUndefined();
  });
});

test('a folded branch stays where it is dropped, and has room there when it is unfolded', async () => {
  const wide = (id) =>
    n(`${id}:Selector`, {}, ...[1, 2, 3].map(() => n('Sequence', {}, n('Idle'), n('Idle'))));
  const editor = open({ root: n('top:Selector', {}, wide('a'), wide('b'), wide('c')) });
  editor.folds = new Set(['a', 'b', 'c']);
  const { scene } = await dragBy(editor, 'a', 700);
  expect(editor.tree.root.children.map(({ id }) => id)).toEqual(['b', 'c', 'a']);
  expect(new Map(positionsOf(editor.scene.shown))).toEqual(new Map(positionsOf(scene.shown)));
  expect(overlapIn(sceneOf(editor.tree, guides))).toBeUndefined();
});
