import { expect, test } from 'vitest';
import { guides } from '../../../runtime/project/edit/testing/documents';
import { search, typeChoices } from './choices';

const all = typeChoices(guides);

test.each([
  ['Mem Sequence', 'Sequence'],
  ['stateful', 'Selector'],
  ['Parallel Sequence', 'Parallel'],
  ['Succeeder', 'ForceSuccess'],
  ['Failer', 'ForceFailure'],
  ['Set Blackboard', 'SetKey'],
  ['Blackboard Compare', 'CompareKeys'],
  ['rndwait', 'RandomWait'],
  ['seq', 'Sequence'],
  ['sel', 'Selector'],
])('typing "%s" puts %s first', (query, type) => {
  expect(search(all, query)[0].choice.type).toBe(type);
});

test('every entry comes first for its own title', () => {
  for (const choice of all) expect(search(all, choice.title)[0].choice).toBe(choice);
});

test('a name that two designs use finds both, and says why', () => {
  const [first, second] = search(all, 'Selector');
  expect([first.choice.type, second.choice.type, second.alias]).toEqual([
    'Selector',
    'Priority',
    'Selector',
  ]);
});

test('only the kinds that are asked for are offered, under their headings', () => {
  const found = search(typeChoices(guides, ['condition', 'decorator']), '');
  expect(found.flatMap(({ heading }) => heading ?? [])).toEqual(
    expect.arrayContaining(['Conditions', 'Decorators']),
  );
  expect(found.some(({ choice }) => choice.kind === 'task')).toBe(false);
});
