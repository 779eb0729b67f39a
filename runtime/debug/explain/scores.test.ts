import { expect, test } from 'vitest';
import { keys, n, under } from '../../testing/trees';
import { debug, named, runOf } from '../testing/debug';

const KEYS = keys({ ammo: ['double', 0.31], range: ['double', 2], armed: ['bool', true] });
// prettier-ignore
const NEAR = { expression: 'range', curve: [[0, 1], [10, 0.1]] };
const shoot = { ...named('Shoot:Idle'), scores: [NEAR] };
const grenade = { ...named('Grenade:Idle'), scores: [{ expression: 'ammo' }] };

function played(...children) {
  const root = named('Attack:UtilitySelector', { interval: 0.1, commitment: 0 }, ...children);
  const run = debug(runOf({ keys: KEYS, root }));
  run.play(1);
  return run;
}

test('the winner and the loser are told both scores, and the factor that decided', () => {
  const run = played(shoot, grenade);
  expect([run.whyNot('Grenade'), run.whyNot('Shoot')]).toMatchInlineSnapshot(`
    [
      "Grenade is not running. Attack picked Shoot. At step 0, Shoot scored 0.82 and Grenade 0.31, for want of ammo, which was 0.31.",
      "Shoot has been running since step 0. At step 0, Shoot scored 0.82 and Grenade 0.31, for want of ammo, which was 0.31.",
    ]
  `);
});

test('an abort by score says what brought the running child down', () => {
  const run = played(shoot, grenade);
  run.set('range', 9);
  run.play(1);
  expect(run.why()).toMatchInlineSnapshot(
    `"Shoot was aborted because Grenade scored 0.31 and Shoot 0.19, as range was too high, at 9. Grenade took over."`,
  );
});

test('a child may also lose by its conditions, its weight, a failure or a tie', () => {
  const other = named('Other:Idle');
  const losers = [
    under(n('Condition', { expression: 'not armed' }), other),
    { ...other, weight: 0.5 },
    { ...named('Other:Finish', { result: 'failure' }), weight: 9 },
    { ...other, scores: [NEAR] },
  ];
  expect(losers.map((it) => played(shoot, it).whyNot('Other'))).toMatchInlineSnapshot(`
    [
      "Other is not running. Attack picked Shoot. At step 0, Shoot scored 0.82 and Other 0, as “not armed” refused, when armed was true.",
      "Other is not running. Attack picked Shoot. At step 0, Shoot scored 0.82 and Other 0.5, with a weight of 0.5 against 1.",
      "Other is not running. Other failed at step 0, because it is set to fail. Attack picked Shoot. At step 0, Shoot scored 0.82 and Other 0, as it had failed and was out.",
      "Other is not running. Attack picked Shoot. At step 0, Shoot scored 0.82 and Other 0.82, and a tie goes to the first.",
    ]
  `);
});

test("the agent's view has each child's factors", () => {
  expect(Object.fromEntries(played(shoot, grenade).seen.agent.scopes[0].scores)).toMatchObject({
    Shoot: { best: true },
    Grenade: { best: false, score: 0.31, weight: 1, factors: [[0.31, 0.31]] },
  });
});

test('the items of a Pick Best are shown and told with their scores', () => {
  const scores = [
    {
      expression: 'item',
      curve: [
        [0, 0],
        [10, 1],
      ],
    },
  ];
  const pick = named('Choose:PickBest', { list: 'all', into: 'one', where: 'item != 9', scores });
  const { play, send, seen, event } = debug(
    runOf({ keys: keys({ all: ['list of int', [2, 9, 5]], one: 'int' }), root: pick }),
  );
  play(1);
  expect(seen.agent.scopes[0].candidates[0][1].items).toMatchObject([
    { title: '2', score: 0.2, best: false, factors: [[2, 0.2]], sources: ['item'] },
    { title: '9', out: true },
    { value: 5, best: true },
  ]);
  send({ type: 'seek', at: 1, event: 1 });
  expect(event()).toBe('In Choose, 5 scored 0.5 and 2 scored 0.2.');
});
