import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileTree } from '../../compiler/compile';
import { conflictsIn } from '../../document/conflicts';
import { branchesOf, nodesOf } from '../../document/tree';
import { readTree, writeTree } from '../../document/tree-file';
import { keys, n, under } from '../../testing/trees';
import { diffDocuments } from '../diff/diff';
import { conflictWords } from '../diff/words';
import {
  addNode,
  deleteBranches,
  deleteNodes,
  link,
  linkFault,
  reorder,
  unlink,
  wrap,
  wrapFault,
} from '../edit/links';
import { findNode, placesOf } from '../edit/places';
import { setPositions } from '../edit/rewrite';
import { guides, treeOf, types } from '../edit/testing/documents';
import { outline } from '../edit/testing/outline';
import { setDetails, setParams, updateNodes } from '../edit/update';
import { rename } from '../keys/rename';
import { mergeDocuments } from './merge';
import { mergeOrder } from './order';
import { settle } from './settle';
import { mergeText } from './text';
import { mergeVersions } from './versions';

const BASE = treeOf({
  keys: keys({ hp: ['float', 100], hurt: 'bool' }),
  root: n(
    'top:Selector',
    {},
    under(n('d:Blackboard', { key: 'hurt' }), n('s:Sequence', {}, n('a:Wait'), n('b:Wait'))),
    n('t:Sequence', {}, n('c:Wait')),
    n('i:Inverter'),
  ),
  layout: { top: [0, 100], a: [0, 300] },
});

const reread = (tree) => readTree('main.bt.json', writeTree(tree, types), types).document;
const then =
  (...edits) =>
  (tree) =>
    edits.reduce((it, edit) => edit(it), tree);
const merged = (ours, theirs, base = BASE) =>
  reread(mergeDocuments({ base, ours: reread(ours(base)), theirs: reread(theirs(base)) }, types));
const settled = (tree, side) =>
  conflictsIn(tree).length === 0
    ? tree
    : settled(settle(tree, conflictsIn(tree)[0], side, types), side);

const move = (id, parent, index) => (tree) => link(tree, types, parent, id, index);
const add = (id, parent, index) =>
  then((tree) => addNode(tree, { id, type: 'Idle' }), move(id, parent, index));
const set = (id, params) => (tree) => setParams(tree, [id], params);
const remove = (id) => (tree) => deleteBranches(tree, [id]);
const order = (id, index) => (tree) => reorder(tree, id, index);
const retype = (id, type) => (tree) => updateNodes(tree, [id], () => ({ id, type }));
const declare =
  (...list) =>
  (tree) => ({ ...tree, keys: list });
const [HP, HURT] = BASE.keys;

