import type { Dice } from './dice';

export const DYNAMIC_TREES = ['one.bt.json', 'two.bt.json'];

/** Every random tree declares these, each with the few values that it is given. */
// prettier-ignore
export const KEYS = {
  a: { type: 'bool', values: [true, false] },
  b: { type: 'bool', values: [true, false] },
  n: { type: 'int', values: [0, 1, 2, 3] },
  m: { type: 'int', values: [0, 1, 2] },
  f: { type: 'float', values: [0, 0.1, 0.7] },
  word: { type: 'string', values: ['', 'x', 'y'] },
  p: { type: 'vec2', values: [[1, 0], [3, 1], [-1, 2]] },
  q: { type: 'vec2', values: [[2, 0], [0.5, 3], [-2, -1]] },
  axis: { type: 'vec2', values: [[1, 0], [0, 1]] },
  v: { type: 'vec3', values: [[0, 0, 0], [1, 2, 3]] },
  who: { type: 'entity', values: [null, 0, 7] },
  whom: { type: 'entity', values: [0, 7] },
  time: { type: 'double', values: [0, 0.1, 0.25, 0.4] },
  pace: { type: 'double', values: [0.1, 0.2, 0.45] },
  count: { type: 'int', values: [0, 1, 2, 3] },
  mode: { type: 'string', values: [...DYNAMIC_TREES, ...DYNAMIC_TREES, 'main.bt.json', 'none'] },
};

export const EVENTS = ['Hit', 'Seen', 'Lost'];

export const anyKey = (dice: Dice) => dice.pick(...Object.keys(KEYS), 'a', 'a', 'b', 'n', 'n');

export const valueFor = (dice: Dice, key: string) => dice.pick(...KEYS[key].values);

/** A true-or-false expression that reads at least one key. */
export function randomTest(dice: Dice, stamp: string): string {
  // prettier-ignore
  const simple = () => dice.pick(
    'a', 'b', 'not a', 'n > 1', 'n == m', 'm != 0', 'f == 0.1', 'f > 0.1', 'isSet(n)', 'word == "x"',
    'n * 2 - m >= 3', 'distance(p, q) < 2.5', '(p - q).x > 0', 'max(n, m) / 2 < 1',
    'who == whom', 'isSet(who)', 'length(v) > 1', 'v != vec3(1, 2, 3)', '-abs(f) < 0',
  );
  const timed = () =>
    dice.pick(`since(${stamp}) > 0.25`, `since(${stamp}) < 0.35`, `never(${stamp})`);
  if (dice.chance(0.6)) return simple();
  const other = dice.chance(0.4) ? timed() : simple();
  return `${simple()} ${dice.pick('and', 'or', 'xor')} ${other}`;
}

/** A key, and an expression for it. */
export function randomWrite(dice: Dice) {
  const [key, expression] = dice.pick(
    ['a', 'not a'],
    ['a', 'n > 1'],
    ['b', 'a xor b'],
    ['n', 'min(n + 1, 3)'],
    ['n', '3 - n'],
    ['m', 'n / 2'],
    ['m', '(n - 1) / 0'],
    ['f', 'n / 10'],
    ['f', '-n / n'],
    ['f', '-n'],
    ['who', 'whom'],
    ['v', 'vec3(n, 2, 3)'],
    ['word', '"x"'],
    ['p', 'vec2(n + 1, m) * 1.25'],
  );
  return { key, expression };
}

export function randomScores(dice: Dice) {
  // prettier-ignore
  const curves = [undefined, undefined, [[0, 1], [3, 0]], [[0, 0.2], [1, 1], [2.5, -0.5]], [[1, 0.5]]];
  return dice.several(0, 2, () => ({
    expression: dice.pick('n', 'm + 0.5', 'f', '2 - n', 'n / m', 'distance(p, q)', '1'),
    curve: dice.pick(...curves),
  }));
}
