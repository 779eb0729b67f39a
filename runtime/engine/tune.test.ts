import { describe, expect, test } from 'vitest';
import { sight } from '../arena/nodes/sight';
import { keys, n, play, served, templateOf, under } from '../testing/trees';
import { Engine } from './world';

/** Plays `make(from)`, and gives `tune`, which goes on with `make` of something else. */
function tunable(make, from, options = {}) {
  const run = play(make(from), options);
  const tune = (to, more = options) => run.world.reloadAgent(run.agent, templateOf(make(to), more));
  return { ...run, tune };
}

describe('what can be tuned', () => {
  const declared = keys({ hp: ['int', 1], word: 'string', at: 'vec2' });
  const outcome = (before, after) => {
    const make = (root) => (root.root ? root : { keys: declared, root });
    return tunable(make, before, { types: [sight] }).tune(after);
  };
  const idle = n('i:Idle');
  const looking = (params) => ({
    keys: keys({ target: 'entity' }),
    root: served(n('s:Sight', { target: 'target', ...params }), idle),
  });
  const scored = (scores) => n('u:UtilitySelector', {}, { ...idle, scores });
  const testing = (expression) => under(n('c:Condition', { expression }), idle);
  const setting = (key, value) => n('s:SetKey', { key, value });

  test.each([
    ['a number', n('w:Wait'), n('w:Wait', { seconds: 2 })],
    ['a number to write', setting('hp', 1), setting('hp', 2)],
    ['a vector', setting('at', [1, 1]), setting('at', [2, 1])],
    ['a message', n('l:Log'), n('l:Log', { message: 'Halt' })],
    ['a display name', idle, { ...idle, name: 'Rest' }],
    ['an expression', testing('hp > 1'), testing('word == "x"')],
    [
      'the order of undeclared keys',
      testing('isSet(p) or isSet(q)'),
      testing('isSet(q) or isSet(p)'),
    ],
    ['factors', scored(undefined), scored([{ expression: 'hp', curve: [[0, 1]] }])],
    [
      'an optional expression',
      under(n('u:Uninterruptible'), idle),
      under(n('u:Uninterruptible', { unless: 'hp < 1' }), idle),
    ],
  ])('%s', (_, before, after) => expect(outcome(before, after)).toBe('tuned'));

  test.each([
    ['a binding', n('w:Wait'), n('w:Wait', { seconds: { key: 'hp' } })],
    ['a text that is no message', looking({}), looking({ sees: 'Cat' })],
    ['a text to write', setting('word', 'a'), setting('word', 'b')],
    ['a choice', n('f:Finish'), n('f:Finish', { result: 'failure' })],
    ['a key', idle, { keys: [...declared, ...keys({ more: 'int' })], root: idle }],
    ['a timestamp', idle, { keys: declared, timestamps: [{ name: 'T', setOn: 'E' }], root: idle }],
    ['a node', n('s:Sequence', {}, idle), n('s:Sequence', {}, idle, n('j:Idle'))],
  ])('not %s', (_, before, after) => expect(outcome(before, after)).toBe('swapped'));
});

test('what cannot be tuned is swapped, and a swap aborts even where it could', () => {
  const run = tunable((id) => n(`${id}:Idle`), 'a');
  run.step();
  run.tune('b');
  expect(run.step()).toBe('aborted a, enter b');
  run.world.swap(run.agent, templateOf(n('b:Idle')));
  expect(run.step()).toBe('aborted b, enter b');
});

