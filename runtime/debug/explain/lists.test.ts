import { expect, test } from 'vitest';
import { keys, n } from '../../testing/trees';
import { debug, named, runOf } from '../testing/debug';

// prettier-ignore
const DECLARED = {
  enums: [{ name: 'Alert', options: ['Calm', 'Combat'] }],
  keys: keys({ cover: ['list of vec2', [[1, 0], [3, 1], [-1, 0]]], spot: 'vec2', alert: 'enum of Alert' }),
};
const pick = named('Hide:PickBest', {
  list: 'cover',
  into: 'spot',
  where: 'item.x > 0',
  scores: [{ expression: 'item.x / 4' }],
});
const played = () =>
  debug(runOf({ ...DECLARED, root: n('Sequence', {}, pick, n('Wait', { seconds: 0.1 })) }));

test('a Pick Best is told what its items last scored', () => {
  const run = played();
  run.play(1);
  expect(run.whyNot('Hide')).toContain('At step 0, (3, 1) scored 0.75 and (1, 0) scored 0.25.');
  run.set('cover', [[-2, 0]]);
  run.play(2);
  expect(run.whyNot('Hide')).toContain('At step 2, no item passed.');
});

test("a breakpoint's condition takes options and lists", () => {
  const run = played();
  run.breakAt({
    on: 'enter',
    node: 'Hide',
    condition: 'alert == Alert.Combat and count(cover) == 3',
  });
  expect(run.play(5).status.at).toBe(5);
  run.set('alert', 'Combat');
  expect(run.play(5).status.at).toBe(7);
  expect(run.seen.agent.keys.at(-1)).toMatchObject({ enum: DECLARED.enums[0], value: 'Combat' });
});
