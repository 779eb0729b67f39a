import fc from 'fast-check';
import { withWrites, writesOf } from '../../../document/event-writes';
import { deleteBranches, deleteNodes, link, reorder, wrap } from '../../edit/links';
import { placesOf } from '../../edit/places';
import { rewrite, withList } from '../../edit/rewrite';
import { treeOf, types } from '../../edit/testing/documents';
import { setDetails, setParams } from '../../edit/update';

// Random edits of one tree. Tasks, decorators and services carry a comment that no edit changes, and
// transitions an event, by which a test knows them without their ids.

/** Names that a designer may give a key, and that the files or JavaScript use for other things. */
export const NAMES = [
  'a',
  '1',
  '0',
  'keys',
  'children',
  '__proto__',
  'constructor',
  'set',
  'origin',
  'params',
  'values',
  'layout',
];

const tagged = (type, id, params) => ({ id, type, comment: id, params });
export const task = (id) => tagged('Log', id, { message: id });
const NEW_IN = {
  children: task,
  decorators: (id) => tagged('Condition', id, { expression: `a > 0 or "${id}" == ""` }),
  services: (id) => tagged('Sight', id, { target: id }),
};
export const itemFor = (slot, id) => NEW_IN[slot](id);
const composite = (id, type, children, more = {}) => ({ id, type, children, ...more });
const items = (slot, ids) => ids.split(' ').map((id) => itemFor(slot, id));
export const transition = (on) => ({ from: '*', to: 'm1', on });

export const BASE = treeOf({
  keys: NAMES.slice(0, 8).map((name) => ({ name, type: 'int' })),
  events: ['Hit', 'set'].map((name) =>
    withWrites(
      { name },
      NAMES.slice(0, 6).map((key) => [key, '0']),
    ),
  ),
  root: composite('top', 'Selector', [
    task('t1'),
    composite('s', 'Sequence', items('children', 's1 s2 s3 s4'), {
      decorators: items('decorators', 'd1 d2 d3 d4'),
      services: items('services', 'v1 v2 v3 v4'),
    }),
    composite('i', 'Inverter', [task('i1')]),
    composite('u', 'Sequence', items('children', 'u1 u2')),
    composite('m', 'StateMachine', items('children', 'm1 m2'), {
      params: { transitions: ['A', 'B', 'C', 'D'].map(transition) },
    }),
    task('t2'),
  ]),
});

const pick = (list, at) => list[at % list.length];

/** Adds, removes, moves, changes or replaces one item of a list. */
function editedList(list, { i, j, k }, fresh, changed) {
  const [at, to] = [i % Math.max(list.length, 1), j % (list.length + 1)];
  if (list.length === 0 || k % 5 === 0) return list.toSpliced(to, 0, fresh);
  if (k % 5 === 1) return list.toSpliced(at, 1);
  if (k % 5 === 2) return list.toSpliced(at, 1).toSpliced(to, 0, list[at]);
  return list.with(at, k % 5 === 3 ? changed(list[at]) : fresh);
}

const uniqueBy = (list, nameOf) => [...new Map(list.map((it) => [nameOf(it), it])).values()];

const EDITS = [
  (tree, { place, fresh }) => wrap(tree, [place.node.id], { id: fresh, type: 'Sequence' }),
  (tree, { place, fresh, all }) => {
    const next = all.find((it) => it.parent === place.parent && it.index === place.index + 1);
    return wrap(tree, [place.node.id, (next ?? place).node.id], { id: fresh, type: 'Selector' });
  },
  (tree, { place }) =>
    place.node.type === 'Inverter'
      ? deleteNodes(tree, types, [place.node.id])
      : deleteBranches(tree, [place.node.id]),
  (tree, { place, j }) => reorder(tree, place.node.id, j % 4),
  (tree, { place, all, j, k }) => {
    const parents = all.filter(({ node }) => node.children && node.type !== 'Inverter');
    return link(tree, types, pick(parents, j)?.node.id ?? 'top', place.node.id, k % 3);
  },
  (tree, { place, fresh }) => rewrite(tree, [place.node.id], () => itemFor(place.slot, fresh)),
  (tree, { place, fresh, j }) =>
    rewrite(tree, [place.parent], (node) =>
      node.type === 'Inverter'
        ? node
        : withList(
            node,
            place.slot,
            node[place.slot].toSpliced(place.index + (j % 2), 0, itemFor(place.slot, fresh)),
          ),
    ),
  (tree, { place, fresh }) => setDetails(tree, [place.node.id], { name: fresh }),
  (tree, { place, fresh }) =>
    place.node.type === 'Log'
      ? setParams(tree, [place.node.id], { message: fresh })
      : setDetails(tree, [place.node.id], { disabled: true }),
  (tree, step) =>
    rewrite(tree, ['m'], (node) => {
      if (!node.params) return node;
      const list = editedList(node.params.transitions, step, transition(step.fresh), (it) => ({
        ...it,
        note: step.fresh,
      }));
      return { ...node, params: { transitions: list } };
    }),
  (tree, step) => {
    const value = `"${step.fresh}"`;
    const writes = editedList(
      writesOf(tree.events[1]),
      step,
      [pick(NAMES, step.i + step.j), value],
      ([key]) => [key, value],
    );
    return {
      ...tree,
      events: tree.events.with(
        1,
        withWrites(
          tree.events[1],
          uniqueBy(writes, ([key]) => key),
        ),
      ),
    };
  },
  (tree, step) => {
    const key = { name: pick(NAMES, step.i + step.j), type: 'int', comment: step.fresh };
    const keys = editedList(tree.keys, step, key, (it) => ({ ...it, value: step.j }));
    return { ...tree, keys: uniqueBy(keys, ({ name }) => name) };
  },
];

const number = fc.noBias(fc.nat(9999));

const history = fc.array(fc.record({ edit: number, i: number, j: number, k: number }), {
  minLength: 1,
  maxLength: 3,
});

/** Where both sides work, so that their edits meet often. */
const AREAS = [
  { edits: EDITS, within: () => true },
  { edits: EDITS.slice(0, -3), within: ({ slot }) => slot === 'children' },
  { edits: EDITS.slice(0, 5), within: ({ slot }) => slot === 'children' },
  {
    edits: EDITS.slice(0, -3),
    within: ({ parent, slot }) => parent === 's' && slot === 'children',
  },
  { edits: EDITS.slice(2, -3), within: ({ slot }) => slot !== 'children' },
  { edits: EDITS.slice(-3), within: () => true },
];

function after(steps, { edits, within }, side) {
  return steps.reduce((tree, step, at) => {
    const all = [...placesOf(tree).values()].filter(({ parent }) => parent);
    const place = pick(all.filter(within), step.i);
    return place
      ? pick(edits, step.edit)(tree, { ...step, all, place, fresh: `${side}-${at}` })
      : tree;
  }, BASE);
}

/** Our tree and theirs, each a few edits away from `BASE`. */
export const diverged = fc
  .tuple(number, history, history)
  .map(([area, mine, other]) => [
    after(mine, pick(AREAS, area), 'o'),
    after(other, pick(AREAS, area), 't'),
  ]);