describe('merges cleanly', () => {
  test.each([
    ['two additions under one parent', add('x', 't'), add('y', 't'), 'top([d]s(a b) t(c x y) i)'],
    ['additions at either end', add('x', 's', 0), add('y', 's'), 'top([d]s(x a b y) t(c) i)'],
    ['an addition beside a removal', remove('a'), add('y', 's', 1), 'top([d]s(y b) t(c) i)'],
    ['an addition and a new order', order('b', 0), add('y', 's', 0), 'top([d]s(y b a) t(c) i)'],
    ['the same addition', add('x', 't'), add('x', 't'), 'top([d]s(a b) t(c x) i)'],
    [
      'a move out of a branch that both remove',
      then(move('a', 't'), remove('s')),
      then(move('a', 't'), remove('s')),
      'top(t(c a) i)',
    ],
    ['a removal and an addition elsewhere', remove('s'), add('y', 't'), 'top(t(c y) i)'],
  ])('%s', (_, ours, theirs, expected) => {
    const tree = merged(ours, theirs);
    expect([outline(tree), tree.conflicts]).toEqual([expected, undefined]);
  });

  test('a move and an edit of one node', () => {
    const tree = merged(move('a', 't', 0), set('a', { seconds: 5 }));
    expect([outline(tree), findNode(tree, 'a').params, tree.conflicts]).toEqual([
      'top([d]s(b) t(a c) i)',
      { seconds: 5 },
      undefined,
    ]);
  });

  test('different members of one node, and different keys', () => {
    const ours = then(
      set('d', { aborts: 'both' }),
      declare({ ...HP, value: 50 }, HURT, { name: 'x', type: 'int' }),
    );
    const theirs = then(
      set('d', { invert: true }),
      declare({ ...HP, comment: 'Life' }, { name: 'y', type: 'int' }),
    );
    const tree = merged(ours, theirs);
    expect(findNode(tree, 'd').params).toEqual({ key: 'hurt', invert: true, aborts: 'both' });
    expect(tree.keys).toEqual([
      { ...HP, value: 50, comment: 'Life' },
      { name: 'x', type: 'int' },
      { name: 'y', type: 'int' },
    ]);
  });

  test('layout, whatever both did to it', () => {
    const at =
      (...places) =>
      (tree) =>
        setPositions(tree, places);
    const tree = merged(
      at(['top', [1, 1]], ['a', [5, 5]]),
      then(at(['top', [2, 2]], ['c', [3, 3]]), remove('a')),
    );
    expect([tree.layout, tree.conflicts]).toEqual([{ top: [1, 1], c: [3, 3] }, undefined]);
  });

  test('transitions that each side added', () => {
    const [one, two, three] = ['A', 'B', 'C'].map((on) => ({ from: '*', to: 'a', on }));
    const base = treeOf(n('m:StateMachine', { transitions: [one] }, n('a:Idle')));
    const tree = merged(
      set('m', { transitions: [one, two] }),
      set('m', { transitions: [three, one] }),
      base,
    );
    expect(tree.root.params.transitions).toEqual([three, one, two]);
  });

  test('new orders that keep apart', () => {
    const ids = (text) => [...text];
    expect(
      mergeOrder({ base: ids('abcd'), ours: ids('bacd'), theirs: ids('abdc') }, new Set('abcd')),
    ).toEqual({ order: ids('badc') });
  });

  test('an entity that one side renames and the other moves', () => {
    const scene = (name, x) => ({
      format: 'espalier-scene',
      entities: [{ name, position: [x, 0] }],
    });
    const [base, renamed, moved] = [scene('Guard', 0), scene('Bob', 0), scene('Guard', 4)];
    expect(mergeDocuments({ base, ours: renamed, theirs: moved }, types)).toEqual(scene('Bob', 4));
    expect(mergeDocuments({ base, ours: moved, theirs: renamed }, types)).toEqual(scene('Bob', 4));
  });

  test("a scene's entities, by name", () => {
    const scene = (...entities) => ({ format: 'espalier-scene', entities });
    const guard = { name: 'Guard', position: [0, 0], senses: { range: 5 } };
    const versions = {
      base: scene(guard),
      ours: scene({ ...guard, position: [1, 2] }),
      theirs: scene({ ...guard, senses: { range: 9 } }, { name: 'Hare' }),
    };
    expect(mergeDocuments(versions, types)).toEqual(
      scene({ name: 'Guard', position: [1, 2], senses: { range: 9 } }, { name: 'Hare' }),
    );
  });
});

describe('a real clash keeps both sides, is refused, and settles either way', () => {
  const transition = (to) => ({ transitions: [{ from: 'a', to, on: 'Go' }] });
  const machine = treeOf(
    n('m:StateMachine', transition('a'), n('a:Idle'), n('b:Idle'), n('c:Idle')),
  );

  test.each([
    [
      'one parameter',
      set('a', { seconds: 2 }),
      set('a', { seconds: 3 }),
      ['Wait "Wait 2 s": seconds', '2', '3'],
    ],
    [
      'one key',
      declare({ ...HP, value: 1 }, HURT),
      declare({ ...HP, value: 2 }, HURT),
      ['key "hp": value', '1', '2'],
    ],
    [
      'a key removed and changed',
      declare(HP),
      declare(HP, { ...HURT, value: true }),
      ['key "hurt"', 'Removed', 'Kept, as { type: "bool", value: true }'],
    ],
    [
      'a type and a parameter',
      retype('a', 'Idle'),
      set('a', { seconds: 3 }),
      ['Idle "Runs until aborted"', 'Idle "Runs until aborted"', 'Wait "Wait 3 s"'],
    ],
    [
      'a removal and an edit inside it',
      remove('s'),
      set('b', { seconds: 3 }),
      ['Sequence', 'Removed', 'Kept, with changes'],
    ],
    [
      'an addition inside a removal',
      add('x', 's'),
      remove('s'),
      ['Sequence', 'Kept, with changes', 'Removed'],
    ],
    [
      'two moves',
      move('c', 's'),
      move('c', 'i'),
      ['Wait "Wait 1 s": its place', 'Under Sequence', 'Under Inverter'],
    ],
    [
      'two orders',
      order('i', 0),
      order('t', 0),
      [
        'Selector: the order of its children',
        'Inverter, Sequence, Sequence',
        'Sequence, Sequence, Inverter',
      ],
    ],
    ['one transition', set('m', transition('b')), set('m', transition('c')), undefined, machine],
  ])('%s', (_, ours, theirs, words, base = BASE) => {
    const tree = merged(ours, theirs, base);
    const [conflict, ...more] = conflictsIn(tree);
    expect(more).toEqual([]);
    if (words) expect(Object.values(conflictWords(tree, conflict, guides))).toEqual(words);
    const { template, problems } = compileTree('main.bt.json', { tree: () => tree }, types);
    expect([template, problems[0].code]).toEqual([undefined, 'merge-conflict']);
    expect(writeTree(settled(tree, 'ours'), types)).toBe(writeTree(ours(base), types));
    expect(writeTree(settled(tree, 'theirs'), types)).toBe(writeTree(theirs(base), types));
  });

  test.each([
    [
      'moves that would make a loop',
      move('s', 't'),
      move('t', 's'),
      'top(t(c [d]s(a b)) i)',
      'top([d]s(a b t(c)) i)',
    ],
    [
      'two children for a decorator',
      add('x', 'i'),
      add('y', 'i'),
      'top([d]s(a b) t(c) i(x)) | y',
      'top([d]s(a b) t(c) i(y)) | x',
    ],
  ])('%s', (_, ours, theirs, asOurs, asTheirs) => {
    const tree = merged(ours, theirs);
    expect(conflictsIn(tree)).toHaveLength(1);
    expect(['ours', 'theirs'].map((side) => outline(settled(tree, side)))).toEqual([
      asOurs,
      asTheirs,
    ]);
  });
});

