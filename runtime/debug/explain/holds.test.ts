import { expect, test } from 'vitest';
import { keys, n, under } from '../../testing/trees';
import { debug, named, runOf } from '../testing/debug';

const KEYS = keys({ health: ['float', 80] });
const hurt = (aborts?) => n('Condition', { expression: 'health < 30', aborts });
const flee = named('Flee:Idle');
const reload = under(n('Uninterruptible'), named('Reload:Wait', { seconds: 0.5 }));

/** The agent is hurt while it reloads. */
function played(root) {
  const run = debug(runOf({ keys: KEYS, root }));
  run.play(1);
  run.set('health', 10);
  run.play(2);
  return run;
}

test('an observer that waits says for what, and its abort goes back to the write', () => {
  const run = played(named('Brain:Selector', {}, under(hurt('both'), flee), reload));
  expect(run.whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee is not running. “health < 30” refused at step 0, when health was 80. Brain has gone on to Reload. By now health is 10. Flee is waiting for Reload to end. You last wrote health, at step 0."`,
  );
  run.play(5);
  expect(run.why()).toMatchInlineSnapshot(
    `"Reload was aborted because “health < 30” became true: you wrote health, 80 → 10, at step 0. Until then Reload was uninterruptible. Flee took over."`,
  );
});

test('so does a composite that would have looked again', () => {
  const run = played(named('Brain:Priority', {}, under(hurt(), flee), reload));
  expect(run.whyNot('Flee')).toMatchInlineSnapshot(
    `"Flee is not running. “health < 30” refused at step 0, when health was 80. Brain has gone on to Reload. By now health is 10. Reload is uninterruptible, so Brain stays with it until it ends. You last wrote health, at step 0."`,
  );
  run.play(5);
  expect(run.why()).toMatchInlineSnapshot(
    `"Reload was aborted because Flee comes first in Brain, now that “health < 30” holds: you wrote health, 80 → 10, at step 0. Until then Reload was uninterruptible. Flee took over."`,
  );
});

test('a pending state waits', () => {
  const transitions = [{ from: '*', to: 'Flee', on: 'Hit' }];
  const run = played(named('Brain:StateMachine', { transitions }, reload, flee));
  run.send({ type: 'send', event: 'Hit' });
  expect(run.whyNot('Flee')).toContain('Flee is waiting for Reload to end.');
});
