import { describe, expect, test } from 'vitest';
import { branchesOf, emptyTree, nodesOf } from '../../document/tree';
import { keys, n, play, served, under } from '../../testing/trees';
import { copy, duplicate, paste } from './clips';
import { findNode } from './places';
import { transitionsOf } from './rewrite';
import { extractSubtree, inlineSubtree } from './subtrees';
import { treeOf, types } from './testing/documents';
import { outline } from './testing/outline';

const around = (trees = {}) => ({ signatures: types, treeAt: (path) => trees[path] });
const byType = (node) => node.type;
const names = (list) => list.map(({ name }) => name);
const idsIn = (tree) => Array.from(nodesOf(branchesOf(tree)), ({ id }) => id);

const source = treeOf({
  keys: keys({ hurt: 'bool', health: ['float', 100], unused: 'int' }),
  events: [{ name: 'Hit', set: { hurt: 'health < 30' } }, { name: 'Other' }],
  timestamps: [{ name: 'LastHit', setOn: 'Hit' }],
  root: n(
    'm:StateMachine',
    { transitions: [{ from: 'a', to: 'b', after: 'any' }] },
    n('a:WaitUntil', { expression: 'since(LastHit) > 2' }),
    under(n('d:Blackboard', { key: 'hurt' }), n('b:Idle')),
  ),
  notes: [{ id: 'note', text: 'Why' }],
  layout: { m: [10, 100], a: [-100, 200], b: [120, 200], note: [0, 0] },
});

describe('copy and paste', () => {
  test('bring the keys, events and timestamps that are needed, however indirectly, and no others', () => {
    const { tree } = paste(emptyTree(), around(), copy(source, around(), ['a']));
    expect([tree.keys, tree.events, tree.timestamps].map(names)).toEqual([
      ['hurt', 'health'],
      ['Hit'],
      ['LastHit'],
    ]);
  });

  test('give new ids, which transitions follow, and keep the arrangement', () => {
    const { tree, ids } = paste(
      source,
      around(),
      copy(source, around(), ['a', 'm', 'note']),
      [1010, 100],
    );
    const [twin] = tree.detached;
    expect(ids).toEqual([twin.id, tree.notes[1].id]);
    expect(new Set(idsIn(tree)).size).toBe(8);
    expect(transitionsOf(twin)).toEqual([
      { from: twin.children[0].id, to: twin.children[1].id, after: 'any' },
    ]);
    expect(tree.layout[twin.children[1].id]).toEqual([1120, 200]);
    expect(tree.keys).toBe(source.keys);
  });

  test('rename a key whose name is taken by another type, once', () => {
    const target = treeOf({ keys: keys({ hurt: 'string' }) });
    const clip = copy(source, around(), ['b']);
    const { tree } = paste(paste(target, around(), clip).tree, around(), clip);
    expect(tree.keys).toEqual(keys({ hurt: 'string', hurt2: 'bool', health: ['float', 100] }));
    expect(tree.detached.map((node) => node.decorators[0].params.key)).toEqual(['hurt2', 'hurt2']);
  });
});

test('a duplicate follows its original, or is detached where there is no room', () => {
  const rows = duplicate(source, types, ['a', 'd']).tree;
  expect(outline(rows, byType)).toBe(
    'StateMachine(WaitUntil WaitUntil [Blackboard Blackboard]Idle)',
  );
  const { tree, ids } = duplicate(source, types, ['m']);
  expect(tree.detached.map(({ id }) => id)).toEqual(ids);
  expect(tree.layout[ids[0]]).toEqual([50, 140]);
});

/** What an agent logs in some steps, with `alarm` raised half way. */
function logsOf(tree, trees = {}) {
  const run = play(tree, { trees });
  const logs = [];
  run.world.on('log', ({ message }) => logs.push(`${step} ${message}`));
  let step = 0;
  for (; step < 12; step++) run.step(step === 6 ? { alarm: true } : {});
  return logs;
}

