import { expect, test } from 'vitest';
import { BUILT_IN } from '../../../runtime/catalogue';
import { debug, MAIN, named, runOf, squadRunOf } from '../../../runtime/debug/testing/debug';
import { keys, n, under } from '../../../runtime/testing/trees';
import { liveOf, remarkOn } from './remarks';
import { rowsOf } from './rows';

const { guides } = BUILT_IN;
const KEYS = keys({ health: ['float', 80], armed: ['bool', true], foe: 'entity' });
const when = (expression, aborts?) => n('Condition', { expression, aborts });

/** What each row says, with only the top node unfolded. A value stands in brackets. */
function remarks({ seen }) {
  const top = { tree: MAIN, document: seen.trees[MAIN], calls: [] };
  const isOpen = (key) => key === top.document.root.id;
  const rows = rowsOf({ top, guides, rooted: false, calledBy: () => undefined, isOpen });
  return Object.fromEntries(
    rows.map((row) => {
      const { test, text, score, isState } = remarkOn(row, guides, liveOf(seen.agent.scopes[0]));
      const words = test?.pieces.map((it) => it.text + (it.value ? `[${it.value}]` : '')).join('');
      return [row.id, [isState && 'state', words, text, score?.text].filter(Boolean).join(': ')];
    }),
  );
}

function played(...children) {
  const run = debug(runOf({ keys: KEYS, root: named('Brain:Selector', {}, ...children) }));
  run.play(1);
  return run;
}

test('a refusal shows the part of its test that was false, with the values', () => {
  const run = played(
    under(when('armed and health < 30'), named('Flee:Idle')),
    under(when('isSet(foe) or health < 10'), named('Fight:Idle')),
    under(when('distance(self, vec2(0, 0)) > 900 and armed'), named('Return:Idle')),
    named('Rest:Wait', { seconds: 2 }),
  );
  expect(remarks(run)).toEqual({
    Brain: 'since 0.1 s',
    Flee: 'health[80] < 30: refused',
    Fight: 'isSet(foe[unset]) or health[80] < 10: refused',
    Return: 'distance(self, vec2(0, 0)) > 900 and armed[true]: refused',
    Rest: expect.stringMatching(/^(1\.9|2\.0) s left$/),
  });
});

test('an observer shows the value that keeps it out now, and any other test the value of then', () => {
  const run = played(
    under(when('health < 30', 'both'), named('Watching:Idle')),
    under(when('health < 70'), named('Blind:Idle')),
    named('Rest:Idle'),
  );
  run.set('health', 50);
  run.play(2);
  expect(remarks(run)).toMatchObject({
    Watching: 'health[50] < 30: refused',
    Blind: 'health[80] < 70: refused',
  });
});

test('an old refusal below the branch that runs is not shown', () => {
  const run = played(
    under(when('health < 30', 'both'), named('Flee:Idle')),
    under(when('health < 70'), named('Heal:Idle')),
    named('Rest:Idle'),
  );
  expect(remarks(run).Heal).toBe('health[80] < 70: refused');
  run.set('health', 10);
  run.play(2);
  expect(remarks(run)).toMatchObject({ Heal: '', Rest: 'aborted' });
});

test('an observer that an Uninterruptible holds up is waiting', () => {
  const run = played(
    under(when('health < 30', 'both'), named('Flee:Idle')),
    under(n('Uninterruptible'), named('Reload:Idle')),
  );
  run.set('health', 10);
  run.play(2);
  expect(remarks(run).Flee).toBe('health[80] < 30: waiting');
});

test('a folded branch that failed names the node inside at which it did', () => {
  const quit = named('Quit:Finish', { result: 'failure' });
  const run = played(
    named('Heal:Sequence', {}, n('Check', { expression: 'health < 50' }), n('Idle')),
    named('Try:Sequence', {}, n('Finish'), named('Deeper:Sequence', {}, quit)),
    named('Rest:Idle'),
  );
  expect(remarks(run)).toMatchObject({ Heal: 'health[80] < 50: refused', Try: 'failed at Quit' });
});

test('each state that is not current says what leads to it', () => {
  const transitions = [
    { from: 'Calm', to: 'Hurt', when: 'health < 30' },
    { from: '*', to: 'Hurt', on: 'Hit' },
    { from: 'Hurt', to: 'Gone', after: 'success' },
  ];
  const states = ['Calm', 'Hurt', 'Gone'].map((name) => named(`${name}:Idle`));
  const root = named('Mood:StateMachine', { transitions }, ...states);
  const run = debug(runOf({ keys: KEYS, root }));
  run.play(1);
  expect(remarks(run)).toMatchObject({
    Calm: 'state: since 0.1 s',
    Hurt: 'enters when health < 30, or on Hit',
    Gone: 'no transition from Calm',
  });
});

test('a token gives its count, and the children of a Utility Selector their scores', () => {
  const attack = under(n('token:Token', { tag: 'attack', count: 2 }), named('Attack:Idle'));
  const root = named(
    'Pick:UtilitySelector',
    {},
    { ...attack, weight: 0.8 },
    { ...named('Circle:Idle'), weight: 0.3 },
  );
  const run = debug(squadRunOf(root, ['Ann', 'Bo', 'Cy']));
  run.play(1);
  expect(remarks(run).Circle).toBe('0.30');
  expect(run.seen.agent.scopes[0].tokens).toEqual([['token', 2]]);
  run.send({ type: 'watch', agent: 2 });
  expect(remarks(run).Attack).toBe('Token attack, 2 at a time: 2 of 2 taken');
});
