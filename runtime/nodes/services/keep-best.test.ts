import { expect, test } from 'vitest';
import { keys, n, play, served } from '../../testing/trees';

test('chooses again at its interval, where dt() is the time since it last did', () => {
  const params = {
    list: 'l',
    into: 'best',
    where: 'item <= dt() + 0.01',
    scores: [{ expression: 'item' }],
  };
  const run = play({
    keys: keys({ l: ['list of double', [0.1, 0.3, 0.5]], best: ['double', 9] }),
    root: served(n('KeepBest', { ...params, interval: 0.3 }), n('Idle')),
  });
  run.steps(3);
  expect(run.world.isSet(run.agent, 'best')).toBe(false);
  run.step();
  expect(run.get('best')).toBe(0.3);
});
