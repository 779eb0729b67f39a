import { expect, test } from 'vitest';
import { n, under } from '../../testing/trees';
import { debug, named, squadRunOf } from '../testing/debug';

/** The last of three is watched, and only two may attack. */
function played(aborts) {
  const attack = under(n('Token', { tag: 'attack', count: 2, aborts }), named('Attack:Wait'));
  const root = named('Brain:Selector', {}, attack, named('Circle:Idle'));
  const run = debug(squadRunOf(root, ['Rifleman A', 'Sniper', 'Rifleman B']));
  run.send({ type: 'watch', agent: 2 });
  run.play(3);
  return run;
}

test('a token that is taken names its holders', () => {
  expect(played('lowerPriority').whyNot('Attack')).toMatchInlineSnapshot(
    `"Attack is not running. “Token attack, 2 at a time” refused at step 0. Brain has gone on to Circle. Rifleman A and Sniper hold the token. The condition is tested again when the token is released, and takes over if it passes then."`,
  );
  expect(played('none').whyNot('Attack')).toMatchInlineSnapshot(
    `"Attack is not running. “Token attack, 2 at a time” refused at step 0, when Rifleman A and Sniper held the token. Brain has gone on to Circle. The condition does not abort lower priorities, so it is not tested again until Brain starts over."`,
  );
});

test('a take-over says who had held the token, also after a rewind', () => {
  const run = played('lowerPriority');
  run.play(9);
  const why = run.why();
  expect(why).toMatchInlineSnapshot(
    `"Circle was aborted because “Token attack, 2 at a time” came free, after Rifleman A and Sniper held the token. Attack took over."`,
  );
  run.send({ type: 'seek', at: 2 });
  run.play(10);
  expect(run.why()).toBe(why);
});

test('a squad key is marked, and a value tried for one member reaches the others', () => {
  const keys = [
    { name: 'alarm', type: 'int', squad: true },
    { name: 'ammo', type: 'int' },
  ];
  const run = debug(squadRunOf({ keys, root: n('Idle') }, ['Rifleman', 'Sniper']));
  run.play(1);
  run.set('alarm', 2);
  run.set('ammo', 5);
  run.play(1);
  run.send({ type: 'watch', agent: 1 });
  run.play(1);
  expect(run.seen.agent.keys.map(({ name, squad, value }) => [name, squad, value])).toEqual([
    ['alarm', true, 2],
    ['ammo', undefined, undefined],
  ]);
});