describe('extracting a subtree', () => {
  const guard = treeOf({
    keys: [
      { name: 'alarm', type: 'bool' },
      { name: 'count', type: 'int', local: true },
    ],
    root: n(
      'top:Selector',
      {},
      under(
        n('d:Blackboard', { key: 'alarm', aborts: 'both' }),
        served(
          n('s:UpdateKey', { key: 'count', expression: 'count + 1', interval: 0.1 }),
          n(
            'run:Sequence',
            {},
            n('w:WaitUntil', { expression: 'count > 2' }),
            n('l:Log', { message: 'ran' }),
          ),
        ),
      ),
      n('rest:Idle'),
    ),
  });
  const { tree, subtree, ids } = extractSubtree(guard, around(), 'run', 'run.bt.json');

  test('leaves the decorators among the siblings that they abort', () => {
    expect(outline(tree, byType)).toBe('Selector([Blackboard]Subtree Idle)');
    expect(outline(subtree)).toBe('run{s}(w l)');
    expect(subtree.keys).toEqual(keys({ count: 'int' }));
  });

  test('changes no behaviour, and inlining brings the branch back', () => {
    const trees = { 'run.bt.json': subtree };
    expect(logsOf(guard)).toContain('8 ran');
    expect(logsOf(tree, trees)).toEqual(logsOf(guard));
    expect(outline(inlineSubtree(tree, around(trees), ids[0]).tree, byType)).toBe(
      outline(guard, byType),
    );
  });
});

describe('inlining a subtree', () => {
  const called = treeOf({
    keys: [
      { name: 'go', type: 'bool' },
      { name: 'pause', type: 'float', value: 9 },
      { name: 'alarm', type: 'bool', local: true },
    ],
    root: n(
      'ForceSuccess',
      {},
      n(
        'Sequence',
        {},
        n('WaitUntil', { expression: 'go and not alarm' }),
        n('Wait', { seconds: { key: 'pause' } }),
        n('Log', { message: 'done' }),
      ),
    ),
  });
  const call = n('call:Subtree', {
    tree: 'called.bt.json',
    keys: { go: 'alarm' },
    values: { pause: 0.2 },
  });
  const caller = treeOf({
    keys: keys({ alarm: 'bool', pause: 'string' }),
    root: under(n('TimeLimit', { seconds: 5 }), call),
  });
  const trees = { 'called.bt.json': called };

  test('keeps mapped keys mapped and private keys private', () => {
    const { tree, ids } = inlineSubtree(caller, around(trees), 'call');
    expect(outline(tree, byType)).toBe('[TimeLimit ForceSuccess]Sequence(WaitUntil Wait Log)');
    expect(findNode(tree, ids[0]).children[0].params.expression).toBe('alarm and not alarm2');
    expect(tree.keys.find(({ name }) => name === 'pause2')).toMatchObject({ value: 0.2 });
    expect(logsOf(caller, trees)).toContain('8 done');
    expect(logsOf(tree)).toEqual(logsOf(caller, trees));
  });

  test('is refused with the reason', () => {
    expect(inlineSubtree(caller, around(), 'call').fault).toMatch(/called.bt.json is missing/);
    const off = { 'called.bt.json': treeOf({ ...n('Idle'), disabled: true }) };
    expect(inlineSubtree(caller, around(off), 'call').fault).toMatch(/is disabled/);
  });

  test('hands a renamed key on to a deeper subtree, by a mapping', () => {
    const nested = {
      'called.bt.json': treeOf(n('Subtree', { tree: 'inner.bt.json' })),
      'inner.bt.json': treeOf(n('Check', { expression: 'go' })),
    };
    const { tree, caveats } = inlineSubtree(caller, around(nested), 'call');
    expect([tree.root.params.keys, caveats]).toEqual([{ go: 'alarm' }, []]);
  });
});
