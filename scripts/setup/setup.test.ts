import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../main/cli/testing/command';
import { download } from './electron.js';
import { programCall } from './run.js';

/** Stands in for Electron's installer, which prints an error's stack and nothing of its cause. */
function installerThat(code) {
  const folder = folderWith({ 'electron/install.js': code });
  return (env) => download(join(folder, 'electron'), folder, env);
}

test('a download that fails names its address and its cause', () => {
  // Fetch refuses this port by itself, and dials nothing.
  const install = installerThat(
    "fetch('http://127.0.0.1:1/electron.zip').catch((error) => console.error(error.stack))",
  );
  expect(install(process.env)).toBe('http://127.0.0.1:1/electron.zip: bad port');
});

test("the installer is told to use the system's proxy, or npm's", () => {
  const install = installerThat(
    'console.error(process.env.ELECTRON_GET_USE_PROXY, process.env.HTTPS_PROXY)',
  );
  for (const name of ['HTTPS_PROXY', 'npm_config_https_proxy'])
    expect(install({ [name]: 'http://proxy.invalid' })).toBe('1 http://proxy.invalid');
  expect(install({})).toBe('undefined undefined');
});

test('on Windows a batch file is run by the shell, with each argument kept whole', () => {
  const args = ['test', '-g', 'a|b "c"', 'C:\\Program Files\\', ''];
  expect(programCall('playwright', args, 'win32')).toEqual({
    file: String.raw`playwright test -g "a|b ""c""" "C:\Program Files\\" ""`,
    args: [],
    shell: true,
  });
  for (const [file, platform] of [
    ['electron.exe', 'win32'],
    ['playwright', 'darwin'],
  ])
    expect(programCall(file, args, platform)).toEqual({ file, args, shell: false });
});
