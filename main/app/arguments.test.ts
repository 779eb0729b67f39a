import { expect, test } from 'vitest';
import { commandIn, ownArguments } from './arguments';

const words = (text) => (text ? text.split(' ') : []);

test('run from a clone, the folder of the app is no argument', () => {
  const argv = words('electron --no-sandbox . game');
  expect(ownArguments(argv, false)).toEqual(['--no-sandbox', 'game']);
  expect(ownArguments(argv, true)).toEqual(['--no-sandbox', '.', 'game']);
});

test.each([
  ['merge --path a -- b c d', 'merge --path a -- b c d'],
  ['--no-sandbox --disable-gpu check game --json', 'check game --json'],
  ['test game --no-sandbox', 'test game'],
  ['--no-sandbox --version', '--version'],
  ['help run', 'help run'],
  ['chek game', 'chek game'],
])('"%s" is a command, even with a display', (call, command) => {
  expect(commandIn(words(call), true)).toEqual(words(command));
});

test.each(['', '--no-sandbox', './test', 'game check', '--disable-gpu trees/run.bt.json'])(
  '"%s" opens a window',
  (call) => expect(commandIn(words(call), true)).toBeUndefined(),
);

test('with no display, a path goes to the command, which says so', () => {
  expect(commandIn(words('--no-sandbox game'), false)).toEqual(['game']);
  expect(commandIn(words('--no-sandbox'), false)).toEqual([]);
});
