import { expect, test } from 'vitest';
import { keys, n, served, under } from '../../testing/trees';
import { debug, MAIN, named, runOf, sampleRun, treeOf } from '../testing/debug';

const KEYS = keys({ alarm: 'bool', calm: ['bool', true], tree: ['string', 'a.bt.json'] });
const isTrue = (key, more) => n('Blackboard', { key, test: '==', value: true, ...more });
const [fight, patrol] = [named('Fight:Idle'), named('Patrol:Idle')];

/** Explains the abort that follows setting a key by hand at step 2. */
function after(root, key, value, options) {
  const run = debug(runOf({ keys: KEYS, root }, options));
  run.play(3);
  run.set(key, value);
  run.play(2);
  return run.why();
}

test('the sample’s first abort is told from the write to the take-over, each name a link', () => {
  const run = debug(sampleRun('trees/guard.bt.json'));
  run.play(120);
  expect(run.why()).toMatch(
    /^Patrol was aborted because “target is set” became true: Sight wrote target, unset → Player, at step \d+\. Chase took over\.$/,
  );
  const links = run.seen.why.aborts[0].sentence.filter((phrase) => phrase.node ?? phrase.key);
  expect(links.map((link) => link.key ?? link.node.node)).toEqual([
    ...['patrol', 'sees-target', 'look', 'target', 'chase'],
  ]);
});

test('an observer that aborts itself', () => {
  const rest = under(isTrue('calm', { aborts: 'self' }), named('Rest:Sequence', {}, patrol));
  expect(after(named('Brain:Selector', {}, rest, fight), 'calm', false)).toMatchInlineSnapshot(
    `"Rest, running Patrol, was aborted because “calm is true” became false: you wrote calm, true → false, at step 2. Fight took over."`,
  );
});

test('a retrigger', () => {
  const rest = under(
    n('Condition', { expression: 'calm or alarm', aborts: 'self', retrigger: true }),
    patrol,
  );
  expect(after(named('Brain:Selector', {}, rest), 'alarm', true)).toMatchInlineSnapshot(
    `"Patrol was aborted because “calm or alarm” saw a change: you wrote alarm, unset → true, at step 2. Patrol started over."`,
  );
});

test('a continuous condition', () => {
  const rest = under(isTrue('calm', { continuous: true }), patrol);
  expect(after(named('Brain:Selector', {}, rest, fight), 'calm', false)).toMatchInlineSnapshot(
    `"Patrol was aborted because “calm is true” became false: you wrote calm, true → false, at step 2. Fight took over."`,
  );
  expect(after(rest, 'calm', false)).toMatchInlineSnapshot(
    `"Patrol was aborted because “calm is true” became false: you wrote calm, true → false, at step 2. The tree failed."`,
  );
});

test('a reactive composite, which enters before it aborts', () => {
  const priority = named('Brain:Priority', {}, under(isTrue('alarm'), fight), patrol);
  expect(after(priority, 'alarm', true)).toMatchInlineSnapshot(
    `"Patrol was aborted because Fight comes first in Brain, now that “alarm is true” holds: you wrote alarm, unset → true, at step 2. Fight took over."`,
  );
  const sequence = named(
    'Guarded:ReactiveSequence',
    {},
    n('Check', { expression: 'calm' }),
    patrol,
  );
  expect(after(named('Brain:Selector', {}, sequence, fight), 'calm', false)).toMatchInlineSnapshot(
    `"Patrol was aborted because “calm” failed, which ended Guarded: you wrote calm, true → false, at step 2. Fight took over."`,
  );
});

test('a switch, whichever case changed', () => {
  const cases = [under(isTrue('alarm'), fight), under(isTrue('calm'), patrol), named('Hide:Idle')];
  expect(after(named('Mood:Switch', {}, ...cases), 'alarm', true)).toMatchInlineSnapshot(
    `"Patrol was aborted because Mood picked an earlier case, now that “alarm is true” holds: you wrote alarm, unset → true, at step 2. Fight took over."`,
  );
  expect(after(named('Mood:Switch', {}, ...cases), 'calm', false)).toMatchInlineSnapshot(
    `"Patrol was aborted because “calm is true” became false: you wrote calm, true → false, at step 2. Hide took over."`,
  );
});

test('a parallel that is decided', () => {
  const watch = named('Watch:WaitUntil', { expression: 'alarm' });
  const both = named('Both:Parallel', { succeedOn: 'any' }, watch, patrol);
  expect(after(named('Brain:Sequence', {}, both, fight), 'alarm', true)).toMatchInlineSnapshot(
    `"Patrol was aborted because Watch succeeded, which ended Both: you wrote alarm, unset → true, at step 2. Fight took over."`,
  );
  expect(
    after(named('Both:SimpleParallel', {}, watch, patrol), 'alarm', true),
  ).toMatchInlineSnapshot(
    `"Patrol was aborted because Watch succeeded, which ended Both: you wrote alarm, unset → true, at step 2. The tree succeeded."`,
  );
});

