import { expect, test } from 'vitest';
import { n } from '../../testing/trees';
import { debug, runOf } from '../testing/debug';

const transitions = [
  { from: 'a', to: 'c', on: 'Go' },
  { from: 'b', to: 'c', on: 'Go' },
  { from: '*', to: 'b', on: 'Back' },
];
const states = [n('a:Subtree', { tree: 'sub.bt.json' }), n('b:Idle'), n('c:Idle')];
const run = () =>
  runOf(n('m:StateMachine', { transitions }, ...states), { trees: { 'sub.bt.json': n('i:Idle') } });

test('a machine’s last transition names the state that it left, at any moment of the run', () => {
  const { play, send, seen } = debug(run());
  const last = () => seen.agent.scopes[0].transitions.map(([id, it]) => [id, it.from, it.to]);
  play(2);
  expect(last()).toEqual([]);
  const taken = ['Go', 'Back', 'Go'].flatMap((event) => {
    send({ type: 'send', event });
    play(2);
    return last();
  });
  expect(taken).toEqual([
    ['m', 'a', 'c'],
    ['m', 'c', 'b'],
    ['m', 'b', 'c'],
  ]);
  send({ type: 'seek', at: 3 });
  expect(last()).toEqual([['m', 'a', 'c']]);
});

test('a machine that has begun anew has taken no transition', () => {
  const { play, send, seen } = debug(run());
  play(1);
  send({ type: 'send', event: 'Go' });
  play(1);
  send({ type: 'force', node: seen.agent.tasks[0].node, result: 'success' });
  play(3);
  expect(seen.agent.scopes[0].transitions).toEqual([]);
});
