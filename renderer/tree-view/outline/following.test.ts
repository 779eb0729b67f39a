import { expect, test } from 'vitest';
import { firstRowFor, openAlongPath } from './following';

function follower() {
  const along = openAlongPath();
  return (path, time) => [...along(new Set(path), time)].sort().join('');
}

test('a branch that is left is folded at once', () => {
  const open = follower();
  expect([open('a', 0), open('b', 0.5), open('c', 1), open('a', 9)]).toEqual(['a', 'b', 'c', 'a']);
});

test('branches that take turns stay unfolded until that has stopped, or the run is rewound', () => {
  const open = follower();
  const turns = [...'ababab'].map((key, index) => open(key, 1 + index / 10));
  expect(turns.slice(3)).toEqual(['ab', 'ab', 'ab']);
  expect(open('b', 9)).toBe('b');
  expect([open('a', 9), open('b', 9), open('a', 9), open('a', 0)].slice(2)).toEqual(['ab', 'a']);
});

test('the view shows as much as fits above the running row, and does not move for a row or two', () => {
  expect(firstRowFor(5, 3, 20)).toBe(0);
  expect(firstRowFor(30, 0, 20)).toBe(11);
  expect(firstRowFor(28, 11, 20)).toBe(11);
  expect(firstRowFor(22, 11, 20)).toBe(3);
});