describe('timers', () => {
  const wait = (seconds) => n('w:Wait', { seconds });

  test('a running Wait counts to its new length', () => {
    const run = tunable(wait, 10);
    run.steps(2);
    run.tune(0.3);
    expect(run.steps(2)).toEqual(['', 'success w']);
  });

  test('one that is already past its new length ends at its next tick', () => {
    const run = tunable(wait, 10);
    run.steps(5);
    run.tune(0.1);
    expect([run.news(), run.step()]).toEqual(['', 'success w']);
  });

  test('a Time Limit does too, above a task that is not ticked from the top', () => {
    const run = tunable((seconds) => under(n('TimeLimit', { seconds }), n('i:Idle')), 10);
    run.steps(2);
    run.tune(0.3);
    expect(run.steps(2)).toEqual(['', 'aborted i']);
  });

  test('a service keeps to its new interval, unless it drew the time', () => {
    const tree = ([interval, deviation]) => ({
      keys: keys({ k: 'int' }),
      root: served(n('s:UpdateKey', { key: 'k', expression: '1', interval, deviation }), n('Idle')),
    });
    const after = (deviation) => {
      const run = tunable(tree, [10, deviation]);
      run.step();
      run.tune([0.2, deviation]);
      return run.steps(2);
    };
    expect([after(0), after(0.01)]).toEqual([
      ['', 'service s'],
      ['', ''],
    ]);
  });

  test('a drawn duration and a bound one stand', () => {
    const tree = (seconds) => ({
      keys: keys({ time: ['double', seconds] }),
      root: n(
        'Parallel',
        {},
        wait({ key: 'time' }),
        n('r:RandomWait', { min: seconds, max: seconds }),
      ),
    });
    const run = tunable(tree, 0.3);
    run.step();
    run.tune(0);
    expect([run.get('time'), ...run.steps(3)]).toEqual([0, '', '', 'success w, success r']);
  });
});

test.each([5, 0])('a Loop of %i passes finishes on passing its new count', (from) => {
  const loop = (count) => under(n('Loop', { count }), n('f:Finish'));
  const run = tunable((count) => n('Sequence', {}, loop(count), n('i:Idle')), from);
  run.steps(3);
  run.tune(2);
  expect(run.step()).toBe('enter f, success f, enter i');
});

test('an endless Repeater that is given a limit counts from then on', () => {
  const run = tunable((limit) => under(n('Repeater', { limit }), n('i:Idle')), 0);
  run.steps(3);
  run.tune(2);
  expect(run.steps(2)).toEqual(['', 'aborted i']);
});

describe('observers', () => {
  const tree = ([first, second]) => ({
    keys: keys({ hp: ['int', 5] }),
    root: n(
      'Selector',
      {},
      under(n('c:Condition', { expression: first, aborts: 'both' }), n('flee:Idle')),
      under(
        n('Condition', { expression: second, aborts: 'self', retrigger: true }),
        n('fight:Idle'),
      ),
    ),
  });

  test('one whose test changed looks at the next step, also from a checkpoint and a second tune', () => {
    const run = tunable(tree, ['hp < 3', 'hp > 0']);
    run.step();
    run.tune(['hp < 9', 'hp > 0']);
    run.tune(['hp < 9', 'hp > 0']);
    const checkpoint = run.world.checkpoint();
    expect([run.news(), run.step()]).toEqual(['', 'aborted fight, enter flee']);
    expect(run.events.find(({ event }) => event === 'abort')).toMatchObject({ tuned: true });
    run.world.restore(checkpoint);
    expect(run.steps(2)).toEqual(['aborted fight, enter flee', '']);
  });

  test('no other looks, though it reads the same key or was only typed otherwise', () => {
    const run = tunable(tree, ['hp < 3', 'hp > 0']);
    run.step();
    run.tune(['hp < 4', '(hp>0)']);
    expect(run.step()).toBe('');
    run.tune(['hp < 4', 'hp > 1']);
    expect(run.steps(2)).toEqual(['aborted fight, enter fight', '']);
  });

  test('a Cooldown that has become due takes over', () => {
    const shout = (seconds) =>
      under(n('Cooldown', { seconds, aborts: 'lowerPriority' }), n('s:Finish'));
    const run = tunable((seconds) => n('Selector', {}, shout(seconds), n('i:Idle')), 10);
    run.steps(5);
    run.tune(0.1);
    expect(run.step()).toBe('aborted i, enter s, success s');
  });
});

