import { describe, expect, test } from 'vitest';
import { MAX_LEVELS } from '../../document/limits';
import { ROOT_ID } from '../../document/tree';
import { n, under } from '../../testing/trees';
import { newNode, separateIds, sharedId } from './ids';
import {
  deleteBranches,
  deleteNodes,
  link,
  linkFault,
  reorder,
  unlink,
  wrap,
  wrapFault,
} from './links';
import { findNode, placesOf } from './places';
import { setPositions, transitionsOf } from './rewrite';
import { treeOf, types } from './testing/documents';
import { outline } from './testing/outline';

const tree = treeOf({
  root: n(
    'top:Selector',
    {},
    n('seq:Sequence', {}, n('a:Wait'), n('b:Wait')),
    n('not:Inverter', {}, n('c:Idle')),
  ),
  detached: [n('loose:Idle')],
  layout: { top: [0, 0], seq: [0, 1], a: [0, 2] },
});

describe('linking', () => {
  test('takes a node from its old parent', () => {
    expect(outline(link(tree, types, 'top', 'b', 1))).toBe('top(seq(a) b not(c)) | loose');
  });

  test('detaches the old child of a decorator or of the Root', () => {
    expect(outline(link(tree, types, 'not', 'loose'))).toBe('top(seq(a b) not(loose)) | c');
    expect(outline(link(tree, types, ROOT_ID, 'seq'))).toBe('seq(a b) | loose | top(not(c))');
  });

  test.each([
    ['seq', 'top', /loop/],
    ['seq', 'seq', /loop/],
    ['a', 'loose', /task cannot have children/],
    ['seq', ROOT_ID, /Root/],
  ])('refuses %j over %j with the reason', (parent, child, reason) => {
    expect(linkFault(tree, types, parent, child)).toMatch(reason);
    expect(link(tree, types, parent, child)).toBe(tree);
  });

  test('refuses to go past the limit of levels', () => {
    let root = n('last:Sequence');
    for (let i = 1; i < MAX_LEVELS; i++) root = n(`s${i}:Sequence`, {}, root);
    const deep = treeOf({ root, detached: [n('loose:Idle')] });
    expect(linkFault(deep, types, 's1', 'loose')).toBeUndefined();
    expect(linkFault(deep, types, 'last', 'loose')).toMatch(/256 levels/);
    expect(wrapFault(deep, ['s9'])).toMatch(/256 levels/);
  });

  test('unlinking keeps each branch, also one inside another', () => {
    expect(outline(unlink(tree, ['seq', 'a', 'loose']))).toBe('top(not(c)) | loose | a | seq(b)');
  });
});

describe('deleting', () => {
  test('keeps children, detached, and lets a decorator’s child take its place', () => {
    const after = deleteNodes(tree, types, ['seq', 'not', ROOT_ID]);
    expect(outline(after)).toBe('top(c) | loose | a | b');
    expect(Object.keys(after.layout)).toEqual(['top', 'a']);
  });

  test('a branch forgets every position in it', () => {
    const after = deleteBranches(tree, ['seq']);
    expect(outline(after)).toBe('top(not(c)) | loose');
    expect(Object.keys(after.layout)).toEqual(['top']);
  });
});

describe('wrapping', () => {
  test('takes the place of the first sibling and keeps their order', () => {
    expect(outline(wrap(tree, ['b', 'a'], { id: 'w', type: 'Sequence' }))).toBe(
      'top(seq(w(a b)) not(c)) | loose',
    );
    expect(outline(wrap(tree, ['top'], { id: 'w', type: 'Sequence' }))).toMatch(/^w\(top\(/);
    expect(wrapFault(tree, ['a', 'c'])).toMatch(/same parent/);
  });

  test('hands a weight to the node that the parent now draws', () => {
    const random = treeOf(n('r:RandomSelector', {}, { ...n('a:Wait'), weight: 3 }));
    const after = wrap(random, ['a'], { id: 'w', type: 'Inverter' });
    expect([findNode(after, 'w').weight, findNode(after, 'a').weight]).toEqual([3, undefined]);
    expect(deleteNodes(after, types, ['w'])).toEqual(random);
  });
});

describe('a state machine’s transitions', () => {
  const transitions = [
    { from: 'a', to: 'b', on: 'Go', future: 1 },
    { from: '*', to: 'a', on: 'Reset' },
    { from: 'b', to: 'typo', after: 'any' },
  ];
  const machine = treeOf(n('m:StateMachine', { transitions }, n('a:Idle'), n('b:Idle')));
  const ends = (after) => transitionsOf(after.root).map(({ from, to }) => `${from}>${to}`);

  test('go with a state that leaves, and only those', () => {
    expect(ends(deleteNodes(machine, types, ['a']))).toEqual(['b>typo']);
    expect(ends(unlink(machine, ['b']))).toEqual(['*>a']);
  });

  test('follow a state into its wrapper and back, with their unknown members', () => {
    const wrapped = wrap(machine, ['a'], { id: 'w', type: 'Inverter' });
    expect(ends(wrapped)).toEqual(['w>b', '*>w', 'b>typo']);
    expect(deleteNodes(wrapped, types, ['w'])).toEqual(machine);
  });

  test('are untouched by a change of order', () => {
    const after = reorder(machine, 'b', 0);
    expect(outline(after)).toBe('m(b a)');
    expect(after.root.params).toBe(machine.root.params);
  });
});

test('an edit shares what it did not change, and one that changes nothing is the same document', () => {
  const after = reorder(tree, 'a', 1);
  expect(findNode(after, 'not')).toBe(findNode(tree, 'not'));
  expect(after.detached).toBe(tree.detached);
  expect(reorder(tree, 'a', 0)).toBe(tree);
  expect(placesOf(setPositions(tree, [['b', [5, 5]]]))).toBe(placesOf(tree));
});

test('any id can have a position', () => {
  const { layout } = setPositions(treeOf({}), [
    ['__proto__', [1.4, -0.2]],
    ['constructor', [3, 4]],
  ]);
  expect(JSON.stringify(layout)).toBe('{"__proto__":[1,0],"constructor":[3,4]}');
});

test('a new id names its type', () => {
  expect(newNode(tree, 'RandomWait').id).toMatch(/^random-wait-[a-z0-9]{4}$/);
});

test('of nodes that share an id, the first keeps it', () => {
  const merged = treeOf(n('top:Sequence', {}, n('a:Wait'), under(n('a:Inverter'), n('a:Idle'))));
  expect(sharedId(merged)).toBe('a');
  const after = separateIds(merged);
  expect(sharedId(after)).toBeUndefined();
  expect(findNode(after, 'a').type).toBe('Wait');
});
