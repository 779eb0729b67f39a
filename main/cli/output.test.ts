import tty from 'node:tty';
import { afterEach, expect, test, vi } from 'vitest';
import { isWindowsConsole, Output } from './output';

afterEach(() => void vi.restoreAllMocks());

test('a Windows console is given text, and not bytes that it would read in its code page', () => {
  const written = [];
  vi.spyOn(tty, 'isatty').mockReturnValue(true);
  vi.spyOn(tty, 'WriteStream').mockImplementation(function () {
    this.write = (text) => written.push(text);
  });
  const output = new Output(1, 'win32');
  output.line('Späher → 守');
  output.flush();
  expect(written).toEqual(['Späher → 守\n']);
});

test.each([
  ['win32', false],
  ['linux', true],
])('on %s, with isatty %s, it takes UTF-8 as it is', (platform, isTerminal) => {
  vi.spyOn(tty, 'isatty').mockReturnValue(isTerminal);
  expect(isWindowsConsole(1, platform)).toBe(false);
});
