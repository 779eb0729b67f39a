import { expect, test } from 'vitest';
import { keys, n, play } from '../../testing/trees';

const picking = (params) =>
  play({
    keys: keys({ l: ['list of int', [4, 2, 6]], best: 'int', item: ['int', 100] }),
    root: n('a:PickBest', { list: 'l', into: 'best', ...params }),
  });

test('with no scores it takes the first item that passes, and item hides the key of that name', () => {
  const run = picking({ where: 'item < 4' });
  expect([run.step(), run.get('best')]).toEqual(['enter a, success a', 2]);
});

test('its trace has what each item scored', () => {
  const run = picking({
    where: 'item != 2',
    scores: [{ expression: 'item' }, { expression: '0.5' }],
  });
  run.step();
  const { children, best } = run.events.find(({ event }) => event === 'scores');
  expect(best).toBe(2);
  expect(children).toMatchObject([{ score: 2 }, { score: 0, out: true }, { score: 3 }]);
});
