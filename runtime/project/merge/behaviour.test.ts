import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withWrites, writesOf } from '../../document/event-writes';
import { attachedNodes, branchesOf, nodesOf } from '../../document/tree';
import { writeTree } from '../../document/tree-file';
import { wrap } from '../edit/links';
import { findNode, placesOf } from '../edit/places';
import { rewrite, withList } from '../edit/rewrite';
import { outline } from '../edit/testing/outline';
import { setParams } from '../edit/update';
import { BASE, diverged, itemFor, NAMES, transition } from './testing/histories';
import { mergerWith } from './testing/texts';

/** Set MERGE_RUNS for a longer search, which also prints the share of clean merges. */
const RUNS = Number(process.env.MERGE_RUNS ?? 60);
const { types, read, merge, settled } = mergerWith();

const textOf = (tree) => writeTree(tree, types);
const withoutIds = (tree) => textOf(tree).replace(/^ *"id": .*\n/gm, '');
const formatted = (tree) => textOf(read(withoutIds(tree)).document);

const derived = [...placesOf(read(withoutIds(BASE)).document).keys()];
const DERIVED_IDS = new Map([...placesOf(BASE).keys()].map((id, at) => [id, derived[at]]));

/** As the editor saves a tree that it read from the base's text with no ids. */
function savedByEditor(tree) {
  return textOf(tree).replace(/"id": "(.*)"/g, (_, id) => `"id": "${DERIVED_IDS.get(id) ?? id}"`);
}

/** Each list whose order is behaviour, and each value, by names that outlast a merge. */
function factsOf(tree, nameOf) {
  const nodes = [...nodesOf(branchesOf(tree))].filter(nameOf);
  const transitions = [...nodesOf(branchesOf(tree))].flatMap((it) => it.params?.transitions ?? []);
  const writes = writesOf(tree.events[1]);
  const things = [
    ...nodes.map((it) => [
      nameOf(it),
      { name: it.name, off: it.disabled, message: it.params?.message },
    ]),
    ...transitions.map(({ on, note }) => [`transition ${on}`, { note }]),
    ...writes.map(([key, value]) => [`write ${key}`, { value }]),
    ...tree.keys.map(({ name, value, comment }) => [`key ${name}`, { value, comment }]),
  ];
  return {
    count: things.length,
    things: new Map(things),
    orders: [
      [...attachedNodes(tree)].filter(nameOf).map(nameOf),
      transitions.map(({ on }) => on),
      writes.map(([key]) => key),
    ],
    siblings: [...nodesOf(branchesOf(tree))].flatMap(
      ({ children = [], decorators = [], services = [] }) =>
        [children, decorators, services].map((list) => list.filter(nameOf).map(nameOf)),
    ),
  };
}

const pairsIn = (list) => list.flatMap((a, at) => list.slice(at + 1).map((b) => `${a} < ${b}`));
const reversed = (pair) => pair.split(' < ').reverse().join(' < ');

/** What the merge got wrong, in words. */
function faultsOf(base, ours, theirs, merged) {
  const faults = merged.count === merged.things.size ? [] : ['something is there twice'];
  merged.orders.forEach((order, at) => {
    const [mine, other] = [ours, theirs].map((side) => new Set(pairsIn(side.orders[at])));
    faults.push(
      ...pairsIn(order)
        .map(reversed)
        .filter((pair) => mine.has(pair) && other.has(pair)),
    );
  });
  const listed = ({ siblings, orders }) =>
    new Set([...siblings, ...orders.slice(1)].flatMap(pairsIn));
  const [before, now] = [listed(base), listed(merged)];
  for (const [side, other] of [
    [ours, theirs],
    [theirs, ours],
  ]) {
    const unchanged = listed(other);
    for (const pair of [...listed(side)].map(reversed))
      if (before.has(pair) && unchanged.has(pair) && now.has(pair)) faults.push(`still ${pair}`);
    for (const name of base.things.keys())
      if (!side.things.has(name) && merged.things.has(name)) faults.push(`${name} is back`);
    for (const [name, values] of side.things) {
      const [old, result] = [base.things.get(name), merged.things.get(name)];
      if (!result && (!old || other.things.has(name))) faults.push(`${name} is gone`);
      for (const [member, value] of Object.entries(values))
        if (value !== old?.[member] && value !== result?.[member])
          faults.push(`${name} lost its ${member}`);
    }
  }
  return faults;
}