test('a time limit and a cooldown', () => {
  const limited = debug(
    runOf(n('Selector', {}, under(n('TimeLimit', { seconds: 0.3 }), fight), patrol)),
  );
  limited.play(6);
  expect(limited.why()).toMatchInlineSnapshot(
    `"Fight was aborted because Time Limit ran out. Patrol took over."`,
  );
  const shout = under(
    n('Cooldown', { aborts: 'lowerPriority' }),
    named('Shout:Wait', { seconds: 0.2 }),
  );
  const cooled = debug(runOf(n('Selector', {}, shout, patrol)));
  cooled.play(14);
  expect(cooled.why()).toMatchInlineSnapshot(
    `"Patrol was aborted because “Cooldown 1 s” ran out. Shout took over."`,
  );
});

test('a state machine, by expression and by event', () => {
  const transitions = [
    { from: 'Patrol', to: 'Fight', when: 'alarm' },
    { from: 'Patrol', to: 'Fight', on: 'Hit' },
  ];
  const machine = named('Phases:StateMachine', { transitions }, patrol, fight);
  expect(after(machine, 'alarm', true)).toMatchInlineSnapshot(
    `"Patrol was aborted because Phases changed state when “alarm” held: you wrote alarm, unset → true, at step 2. Fight took over."`,
  );
  const run = debug(runOf({ keys: KEYS, root: machine }));
  run.play(2);
  run.send({ type: 'send', event: 'Hit' });
  run.play(1);
  expect(run.why()).toMatchInlineSnapshot(
    `"Patrol was aborted because Phases changed state on Hit, which you sent. Fight took over."`,
  );
});

test('a write by an event names its sender, and one by a script links to the script', () => {
  const look = n('LuaService', { script: 'look.lua', interval: 0.3 });
  const options = under(isTrue('alarm', { aborts: 'lowerPriority' }), fight);
  const scripts = {
    'look.lua':
      'local n = 0 function OnStateUpdate() n = n + 1 Blackboard:SetBool("alarm", n > 1) end',
  };
  const scripted = debug(
    runOf({ keys: KEYS, root: served(look, n('Selector', {}, options, patrol)) }, { scripts }),
  );
  scripted.play(6);
  expect(scripted.why()).toMatchInlineSnapshot(
    `"Patrol was aborted because “alarm is true” became true: look.lua (script) wrote alarm, false → true, at step 3. Fight took over."`,
  );
  expect(scripted.seen.why.aborts[0].sentence).toContainEqual(
    expect.objectContaining({ script: 'look.lua' }),
  );

  const events = [{ name: 'Hit', set: { alarm: 'true' } }];
  const cry = named('Cry:SendEvent', { event: 'Hit', stay: true });
  const sent = debug(runOf({ keys: KEYS, events, root: n('Selector', {}, options, cry) }));
  sent.play(3);
  expect(sent.why()).toMatchInlineSnapshot(
    `"Cry was aborted because “alarm is true” became true: Cry sent Hit, which wrote alarm, unset → true, at step 0. Fight took over."`,
  );
});

test('a subtree goes by its call, and a dynamic one by its key', () => {
  const trees = { 'a.bt.json': named('Rounds:Sequence', {}, patrol), 'b.bt.json': fight };
  const options = [
    under(isTrue('alarm', { aborts: 'both' }), n('Subtree', { tree: 'b.bt.json' })),
    named('Duty:Subtree', { tree: 'a.bt.json' }),
  ];
  expect(after(n('Selector', {}, ...options), 'alarm', true, { trees })).toMatchInlineSnapshot(
    `"Duty, running Patrol, was aborted because “alarm is true” became true: you wrote alarm, unset → true, at step 2. b took over."`,
  );
  expect(
    after(named('Job:DynamicSubtree', { key: 'tree' }), 'tree', 'b.bt.json', { trees }),
  ).toMatchInlineSnapshot(
    `"Rounds, running Patrol, was aborted because Job was given another tree: you wrote tree, "a.bt.json" → "b.bt.json", at step 2. Fight took over."`,
  );
});

test('a reload', () => {
  const run = debug(runOf(patrol));
  run.play(2);
  run.send({ type: 'reload', changes: { trees: { [MAIN]: treeOf(fight) } } });
  expect(run.why()).toMatchInlineSnapshot(`"Patrol was aborted because an edit was loaded."`);
});