describe('a name that one side', () => {
  const renamed = (of, from, to) => (tree) => rename(tree, of, from, to, { signatures: types });
  const asking = then(
    add('x', 't'),
    retype('x', 'Check'),
    set('x', { expression: 'hurt or hp < 5' }),
  );
  const eitherWay = (one, other, base?) => [merged(one, other, base), merged(other, one, base)];

  test('renames is renamed in what the other side added and changed', () => {
    const other = then(asking, declare(HP, { ...HURT, value: true }));
    for (const tree of eitherWay(renamed('key', 'hurt', 'in pain'), other)) {
      expect([findNode(tree, 'x').params.expression, tree.keys, tree.conflicts]).toEqual([
        '`in pain` or hp < 5',
        [HP, { name: 'in pain', type: 'bool', value: true }],
        undefined,
      ]);
    }
  });

  test('renames is followed for an event too', () => {
    const base = treeOf({
      events: [{ name: 'Hit' }],
      root: n('t:Sequence', {}, n('w:WaitForEvent', { event: 'Hit' })),
    });
    const sending = then(add('x', 't'), retype('x', 'SendEvent'), set('x', { event: 'Hit' }));
    for (const tree of eitherWay(renamed('event', 'Hit', 'Struck'), sending, base))
      expect(findNode(tree, 'x').params).toEqual({ event: 'Struck' });
  });

  test.each([
    ['removes', declare(HURT)],
    ['replaces, with no use to show that it is the same', declare({ ...HP, name: 'life' }, HURT)],
    [
      'removes, and the other changes',
      declare(HURT),
      then(asking, declare({ ...HP, value: 1 }, HURT)),
    ],
  ])('%s is a conflict if the other side begins to use it', (_, ours, theirs = asking) => {
    const tree = merged(ours, theirs);
    expect(conflictsIn(tree).map((it) => conflictWords(tree, it, guides))).toEqual([
      { subject: 'key "hp"', ours: 'Removed', theirs: expect.stringMatching(/^Kept, as/) },
    ]);
    const hasHp = (side) => settled(tree, side).keys.some(({ name }) => name === 'hp');
    expect([hasHp('ours'), hasHp('theirs')]).toEqual([false, true]);
  });
});

describe('nodes written by hand, with no ids,', () => {
  const wait = (seconds, more?) => ({ type: 'Wait', params: { seconds }, ...more });
  const log = (message) => ({ type: 'Log', params: { message } });
  function mergedByHand(...versions) {
    const texts = versions.map((children) =>
      JSON.stringify({ format: 'espalier-tree', version: 1, root: { type: 'Sequence', children } }),
    );
    const [base, ours, theirs] = texts.map((text) => ({
      ...readTree('a.bt.json', text, types),
      text,
    }));
    const { root, conflicts } = reread(mergeVersions({ base, ours, theirs }, types));
    return { children: root.children.map(({ id, ...node }) => node), conflicts };
  }

  test('keep their edits when the other side puts a node ahead of them', () => {
    const named = wait(3, { name: 'Nap' });
    expect(
      mergedByHand([wait(2), wait(3)], [wait(9), wait(2), wait(3)], [wait(2), named]),
    ).toMatchObject({ children: [wait(9), wait(2), named], conflicts: undefined });
  });

  test('are two when each side adds one at the end, and one when both add the same', () => {
    expect(mergedByHand([wait(2)], [wait(2), log('a')], [wait(2), log('b')])).toEqual({
      children: [wait(2), log('a'), log('b')],
    });
    expect(mergedByHand([wait(2)], [wait(2), log('a')], [wait(2), log('a')])).toEqual({
      children: [wait(2), log('a')],
    });
  });

  test('clash when both sides edit the same one', () => {
    expect(mergedByHand([wait(2)], [log('a'), wait(4)], [wait(5)]).conflicts).toMatchObject([
      { ours: 4, theirs: 5 },
    ]);
  });
});

