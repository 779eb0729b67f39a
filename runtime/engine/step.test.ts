import { expect, test } from 'vitest';
import { selector } from '../nodes/composites/selector';
import { CONDITION_PARAMS, SERVICE_PARAMS } from '../nodes/shared-params';
import { keys, n, play, served, templateOf, under } from '../testing/trees';
import { Engine } from './world';

/** Node types that note each call that the engine makes to them. */
function probes() {
  const calls = [];
  const noting = (name, answer) => (run) => (calls.push(name), answer?.(run));
  const types = [
    {
      ...selector,
      build(...args) {
        const built = selector.build(...args);
        return { ...built, tick: (...all) => (calls.push('selector'), built.tick(...all)) };
      },
    },
    {
      type: 'Walk',
      kind: 'task',
      params: {},
      build: () => ({ tick: noting('walk', () => 'running') }),
    },
    {
      type: 'Look',
      kind: 'service',
      params: SERVICE_PARAMS,
      build: () => ({ run: noting('look') }),
    },
    {
      type: 'Has',
      kind: 'condition',
      params: { key: { type: 'key', access: 'read' }, ...CONDITION_PARAMS },
      build: ({ key }) => ({ test: noting(`has ${key.name}`, (run) => run.isSet(key)) }),
    },
  ];
  function start(root) {
    const world = new Engine();
    const agent = world.spawn(templateOf({ keys: keys({ a: 'int', b: 'int' }), root }, { types }));
    return (writes = {}) => {
      for (const [key, value] of Object.entries(writes)) world.set(agent, key, value);
      world.step(0.1);
      return calls.splice(0).join(', ');
    };
  }
  return start;
}

test('while nothing changes, a step ticks the running task and nothing else', () => {
  const chase = under(n('Has', { key: 'a', aborts: 'both' }), n('Idle'));
  const step = probes()(served(n('Look', { interval: 0.4 }), n('Selector', {}, chase, n('Walk'))));
  expect(step()).toBe('look, selector, has a, walk');
  expect([step(), step({ b: 1 }), step()]).toEqual(['walk', 'walk', 'walk']);
  // A step in which a service is due goes down the running path, but tests no condition.
  expect([step(), step()]).toEqual(['look, selector, walk', 'walk']);
  expect(step({ a: 1 })).toMatch(/^has a/);
});

test('conditions are tested from the top, and the first refusal spares the rest', () => {
  const step = probes()(under([n('Has', { key: 'a' }), n('Has', { key: 'b' })], n('Walk')));
  expect([{}, { a: 1 }, { b: 1 }].map(step)).toEqual([
    'has a',
    'has a, has b',
    'has a, has b, walk',
  ]);
});

test('an aborted task starts afresh when it is next reached', () => {
  const urgent = under(n('Blackboard', { key: 'k', test: '==', value: true }), n('Finish'));
  const root = n('Priority', {}, urgent, n('w:Wait', { seconds: 0.3 }));
  const run = play({ keys: keys({ k: 'bool' }), root });
  run.steps(2);
  expect(run.step({ k: true })).toContain('aborted w');
  expect([run.step({ k: false }), ...run.steps(3)]).toEqual(['enter w', '', '', 'success w']);
});

test('a detached branch never runs, even when nothing else does', () => {
  expect(play({ detached: [n('d:Idle')] }).steps(2)).toEqual(['', '']);
  expect(play({ root: n('a:Finish'), detached: [n('d:Idle')] }).step()).toBe('enter a, success a');
});

test('an agent settles under an Uninterruptible, and what waited acts once that has let go', () => {
  const flee = under(n('Has', { key: 'a', aborts: 'lowerPriority' }), n('Walk'));
  const reload = under(n('Uninterruptible'), n('Wait', { seconds: 0.5 }));
  const step = probes()(n('Selector', {}, flee, reload));
  const calls = [step(), step(), step(), step({ a: 1 }), step(), step(), step()];
  expect(calls).toEqual([
    'selector, has a',
    'selector',
    '',
    'selector',
    '',
    '',
    'has a, selector, has a, walk',
  ]);
});

test('what waited also acts once a Time Limit has aborted the Uninterruptible', () => {
  const flee = under(n('Has', { key: 'a', aborts: 'lowerPriority' }), n('Walk'));
  const reload = under([n('TimeLimit', { seconds: 0.3 }), n('Uninterruptible')], n('Idle'));
  const step = probes()(n('Selector', {}, flee, reload, n('Idle')));
  const calls = [step(), step(), step({ a: 1 }), step(), step()];
  expect(calls.slice(2)).toEqual(['selector', 'selector', 'has a, selector, has a, walk']);
});
