import { expect, test } from 'vitest';
import { keys, n, under } from '../../testing/trees';
import { debug, MAIN, named, runOf } from '../testing/debug';

const titles = ({ seen }) => seen.agent.path.map(({ title }) => title).join(' > ');
const instant = (name) => named(`${name}:Finish`);

test('the path runs through calls, and tells apart two calls of one tree', () => {
  const call = (id) => n(`${id}:Subtree`, { tree: 'nap.bt.json' });
  const root = named('Day:Sequence', {}, call('first'), under(n('ForceSuccess'), call('second')));
  const nap = named('Nap:Sequence', {}, named('Doze:Wait', { seconds: 1 }));
  const run = debug(runOf(root, { trees: { 'nap.bt.json': nap } }));
  run.play(15);
  expect(run.seen.agent.path).toEqual([
    { title: 'Day', node: { tree: MAIN, node: 'Day', calls: [] } },
    {
      title: 'nap',
      node: { tree: MAIN, node: 'second', calls: [] },
      call: { tree: 'nap.bt.json', number: 2 },
    },
    { title: 'Nap', node: { tree: 'nap.bt.json', node: 'Nap', calls: ['second'] } },
    { title: 'Doze', node: { tree: 'nap.bt.json', node: 'Doze', calls: ['second'] } },
  ]);
  const since = Object.fromEntries(run.seen.agent.scopes[0].since);
  expect(since.Day).toBeCloseTo(0.1);
  expect(since.second).toBeGreaterThan(0.9);
});

test('where every task ends at once, the path is to the last that ran, also in a dynamic subtree', () => {
  const root = named(
    'Top:Sequence',
    {},
    instant('Look'),
    named('Own:DynamicSubtree', { key: 'own' }),
  );
  const main = { keys: [{ name: 'own', type: 'tree', value: 'own.bt.json' }], root };
  const own = named('Steps:Sequence', {}, instant('Turn'), instant('Kick'));
  const run = debug(runOf(main, { trees: { 'own.bt.json': own } }));
  expect(titles(run)).toBe('');
  for (let step = 0; step < 4; step++) {
    run.play(1);
    expect(run.seen.agent.tasks).toEqual([]);
    expect(titles(run)).toBe('Top > Own > Steps > Kick');
    expect(run.seen.agent.current.node).toBe('Kick');
  }
});

test('a tree in which all is refused keeps its last task for a second, and then shows its top', () => {
  const guarded = under(n('Condition', { expression: 'go' }), instant('Act'));
  const root = named('Top:Selector', {}, guarded);
  const run = debug(runOf({ keys: keys({ go: ['bool', true] }), root }));
  run.play(2);
  run.set('go', false);
  run.play(3);
  expect(titles(run)).toBe('Top > Act');
  run.play(12);
  expect(titles(run)).toBe('Top');
});

test('a run opens on the first agent of its largest tree', () => {
  const large = named('Top:Sequence', {}, named('Rest:Idle'));
  const run = runOf(named('Hold:Idle'), { trees: { 'large.bt.json': large } });
  const entities = [MAIN, 'large.bt.json', 'large.bt.json'].map((tree, x) => {
    return { name: `Number ${x}`, position: [x, 0], behaviourTree: { tree } };
  });
  const setup = { ...run.setup, scene: { ...run.setup.scene, entities } };
  expect(debug({ ...run, setup }).seen.agent.name).toBe('Number 1');
});
