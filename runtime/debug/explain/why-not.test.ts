import { expect, test } from 'vitest';
import { keys, n, under } from '../../testing/trees';
import { debug, named, runOf } from '../testing/debug';

const KEYS = keys({ health: ['float', 80], armed: 'bool' });
const hurt = (more) => n('Condition', { expression: 'health < 30', ...more });
const [flee, patrol] = [named('Flee:Idle'), named('Patrol:Idle')];

function played(root, options) {
  const run = debug(runOf({ keys: KEYS, ...(root.type ? { root } : root) }, options));
  run.play(3);
  return run;
}

test('a refusal comes with the values of then, and says whether it is tested again', () => {
  const deaf = played(named('Brain:Selector', {}, under(hurt(), flee), patrol));
  deaf.set('health', 10);
  deaf.play(2);
  expect(deaf.whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee is not running. “health < 30” refused at step 0, when health was 80. Brain has gone on to Patrol. By now health is 10. The condition does not abort lower priorities, so it is not tested again until Brain starts over. You last wrote health, at step 2."`,
  );
  const alert = played(named('Brain:Selector', {}, under(hurt({ aborts: 'both' }), flee), patrol));
  expect(alert.whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee is not running. “health < 30” refused at step 0, when health was 80. Brain has gone on to Patrol. The condition is tested again when health changes, and takes over if it passes then. Nothing has written health."`,
  );
});

test('an observer that has yet to see a write says so', () => {
  const run = played(named('Brain:Selector', {}, under(hurt({ aborts: 'both' }), flee), patrol));
  run.set('health', 10);
  expect(run.whyNot('Flee')).toContain(
    'By now health is 10. The condition is tested again in the next step',
  );
});

test('a blocked take-over names the condition in its way', () => {
  const stack = [hurt({ aborts: 'both' }), n('Blackboard', { key: 'armed' })];
  const run = played(named('Brain:Selector', {}, under(stack, flee), patrol));
  run.set('health', 10);
  run.play(2);
  expect(run.whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee is not running. “armed is set” refused at step 3, when armed was unset, which kept “health < 30” from taking over. Brain has gone on to Patrol. The condition does not abort lower priorities, so it is not tested again until “health < 30” fires or Brain starts over. Nothing has written armed."`,
  );
});

test('the sibling that has the turn is named in the words of its composite', () => {
  const waits = (type) => played(named(`Brain:${type}`, {}, patrol, flee)).whyNot('Flee');
  expect(['Selector', 'Sequence', 'StateMachine'].map(waits)).toMatchInlineSnapshot(`
    [
      "Flee is not running. Patrol comes before Flee in Brain, and holds priority.",
      "Flee is not running. Flee waits for Patrol, which comes before it in Brain.",
      "Flee is not running. Brain is in the state Patrol. No transition leads from there to Flee.",
    ]
  `);
});

test('an observer inside a branch that does not run is out of reach', () => {
  const inner = named(
    'Survive:Selector',
    {},
    under(hurt({ aborts: 'both' }), flee),
    named('No:Finish', { result: 'failure' }),
  );
  const run = played(named('Brain:Selector', {}, inner, patrol));
  run.set('health', 10);
  run.play(2);
  expect(run.whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee is not running. “health < 30” refused at step 0, when health was 80. By now health is 10. Brain has gone on to Patrol. “health < 30” is out of reach: an observer interrupts only its siblings, and only while Survive runs. To interrupt from here, put it on Survive. You last wrote health, at step 2."`,
  );
});

test('a state is not told to observe, which a state machine does not allow', () => {
  const inner = named('Survive:Selector', {}, under(hurt({ aborts: 'both' }), flee));
  expect(played(named('Phases:StateMachine', {}, patrol, inner)).whyNot('Flee')).toBe(
    'Flee is inside Survive, which is not running. Phases is in the state Patrol. No transition leads from there to Survive.',
  );
});

test('a pass that ended early names the node that ended it', () => {
  const attack = named(
    'Attack:Sequence',
    {},
    n('Check', { expression: 'armed' }),
    named('Swing:Idle'),
  );
  expect(played(named('Brain:Selector', {}, attack, patrol)).whyNot('Swing')).toMatchInlineSnapshot(
    `"Swing is not running. Attack ended before its turn: “armed” failed at step 0, when armed was unset. Brain has gone on to Patrol."`,
  );
});

test('a node under a refused branch points to that branch', () => {
  const survive = under(hurt(), named('Survive:Sequence', {}, flee));
  expect(played(named('Brain:Priority', {}, survive, patrol)).whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee is inside Survive, which is not running. “health < 30” refused at step 2, when health was 80. Brain has gone on to Patrol. Nothing has written health."`,
  );
});

test('a cooldown says how long it has left', () => {
  const shout = under(n('Cooldown', { seconds: 5 }), named('Shout:Finish'));
  expect(played(named('Brain:Selector', {}, shout, patrol)).whyNot('Shout')).toMatchInlineSnapshot(
    `"Shout is not running. “Cooldown 5 s” refused at step 1. Brain has gone on to Patrol. The cooldown has 4.8 s left. The condition does not abort lower priorities, so it is not tested again until Brain starts over."`,
  );
});

