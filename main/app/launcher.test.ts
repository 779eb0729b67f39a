import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { folderWith } from '../cli/testing/command';
import { writeLauncher } from './launcher';
import { launcherScripts } from './launcher-scripts';

const user = vi.hoisted(() => ({ folder: '' }));
vi.mock('electron', () => ({ app: { getPath: () => user.folder } }));

afterEach(() => void vi.unstubAllEnvs());

test("on Windows, a batch file is ASCII until it has set the console's code page to UTF-8", () => {
  vi.stubEnv('USERPROFILE', String.raw`C:\Users\José`);
  const words = [String.raw`C:\Users\José\Espalier.exe`, String.raw`D:\Büro\100%`];
  const [before, after] = launcherScripts(words, 'win32')['espalier.cmd'].split(/ 65001 .*\r\n/);
  expect(before).toMatch(/^[ -~\r\n]+$/);
  expect(after.split('\r\n')[0]).toBe(String.raw`"%USERPROFILE%\Espalier.exe" "D:\Büro\100%%" %*`);
  expect(Object.keys(launcherScripts(['/opt/espalier'], 'linux'))).toEqual(['espalier']);
});

test.each([
  ["José/it's 100% mine", 'inside'],
  ['Büro', 'outside'],
])(
  "the launcher reaches a program in %s, %s the user's folder, and passes on arguments and exit code",
  async (folder) => {
    const path = `${folder}/echo.cjs`;
    const code = 'console.log(JSON.stringify(process.argv.slice(2))); process.exitCode = 3;';
    user.folder = folderWith({ [path]: code });
    vi.stubEnv('USERPROFILE', join(user.folder, 'José'));
    const script = await writeLauncher([process.execPath, join(user.folder, path)]);
    const line = `"${script}${process.platform === 'win32' ? '.cmd' : ''}" check "a b"`;
    const { status, stdout } = spawnSync(line, { shell: true, encoding: 'utf8' });
    expect([status, stdout]).toEqual([3, '["check","a b"]\n']);
  },
);

test('the hidden copy from which macOS runs a download is never recorded', async () => {
  user.folder = folderWith({});
  const app = 'Espalier.app/Contents/MacOS/Espalier';
  const script = await writeLauncher([`/Applications/${app}`], 'darwin');
  const hidden = `/private/var/folders/x/T/AppTranslocation/0A1B/d/${app}`;
  await expect(writeLauncher([hidden], 'darwin')).rejects.toThrow('to the Applications folder');
  expect(readFileSync(script, 'utf8')).toContain(`'/Applications/${app}'`);
});