test.each([
  ['with ids', textOf, textOf, textOf, 0.6],
  ['with no ids', withoutIds, withoutIds, withoutIds, 0.55],
  ['that got ids from the editor on our side', withoutIds, savedByEditor, withoutIds, 0.55],
  ['that got ids from fmt on their side', withoutIds, withoutIds, formatted, 0.55],
])(
  'a clean merge of files %s keeps agreed orders and written values, and most merges are clean',
  (kind, baseText, ourText, theirText, leastShare) => {
    const nameOf = (node) => (baseText === textOf ? node.id : node.comment);
    const base = baseText(BASE);
    let clean = 0;
    fc.assert(
      fc.property(diverged, ([ours, theirs]) => {
        const merged = merge(base, ourText(ours), theirText(theirs));
        if (merged.conflicts) {
          for (const choice of ['ours', 'theirs', 'current'])
            expect(settled(merged, choice).conflicts).toBeUndefined();
          return;
        }
        clean++;
        const trees = [BASE, ours, theirs, merged];
        const shapes = trees.map((tree) => outline(tree, (it) => it.comment ?? it.type)).join('\n');
        expect(faultsOf(...trees.map((tree) => factsOf(tree, nameOf))), shapes).toEqual([]);
      }),
      { seed: 11, numRuns: RUNS, endOnFailure: true },
    );
    if (process.env.MERGE_RUNS) console.log(`${clean} of ${RUNS} merges ${kind} were clean.`);
    expect(clean / RUNS).toBeGreaterThan(leastShare);
  },
  RUNS * 1000,
);

const replacing = (slot) => (tree, at, fresh) => {
  const old = findNode(BASE, 's')[slot][at].id;
  return rewrite(tree, ['s'], (node) =>
    withList(
      node,
      slot,
      node[slot].map((it) => (it.id === old ? itemFor(slot, fresh) : it)),
    ),
  );
};
const wrapping = (tree, at, fresh) => wrap(tree, [`s${at + 1}`], { id: fresh, type: 'Sequence' });
const transitions = (change) => (tree, at, fresh) => {
  const list = findNode(tree, 'm').params.transitions;
  return setParams(tree, ['m'], { transitions: list.with(at, change(list[at], fresh)) });
};
const writes = (tree, at, fresh) => {
  const list = writesOf(tree.events[1]).with(at, [fresh === 'o' ? '7' : NAMES[6], '1']);
  return { ...tree, events: tree.events.with(1, withWrites(tree.events[1], list)) };
};

test.each([
  ['children', [replacing('children'), wrapping]],
  ['decorators', [replacing('decorators')]],
  ['services', [replacing('services')]],
  [
    'transitions',
    [
      transitions((_, on) => ({ ...transition(on), to: 'm2' })),
      transitions((it) => ({ ...it, to: 'm2' })),
    ],
  ],
  ['writes', [writes]],
])('%s that each side replaces merge cleanly, each into the place of the old one', (_, edits) => {
  const places = [0, 1, 2, 3];
  for (const [mine, other] of edits.flatMap((a) => edits.map((b) => [a, b]))) {
    for (const [i, j] of places.flatMap((i) => places.flatMap((j) => (i === j ? [] : [[i, j]])))) {
      const [ours, theirs] = [mine(BASE, i, 'o'), other(BASE, j, 't')];
      expect(textOf(merge(...[BASE, ours, theirs].map(textOf)))).toBe(textOf(other(ours, j, 't')));
    }
  }
});
