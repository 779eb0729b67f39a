import { expect, test } from 'vitest';
import { pathFault } from '../../runtime/project/refactor/path-fault';
import { pathFor, pathForCopy } from './file-names';

test('a typed name gets its ending once, and may bring folders', () => {
  expect(pathFor('trees', 'boss', '.bt.json')).toBe('trees/boss.bt.json');
  expect(pathFor('', 'foes\\boss.BT.json', '.bt.json')).toBe('foes/boss.BT.json');
});

test.each([
  ['', 'Enter a name.'],
  ['a//b', 'Enter a name.'],
  ['../up', 'start with a dot'],
  ['what?', 'cannot hold ?'],
  ['NUL', 'Windows reserves'],
  ['foes /a', 'with a space'],
  ['守'.repeat(70), 'too long'],
  ['GUARD', 'already a "guard.bt.json"'],
])('the name "%s" is refused with the reason', (typed, reason) => {
  expect(pathFault(pathFor('trees', typed, '.bt.json'), ['trees/guard.bt.json'])).toContain(reason);
});

test('a folder that differs from another only in letter case is refused', () => {
  expect(pathFault('Trees/foes/a.lua', ['trees/b.lua'])).toContain('is spelled "trees"');
  expect(pathFault('Trees/a.lua', ['trees/b.lua', 'Trees/c.lua'])).toBeUndefined();
});

test('a name in any script is taken', () => {
  expect(pathFault('деревья/守衛 2.bt.json', [])).toBeUndefined();
});

test('copies are numbered before the ending', () => {
  const taken = ['t/a.bt.json', 't/A copy.bt.json'];
  expect(pathForCopy('t/a.bt.json', taken)).toBe('t/a copy 2.bt.json');
  expect(pathForCopy('t/A copy.bt.json', taken)).toBe('t/A copy 2.bt.json');
  expect(pathForCopy('t', taken)).toBe('t copy');
});
