import { expect, test } from 'vitest';
import { readCommand, runsFor } from './check-out-command';

const system = (platform, path, ...programs) => ({
  platform,
  path,
  isProgram: (file) => programs.includes(file),
});

test('on Windows a program is found by its ending, and a path keeps its backslashes', () => {
  const p4 = String.raw`C:\Program Files\Perforce\p4.exe`;
  const windows = system(
    'win32',
    String.raw`C:\bin;C:\Program Files\Perforce`,
    p4,
    'C:\\bin\\co.cmd',
  );
  expect(readCommand('p4 edit', windows)).toEqual({ program: p4, args: ['edit'] });
  expect(readCommand(`"${p4}" -c 'my work' edit`, windows).args).toEqual(['-c', 'my work', 'edit']);
  expect(readCommand('co', windows).program).toBe('C:\\bin\\co.cmd');
});

test('on macOS Homebrew’s folder is searched, which the Dock leaves off the path', () => {
  const read = (platform) =>
    readCommand('p4', system(platform, '/usr/bin', '/opt/homebrew/bin/p4'));
  expect(read('darwin').program).toBe('/opt/homebrew/bin/p4');
  expect(() => read('linux')).toThrow('No program named "p4" is on the PATH');
});

test.each([
  ['linux', '.::bin', 'tools/co'],
  ['win32', '.;;bin', 'tools\\co'],
])('on %s no program is taken from the folder in which it runs', (platform, path, relative) => {
  const anything = { platform, path, isProgram: () => true };
  expect(() => readCommand('p4 edit', anything)).toThrow('No program named');
  expect(() => readCommand(relative, anything)).toThrow('Give the whole path');
});

test('a shell that would read names as commands is refused, as is an open quote', () => {
  const windows = { platform: 'win32', path: 'C:\\bin', isProgram: () => true };
  for (const command of ['cmd /c p4 edit', 'C:\\bin\\CMD.EXE /c co', 'powershell p4 edit'])
    expect(() => readCommand(command, windows)).toThrow('names as commands');
  expect(readCommand('pwsh -File C:\\co.ps1', windows).program).toBe('C:\\bin\\pwsh.exe');
  expect(() => readCommand('"p4 edit', windows)).toThrow('quote is not closed');
});

test('Perforce alone gets its wildcards spelled in hex', () => {
  const runs = (program) => runsFor({ program, args: ['edit'] }, ['/a@2#*%.lua']);
  expect(runs('C:\\bin\\P4.exe')).toEqual([['edit', '/a%402%23%2A%25.lua']]);
  expect(runs('/bin/cm')).toEqual([['edit', '/a@2#*%.lua']]);
});

test('many files take several runs, each short enough for Windows', () => {
  const files = Array.from({ length: 1000 }, (_, at) => `C:\\game\\trees\\${at}.bt.json`);
  const runs = runsFor({ program: 'co.cmd', args: ['edit'] }, files);
  expect(runs.flatMap((args) => args.slice(1))).toEqual(files);
  expect(Math.max(...runs.map((args) => args.join('" "').length))).toBeLessThan(7000);
});
