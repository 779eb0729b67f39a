import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { n, under } from '../../testing/trees';
import { attach } from '../edit/rows';
import { guides, treeOf, types } from '../edit/testing/documents';
import { autoLayout, pinned, positionsOf } from './arrange';
import { childCards } from './cards';
import { openedUp } from './close-up';
import { cardFor, sceneOf } from './scene';
import { overlapIn } from './testing/overlap';

const sceneFor = (members) => sceneOf(treeOf(members), guides);
const leaves = (count) => Array.from({ length: count }, () => n('Idle'));

const { branch } = fc.letrec((tie) => ({
  branch: fc.oneof(
    { maxDepth: 4 },
    fc.nat(3).map((rows) => under(Array(rows).fill(n('Inverter')), n('Idle'))),
    fc.array(tie('branch'), { maxLength: 4 }).map((children) => n('Sequence', {}, ...children)),
  ),
}));

describe('placing cards', () => {
  test('with no layout, none overlap, order runs left to right or down a stack, and parents are centred', () => {
    const property = fc.property(branch, fc.array(branch, { maxLength: 2 }), (root, detached) => {
      const scene = sceneFor({ root, detached, notes: [{ id: 'note', text: 'Why' }] });
      expect(overlapIn(scene)).toBeUndefined();
      for (const card of scene.cards) {
        const xs = childCards(scene.cards, card).map(({ x }) => x);
        expect(xs).toEqual(xs.toSorted((a, b) => a - b));
        const inStack = childCards(scene.cards, card).filter(({ x }) => x === xs[0]);
        expect(inStack).toEqual(inStack.toSorted((a, b) => a.y - b.y));
        if (xs.length > 0) expect(Math.abs(xs[0] + xs.at(-1) - 2 * card.x)).toBeLessThanOrEqual(1);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test('a branch with no positions gets room among those that have them', () => {
    const property = fc.property(branch, branch, fc.nat(), (first, second, pick) => {
      const scene = sceneFor(n('Selector', {}, first, second));
      const top = scene.cards[2 + (pick % (scene.cards.length - 2))];
      const layout = { ...pinned(scene).layout };
      for (const { id } of scene.cards.slice(top.index, top.end)) delete layout[id];
      expect(overlapIn(sceneOf({ ...scene.tree, layout }, guides))).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test('stored positions are kept, and the Root stands over its child', () => {
    const layout = { top: [500, 140], a: [620, 300], b: [380, 300] };
    const scene = sceneFor({ root: n('top:Selector', {}, n('a:Idle'), n('b:Idle')), layout });
    expect(scene.cards.slice(1).map(({ x, y }) => [x, y])).toEqual(Object.values(layout));
    expect(scene.cards[0].x).toBe(500);
    expect(scene.cards.map(({ order }) => order)).toEqual([0, 0, 1, 2]);
  });

  test('a card that grows pushes its children down', () => {
    let tree = pinned(sceneFor(n('top:Selector', {}, ...leaves(2))));
    for (const id of ['x', 'y', 'z']) tree = attach(tree, types, 'top', { id, type: 'Inverter' });
    expect(overlapIn(sceneOf(tree, guides))).toBeUndefined();
  });
});

describe('stacks', () => {
  function stackSizes({ cards }) {
    const xs = cards.filter((card) => card.stacked).map(({ x }) => x);
    return [...new Set(xs)].map((x) => xs.filter((other) => other === x).length);
  }

  test('the tasks of a wide tree stack in even runs, and those of a small one do not', () => {
    expect(stackSizes(sceneFor(n('Sequence', {}, ...leaves(5))))).toEqual([]);
    expect(stackSizes(sceneFor(n('Sequence', {}, ...leaves(7))))).toEqual([4, 3]);
    const mixed = n('Sequence', {}, ...leaves(2), n('Selector', {}, n('Idle')), ...leaves(3));
    expect(stackSizes(sceneFor(mixed))).toEqual([2, 3]);
  });

  test('states never stack', () => {
    expect(stackSizes(sceneFor(n('StateMachine', {}, ...leaves(7))))).toEqual([]);
  });

  test('a tree that is stored in rows stays so until it is tidied', () => {
    const tree = autoLayout(sceneFor(n('Sequence', {}, ...leaves(7))), guides, 'rows');
    const scene = sceneOf(tree, guides);
    expect(Object.fromEntries(positionsOf(scene.cards))).toEqual(tree.layout);
    expect(stackSizes(scene)).toEqual([]);
    expect(stackSizes(sceneOf(autoLayout(scene, guides), guides))).toEqual([4, 3]);
  });

  test('a stacked card that grows pushes down those under it', () => {
    let tree = pinned(sceneFor(n('Sequence', {}, n('first:Idle'), ...leaves(5))));
    for (const id of ['x', 'y', 'z']) tree = attach(tree, types, 'first', { id, type: 'Inverter' });
    expect(overlapIn(sceneOf(tree, guides))).toBeUndefined();
  });
});

describe('a fold', () => {
  test('closes up to the usual gap', () => {
    const wide = (id) =>
      n(`${id}:Selector`, {}, ...[1, 2, 3].map(() => n('Sequence', {}, ...leaves(2))));
    const scene = sceneOf(
      treeOf(n('Selector', {}, wide('a'), wide('b'))),
      guides,
      new Set(['a', 'b']),
    );
    expect(['a', 'b'].map((id) => cardFor(scene, id).x)).toEqual([-110, 110]);
  });

  test('covers no card, stores no position of its own, and can be undone from what is drawn', () => {
    const picks = fc.array(fc.nat(), { maxLength: 4 });
    const property = fc.property(branch, branch, picks, fc.boolean(), (a, b, picks, inRows) => {
      const tidy = sceneFor(n('Selector', {}, a, b));
      const open = inRows ? sceneOf(autoLayout(tidy, guides, 'rows'), guides) : tidy;
      const folds = new Set(picks.map((i) => open.cards[1 + (i % (open.cards.length - 1))].id));
      const scene = sceneOf(open.tree, guides, folds);
      expect(overlapIn(scene, (x, y) => !x.hidden && !y.hidden)).toBeUndefined();
      expect(pinned(scene).layout).toEqual(pinned(open).layout);
      const last = scene.shown.at(-1);
      const reopened = openedUp(scene.cards, scene.unfolded, [last]);
      expect(positionsOf(reopened).map(String)).toEqual(positionsOf(open.cards).map(String));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

test('what cannot run is dimmed, which the child of a disabled standing decorator is not', () => {
  const off = (node) => ({ ...node, disabled: true });
  const scene = sceneFor({
    root: n(
      'top:Selector',
      {},
      off(n('seq:Sequence', {}, n('x:Inverter', {}, n('a:Idle')))),
      off(n('not:Inverter', {}, n('b:Idle'))),
    ),
    detached: [n('loose:Inverter', {}, n('c:Idle'))],
  });
  const dimmed = scene.cards.filter((card) => card.dimmed).map(({ id }) => id);
  expect(dimmed).toEqual(['seq', 'x', 'a', 'not', 'loose', 'c']);
});
