import { expect, test } from 'vitest';
import { keys, n, under } from '../../testing/trees';
import { debug, named, runOf } from '../testing/debug';

const add = (id) => named(`${id}:SetKey`, { key: 'count', expression: 'count + 1' });
const counter = {
  keys: keys({ count: ['int', 0] }),
  root: named(
    'Loop:Sequence',
    {},
    add('First'),
    add('Second'),
    named('Nap:Wait', { seconds: 0.2 }),
  ),
};

test('one set before play hits on step 0, and shows the state at that very event', () => {
  const run = debug(runOf(counter));
  run.breakAt({ on: 'enter', node: 'Second' });
  expect(run.play(10).status).toMatchObject({ at: 1, playing: false, hit: 'b0' });
  expect(run.statuses()).toEqual({ Loop: 'path', First: 'success', Second: 'running' });
  expect(run.key('count')).toBe(1);
  run.send({ type: 'move', by: 'step', direction: 1 });
  expect([run.seen.status.at, run.key('count'), run.statuses().Nap]).toEqual([1, 2, 'running']);
});

test('a condition is tested at the event, not at the end of the step', () => {
  const run = debug(runOf(counter));
  run.breakAt({ on: 'change', key: 'count', condition: 'count == 3' });
  run.play(20);
  expect([run.event(), run.key('count')]).toEqual(['First wrote count, 2 → 3.', 3]);
});

test('continuing visits every hit of a step, whoever had it', () => {
  const run = debug(runOf(counter, { agents: 3 }));
  run.breakAt({ on: 'success', node: 'First' });
  const stops = [1, 2, 3, 4].map(() => [run.play(10).status.at, run.seen.status.watched]);
  expect(stops).toEqual([
    [1, 0],
    [1, 1],
    [1, 2],
    [4, 2],
  ]);
  expect([run.event(), run.seen.breakpoints.b0.hits]).toEqual(['First succeeded.', 4]);
});

test('one for a named agent turns to that agent, though nobody watched it', () => {
  const run = debug(runOf(counter, { agents: 5 }));
  run.play(100);
  const { id, name } = run.seen.roster[3];
  run.breakAt({ on: 'enter', node: 'Nap', agent: name });
  expect(run.play(10).agent.id).toBe(id);
  expect(run.event()).toBe('Nap was entered.');
});

test('failure takes in a refusal, abort does not take in failure, and a subtree’s call counts', () => {
  const trees = { 'nap.bt.json': named('Nap:Idle') };
  const call = under(
    n('limit:TimeLimit', { seconds: 0.2 }),
    named('Call:Subtree', { tree: 'nap.bt.json' }),
  );
  const tree = n(
    'top:Selector',
    {},
    under(n('gate:Condition', { expression: 'false' }), n('Idle')),
    call,
  );
  const stopFor = (breakpoint) => {
    const run = debug(runOf(tree, { trees }));
    run.breakAt(breakpoint);
    return run.play(10).status.hit && run.event();
  };
  expect(stopFor({ on: 'failure', node: 'gate' })).toBe('“false” refused.');
  expect(stopFor({ on: 'abort', node: 'Call' })).toMatch(/^Call was aborted at this instant/);
  expect(stopFor({ on: 'abort', node: 'top' })).toBeUndefined();
  expect(stopFor({ on: 'failure', node: 'Call' })).toBeUndefined();
  expect(stopFor({ on: 'abort', node: 'Call', disabled: true })).toBeUndefined();
});

test('a key that is changed by hand hits too', () => {
  const run = debug(runOf({ ...counter, root: n('Idle') }));
  run.breakAt({ on: 'change', key: 'count' });
  run.play(1);
  expect(run.set('count', 7).status.hit).toBe('b0');
  expect(run.event()).toBe('You wrote count, 0 → 7.');
});

test('a condition that cannot be tested says why, and does not stop play', () => {
  const run = debug(runOf(counter));
  run.breakAt({ on: 'enter', node: 'Nap', condition: 'cuont > 1' });
  expect(run.play(10).status.at).toBe(10);
  expect(run.seen.breakpoints.b0.fault).toBe('The agent has no key "cuont".');
});

test('a blow that removes an agent nobody watched is shown at the write, and its abort is told', () => {
  const start = runOf(named('Stand:Idle'), { agents: 2 });
  start.setup.scene.entities[1].health = {};
  const run = debug(start);
  run.play(5);
  run.breakAt({ on: 'change', key: 'health' });
  run.send({ type: 'input', input: { type: 'damage', entity: 1, amount: 500 } });
  expect([run.seen.status.hit, run.seen.agent.name]).toEqual(['b0', 'Agent 2']);
  expect([run.event(), run.statuses()]).toEqual([
    'You wrote health, 100 → 0.',
    { Stand: 'running' },
  ]);
  for (let move = 0; move < 3; move++) run.send({ type: 'move', by: 'event', direction: 1 });
  expect(run.why()).toBe('Stand was aborted because the agent was removed.');
});