test('a node that was aborted, one that runs, and one in a subtree', () => {
  const trees = { 'rounds.bt.json': named('Rounds:Sequence', {}, patrol, named('Nap:Wait')) };
  const duty = named('Duty:Subtree', { tree: 'rounds.bt.json' });
  const run = played(named('Brain:Selector', {}, under(hurt({ aborts: 'both' }), flee), duty), {
    trees,
  });
  expect(run.whyNot('Nap', 'rounds.bt.json')).toMatchInlineSnapshot(
    `"Nap is not running. Nap waits for Patrol, which comes before it in Rounds."`,
  );
  run.set('health', 10);
  run.play(2);
  expect(run.whyNot('Duty')).toMatchInlineSnapshot(
    `"Duty is not running. At step 3, Duty, running Patrol, was aborted because “health < 30” became true: you wrote health, 80 → 10, at step 2. Flee took over. Flee comes before Duty in Brain, and holds priority."`,
  );
  expect(run.whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee has been running since step 3. “health < 30” passed, when health was 10."`,
  );
});

test('a node that runs names the conditions above it that let it in', () => {
  const fit = under(hurt({ invert: true }), named('Duty:Sequence', {}, patrol));
  expect(played(fit).whyNot('Patrol')).toBe(
    'Patrol has been running since step 0. On Duty, “not (health < 30)” passed at step 0, when health was 80.',
  );
});

test('what is not compiled says so', () => {
  const off = { ...named('Old:Sequence', {}, flee), disabled: true };
  const run = played({ root: n('Selector', {}, off, patrol), detached: [named('Spare:Idle')] });
  expect(['Old', 'Flee', 'Spare'].map((id) => run.whyNot(id))).toMatchInlineSnapshot(`
    [
      "Old is disabled, so it never runs.",
      "Flee is inside Old, which is disabled.",
      "Spare is not linked to the Root, so it never runs.",
    ]
  `);
});

test('before the first step, and after a tree has stopped', () => {
  const run = debug(runOf({ whenFinished: 'stop', root: named('Done:Finish') }));
  expect(run.whyNot('Done')).toMatchInlineSnapshot(
    `"Done is not running. The tree has not started yet."`,
  );
  run.play(3);
  expect(run.whyNot('Done')).toMatchInlineSnapshot(
    `"Done is not running. Done succeeded at step 0. The tree has finished, and is set to stop."`,
  );
});

test('a state tells the transitions that lead to it from the current one', () => {
  const transitions = [
    { from: 'Patrol', to: 'Flee', when: 'health < 30' },
    { from: '*', to: 'Flee', on: 'Panic' },
    { from: 'Flee', to: 'Patrol', after: 'any' },
  ];
  const run = played(named('Phases:StateMachine', { transitions }, patrol, flee));
  expect(run.whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee is not running. Phases is in the state Patrol. It goes to Flee when “health < 30” holds (health is 80) or on Panic."`,
  );
});

test('an observer is not said to notice time', () => {
  const rested = n('Condition', {
    expression: 'health > 0 and since(LastHit) > 1',
    aborts: 'both',
  });
  const timestamps = [{ name: 'LastHit', setOn: 'Hit' }];
  const run = played({
    timestamps,
    root: named('Brain:Selector', {}, under(rested, flee), patrol),
  });
  expect(run.whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee is not running. “health > 0 and since(LastHit) > 1” refused at step 0, when health was 80 and LastHit had never been set. Brain has gone on to Patrol. The condition is tested again when health changes, and takes over if it passes then. Time and positions are not keys, so no observer sees them change. Nothing has written health."`,
  );
});

test('a result that was rewritten, and a failure that was an error, say so', () => {
  const tasks = [
    under(n('Inverter'), named('Try:Finish')),
    named('Talk:LuaTask', { script: 'a.lua' }),
  ];
  const scripts = { 'a.lua': 'function OnStateUpdate()\n error("No words") end' };
  const run = played(named('Brain:Selector', {}, ...tasks, patrol), { scripts });
  expect(['Try', 'Talk'].map((id) => run.whyNot(id))).toMatchInlineSnapshot(`
    [
      "Try is not running. Try succeeded at step 0, which Inverter made a failure. Brain has gone on to Patrol.",
      "Talk (a.lua) is not running. Talk (a.lua) failed at step 0, on an error in a.lua:2: No words. Brain has gone on to Patrol.",
    ]
  `);
});

test('what a forced dynamic subtree cut short is not blamed on another abort', () => {
  const job = named('Job:DynamicSubtree', { key: 'tree' });
  const tree = {
    keys: keys({ tree: ['string', 'a.bt.json'] }),
    root: n('Selector', {}, job, flee),
  };
  const run = played(tree, { trees: { 'a.bt.json': patrol } });
  run.send({ type: 'force', node: run.seen.agent.tasks[0].node, result: 'failure' });
  run.play(1);
  expect(run.whyNot('Patrol', 'a.bt.json')).toMatchInlineSnapshot(
    `"Patrol is not running. Patrol was aborted at step 3. Selector has gone on to Flee."`,
  );
});
