import { expect, test } from 'vitest';
import { readJson } from './read';
import { choice, either, list, NUMBER, object, required, TEXT } from './shape';

const step = either(
  object({ type: required(choice('say')), text: required(TEXT) }),
  object({ type: required(choice('walkTo')), x: required(NUMBER) }),
);
const format = {
  name: 'plan',
  version: 1,
  migrations: [],
  noun: 'a plan',
  members: { steps: list(step) },
};
const read = (only) =>
  readJson('a.json', JSON.stringify({ format: 'plan', version: 1, steps: [only] }), format);

test('a tag in any letter case picks its option', () => {
  expect(read({ type: 'WalkTo', x: '2' }).document.steps).toEqual([{ type: 'walkTo', x: 2 }]);
});

test('a missing member is blamed, and not the tag', () => {
  expect(read({ type: 'walkTo' }).problems).toMatchObject([{ path: ['steps', 0, 'x'] }]);
});

test('an unknown tag is answered with all the known ones', () => {
  expect(read({ type: 'fly' }).problems).toMatchObject([
    { path: ['steps', 0, 'type'], remedy: 'Write one of "say", "walkTo".' },
  ]);
});
