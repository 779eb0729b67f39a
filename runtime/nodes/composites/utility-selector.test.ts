import { expect, test } from 'vitest';
import { compile, keys, n, play, under } from '../../testing/trees';

const scored = (scores, node, weight?) => ({ ...node, scores, weight });
const KEYS = keys({ ammo: ['int', 3], open: ['bool', false], word: 'string' });

test('traces what each factor came to, and why a child was not scored', () => {
  // prettier-ignore
  const curve = [[0, 0], [4, 1]];
  const run = play({
    keys: KEYS,
    root: n(
      'UtilitySelector',
      {},
      scored([{ expression: 'ammo', curve }, { expression: '2' }], n('a:Idle'), 2),
      under(n('gate:Condition', { expression: 'open' }), n('b:Idle')),
      scored([], n('c:Finish', { result: 'failure' }), 9),
    ),
  });
  expect(run.step()).toBe('enter c, failure c, enter a');
  expect(run.events.findLast(({ event }) => event === 'scores')).toMatchObject({
    best: 0,
    children: [
      // prettier-ignore
      { score: 3, weight: 2, factors: [[3, 0.75], [2, 2]] },
      { score: 0, refusedBy: { id: 'gate' } },
      { score: 0, out: true },
    ],
  });
});

test.each([
  [{ scores: 'ammo' }, 'scores must be a list of factors', ['scores']],
  [{ scores: [{}] }, 'The expression of factor 1 is empty', ['scores', 0, 'expression']],
  [{ scores: [{ expression: 'open' }] }, 'must be a number', ['scores', 0, 'expression']],
  [{ scores: [{ expression: '1', curve: [1] }] }, 'list of points', ['scores', 0, 'curve']],
  // prettier-ignore
  [{ scores: [{ expression: '1', curve: [[1, 0], [1, 1]] }] }, 'point 2', ['scores', 0, 'curve', 1]],
  [{ weight: { key: 'word' } }, 'a weight takes a number', ['weight']],
])('refuses a child with %j', (odds, words, path) => {
  const child = n('Inverter', {}, { ...n('a:Idle'), ...odds });
  const { problems } = compile({ keys: KEYS, root: n('UtilitySelector', {}, child) });
  expect(problems).toMatchObject([
    { severity: 'error', node: 'a', path, message: expect.stringContaining(words) },
  ]);
});

test('scores mean nothing under another parent', () => {
  expect(play(n('Sequence', {}, scored({ high: 9 }, n('a:Idle')))).step()).toBe('enter a');
});