test('scripts merge by line, and keep both sides of a clash', () => {
  expect(mergeText('a\nb\nc\n', 'A\nb\nc\n', 'a\nb\nC\n')).toEqual({
    text: 'A\nb\nC\n',
    clashes: false,
  });
  expect(mergeText('a\n', 'x\n', 'y\n')).toEqual({
    text: '<<<<<<< ours\nx\n=======\ny\n>>>>>>> theirs\n',
    clashes: true,
  });
});

test('any two histories merge into a sound tree that loses nothing, and settle either way', () => {
  const EDITS = [
    (tree, id, other) => (linkFault(tree, types, other, id) ? tree : link(tree, types, other, id)),
    (tree, id) => (linkFault(tree, types, '', id) ? tree : link(tree, types, '', id)),
    (tree, id, _, fresh) => EDITS[0](addNode(tree, { id: fresh, type: 'Sequence' }), fresh, id),
    (tree, id, _, fresh) =>
      wrapFault(tree, [id]) ? tree : wrap(tree, [id], { id: fresh, type: 'Selector' }),
    (tree, id) => deleteBranches(tree, [id]),
    (tree, id) => deleteNodes(tree, types, [id]),
    (tree, id) => unlink(tree, [id]),
    (tree, id) => reorder(tree, id, 0),
    (tree) => reorder(tree, 't', 0),
    (tree) => reorder(tree, 'i', 0),
    (tree, id, _, fresh) => setDetails(tree, [id], { name: fresh }),
  ];
  const history = fc.array(fc.tuple(fc.nat(EDITS.length - 1), fc.nat(99), fc.nat(99)), {
    maxLength: 5,
  });
  const after = (steps, side) =>
    reread(
      steps.reduce((tree, [edit, i, j], step) => {
        const ids = [...placesOf(tree).keys()];
        return ids.length === 0
          ? tree
          : EDITS[edit](tree, ids[i % ids.length], ids[j % ids.length], `${side}${step}`);
      }, BASE),
    );
  const idsIn = (tree) => [...nodesOf(branchesOf(tree))].map(({ id }) => id);
  const text = (tree) => writeTree(tree, types);
  const seen = new Set();

  fc.assert(
    fc.property(history, history, (mine, other) => {
      const [ours, theirs] = [after(mine, 'o'), after(other, 't')];
      const tree = reread(mergeDocuments({ base: BASE, ours, theirs }, types));
      const ids = idsIn(tree);
      expect(new Set(ids).size).toBe(ids.length);
      for (const [side, opposite] of [
        [ours, theirs],
        [theirs, ours],
      ]) {
        const owed = idsIn(side).filter(
          (id) => !findNode(BASE, id) || findNode(opposite, id) || findNode(side, id).name,
        );
        expect(ids).toEqual(expect.arrayContaining(owed));
      }
      for (const side of ['ours', 'theirs']) {
        const result = idsIn(reread(settled(tree, side)));
        expect(new Set(result).size).toBe(result.length);
        if (!conflictsIn(tree).some(({ clash }) => clash === 'removal'))
          expect(result.sort()).toEqual(ids.toSorted());
      }
      for (const { clash } of conflictsIn(tree)) seen.add(clash);
      expect(text(mergeDocuments({ base: BASE, ours: BASE, theirs }, types))).toBe(text(theirs));
      expect(text(mergeDocuments({ base: BASE, ours, theirs: BASE }, types))).toBe(text(ours));
      expect(text(mergeDocuments({ base: BASE, ours, theirs: ours }, types))).toBe(text(ours));
      const sameButForDetachedOrder =
        outline(ours).split(' | ').sort().join() === outline(BASE).split(' | ').sort().join();
      if (!sameButForDetachedOrder) expect(diffDocuments(BASE, ours, guides)).not.toEqual([]);
    }),
    { seed: 6, numRuns: 600 },
  );
  expect([...seen].sort()).toEqual(['order', 'place', 'removal', 'value']);
});