test('a take-over that fails at once is told, and so is what ran in the end', () => {
  const hopeless = under(
    isTrue('alarm', { aborts: 'both' }),
    named('Fight:Finish', { result: 'failure' }),
  );
  expect(after(named('Brain:Selector', {}, hopeless, patrol), 'alarm', true)).toMatchInlineSnapshot(
    `"Patrol was aborted because “alarm is true” became true: you wrote alarm, unset → true, at step 2. Fight took over and failed at once, because it is set to fail. Then Patrol started over."`,
  );
});

test('a parallel is ended by the children that answered as it did, rewritten or not', () => {
  const wait = (id) => named(`${id}:WaitUntil`, { expression: 'alarm' });
  const both = (params) =>
    named('Both:Parallel', params, wait('Watch'), under(n('Inverter'), wait('Doubt')), patrol);
  expect(after(both({ succeedOn: 'any' }), 'alarm', true)).toMatchInlineSnapshot(
    `"Patrol was aborted because Watch succeeded, which ended Both. The tree succeeded."`,
  );
  expect(after(both({}), 'alarm', true)).toMatchInlineSnapshot(
    `"Patrol was aborted because Doubt succeeded, which Inverter made a failure, and that ended Both. The tree failed."`,
  );
});

test('every write since the last test is told, and none that it had seen', () => {
  const fit = under(
    n('Condition', { expression: 'calm and health > 30', continuous: true }),
    fight,
  );
  const settle = named('Settle:SetKey', { key: 'calm', value: true });
  const root = n('Selector', {}, n('Sequence', {}, settle, fit), patrol);
  const run = debug(runOf({ keys: keys({ calm: 'bool', health: ['int', 80] }), root }));
  run.play(1);
  run.set('health', 10);
  run.set('health', 5);
  run.play(1);
  expect(run.why()).toMatchInlineSnapshot(
    `"Fight was aborted because “calm and health > 30” became false: you wrote health, 80 → 10, at step 0; you wrote health, 10 → 5, at step 0. Patrol took over."`,
  );
});

test('time and movement are causes too', () => {
  const guarded = (expression) => {
    const root = n(
      'Selector',
      {},
      under(n('Condition', { expression, continuous: true }), fight),
      patrol,
    );
    const timestamps = [{ name: 'LastHit', setOn: 'Hit' }];
    const run = debug(runOf({ keys: keys({ foe: 'entity' }), timestamps, root }));
    run.send({ type: 'send', event: 'Hit' }, { type: 'set', key: 'foe', value: 'Player' });
    run.play(40);
    return run.why();
  };
  expect(guarded('since(LastHit) < 0.45')).toMatchInlineSnapshot(
    `"Fight was aborted because “since(LastHit) < 0.45” became false: LastHit was 0.5 s ago. Patrol took over."`,
  );
  expect(guarded('distance(self, foe) > 11')).toMatchInlineSnapshot(
    `"Fight was aborted because “distance(self, foe) > 11” became false: something moved. Patrol took over."`,
  );
});

test('a mapped key goes by both its names', () => {
  const rest = n('Selector', {}, under(isTrue('safe', { aborts: 'self' }), patrol), fight);
  const trees = { 'rest.bt.json': { keys: keys({ safe: 'bool' }), root: rest } };
  const call = n('Subtree', { tree: 'rest.bt.json', keys: { safe: 'calm' } });
  expect(after(call, 'calm', false, { trees })).toMatchInlineSnapshot(
    `"Patrol was aborted because “safe is true” became false: you wrote calm (safe in rest), true → false, at step 2. Fight took over."`,
  );
});

test('a write by an entity’s script names that script', () => {
  const root = n('Selector', {}, under(isTrue('alarm', { aborts: 'both' }), fight), patrol);
  const cry = `local time = 0
    function OnUpdate(dt)
      time = time + dt
      CurrentEntity:GetBehaviourTreeComponent():GetBlackboard():SetBool("alarm", time > 0.25)
    end`;
  const start = runOf({ keys: KEYS, root }, { scripts: { 'cry.lua': cry } });
  start.setup.scene.entities[0].luaScript = { script: 'cry.lua' };
  const run = debug(start);
  run.play(5);
  expect(run.why()).toMatchInlineSnapshot(
    `"Patrol was aborted because “alarm is true” became true: cry.lua wrote alarm, false → true, at step 2. Fight took over."`,
  );
});

test('a key with a slash in its name is named whole', () => {
  const gate = { type: 'Condition', params: { expression: '`ammo/max` > 0', aborts: 'self' } };
  const keys = [{ name: 'ammo/max', type: 'int', value: 1 }];
  const run = debug(runOf({ keys, root: { ...named('Shoot:Idle'), decorators: [gate] } }));
  run.play(2);
  run.set('ammo/max', 0);
  run.play(1);
  expect(run.why()).toContain('wrote ammo/max, 1 → 0');
});
