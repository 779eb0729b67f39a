import { expect, test } from 'vitest';
import { n, play, served } from '../testing/trees';
import { force } from './inspect';

function holding() {
  const calls = [];
  const build = () => ({
    bytes: 1,
    fields: { vars: {} },
    enter: (run, at) => calls.push(`enter ${run.heap.u8[at]++}`),
    tick: () => (calls.push('tick'), 'running'),
    exit: () => calls.push('exit'),
    unsaved: (run, at) => run.heap.u8[at] !== 0,
    dropped: () => calls.push('dropped'),
  });
  const service = n('s:UpdateKey', { key: 'k', expression: '1', interval: 9 });
  const types = [{ type: 'Hold', kind: 'task', params: {}, build }];
  const played = play(served(service, n('a:Hold')), { types });
  played.step();
  calls.length = 0;
  return { ...played, calls };
}

const WAYS = {
  restore: ({ world }) => world.restore(world.checkpoint()),
  load({ world, template }) {
    const edition = () => ({ has: () => true, tree: () => template });
    world.load(world.save(), { edition });
  },
};

test.for(Object.keys(WAYS))(
  'a %s drops a task that cannot be saved, and enters it again',
  (way) => {
    const held = holding();
    held.world.watcher = { restored: () => held.calls.push('watcher') };
    WAYS[way](held);
    WAYS[way](held);
    expect(held.steps(2)).toEqual(['', '']);
    expect(held.calls).toEqual(['dropped', 'watcher', 'watcher', 'enter 0', 'tick', 'tick']);
  },
);

test.for(Object.keys(WAYS))('after a %s, one that ends before its next tick has no exit', (way) => {
  const [aborted, forced] = [holding(), holding()];
  [aborted, forced].forEach(WAYS[way]);
  aborted.world.abort(0);
  force(forced.world, 0, 'a', 'failure');
  expect([aborted.news(), forced.step()]).toEqual(['aborted a', 'failure a']);
  expect([aborted.calls, forced.calls]).toEqual([['dropped'], ['dropped']]);
});