test('a key that still holds its old start, presets applied, is written the new one', () => {
  const tree = (aim, times, word) => ({
    keys: keys({ aim: ['float', aim], word: ['string', word] }),
    presets: [{ name: 'Hard', values: { aim: { times } } }],
    root: n('i:Idle'),
  });
  const world = new Engine();
  const first = templateOf(tree(0.3, 0.7, 'a'));
  const agents = [[], ['Hard'], []].map((presets) => world.spawn(first, undefined, { presets }));
  world.set(agents[2], 'aim', 9);
  const tune = (template) =>
    agents.map((it) => (world.reloadAgent(it, template), world.get(it, 'aim')));
  expect(tune(templateOf(tree(2, 0.5, 'a')))).toEqual([2, 1, 9]);
  expect(tune(templateOf(tree(2, 0.25, undefined)))).toEqual([2, 0.5, 9]);
  expect(world.isSet(agents[0], 'word')).toBe(false);
});

describe('a dynamic subtree', () => {
  const main = () => ({
    keys: keys({ mode: ['string', 'inner.bt.json'] }),
    root: n('Selector', {}, n('d:DynamicSubtree', { key: 'mode' }), n('i:Idle')),
  });
  const inner = (id, seconds) => ({
    trees: {
      'inner.bt.json': {
        keys: keys({ own: ['double', seconds] }),
        root: n(`${id}:Wait`, { seconds }),
      },
    },
  });

  test('is tuned while it runs', () => {
    const run = tunable(main, 0, inner('w', 10));
    run.steps(2);
    expect(run.tune(0, inner('w', 0.3))).toBe('tuned');
    expect([run.get('own'), ...run.steps(2)]).toEqual([0.3, '', 'success w, success d']);
  });

  test('that has ended still gives its keys their new starts', () => {
    const run = tunable(main, 0, inner('w', 10));
    run.step();
    run.step({ mode: '' });
    for (const seconds of [2, 3]) run.tune(0, inner('w', seconds));
    expect(run.get('own')).toBe(3);
  });

  test('keeps its squad keys shared', () => {
    const shared = { keys: [{ name: 'seen', type: 'int', squad: true }], root: n('Idle') };
    const options = { trees: { 'inner.bt.json': shared } };
    const run = tunable(main, 0, options);
    const other = run.world.spawn(run.template);
    for (const agent of [run.agent, other]) run.world.setSquad(agent, 'Red');
    run.step();
    run.tune(0);
    run.step({ seen: 3 });
    expect(run.world.get(other, 'seen')).toBe(3);
  });

  test('that changed its shape swaps only the agents that are running it', () => {
    const run = tunable(main, 0, inner('w', 10));
    const other = run.world.spawn(run.template);
    run.world.set(other, 'mode', '');
    run.step();
    const template = templateOf(main(), inner('x', 10));
    const outcomes = [run.agent, other].map((agent) => run.world.reloadAgent(agent, template));
    expect(outcomes).toEqual(['swapped', 'tuned']);
  });
});

test('keys keep their values when their order changes', () => {
  const tree = (names) => ({ keys: names.map((name) => ({ name, type: 'int' })), root: n('Idle') });
  const run = tunable(tree, ['a', 'b']);
  run.step({ a: 1 });
  expect([run.tune(['b', 'a']), run.get('a'), run.world.isSet(run.agent, 'b')]).toEqual([
    'tuned',
    1,
    false,
  ]);
});

test('a tree that has stopped stays so', () => {
  const run = tunable((seconds) => ({ whenFinished: 'stop', root: n('w:Wait', { seconds }) }), 0);
  run.step();
  run.tune(1);
  expect(run.step()).toBe('');
});

test('a reload is refused during a step', () => {
  const run = tunable((message) => n('Log', { message }), 'a');
  run.world.on('log', () => run.tune('b'));
  expect(run.step).toThrow('world.reload cannot be called from a node or listener.');
});
