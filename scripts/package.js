// Builds into dist/ what this machine can. Arguments go to electron-builder, and leave out the engines' archives.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findElectron } from './setup/electron.js';
import { ensurePackages } from './setup/packages.js';
import { main, ROOT, run } from './setup/run.js';
import { ensureSevenZip, pathOf } from './setup/system.js';

const BUILT = '--prebuilt';

/** npm installs the watcher for this processor alone, and a Mac packages for both. */
function addBothWatchers() {
  const installed = join(ROOT, 'node_modules/@parcel/watcher/package.json');
  const { version } = JSON.parse(readFileSync(installed, 'utf8'));
  const both = ['x64', 'arm64'].map((arch) => `@parcel/watcher-darwin-${arch}@${version}`);
  run('npm', ['install', '--no-save', '--force', '--ignore-scripts', ...both]);
}

await main(() => {
  ensurePackages();
  const args = process.argv.slice(2).filter((arg) => arg !== BUILT);
  const makesAll = args.length === 0;
  if (!process.argv.includes(BUILT)) run('npm', ['run', '--silent', 'build']);

  // A secret that a team has not set arrives empty, and would be read as a certificate's path.
  const env = Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^((WIN_)?CSC|APPLE)_/.test(name) && process.env[name] === '')
      .map((name) => [name, undefined]),
  );

  const makesDeb = process.platform === 'linux' && pathOf('dpkg-deb') !== '';
  if (makesDeb) env.CUSTOM_FPM_PATH = join(ROOT, 'scripts/package/deb.js');

  const electron = dirname(findElectron());
  const downloaded = electron.startsWith(join(ROOT, 'node_modules'));
  if (process.platform === 'linux' && !downloaded) {
    const version = readFileSync(join(electron, 'version'), 'utf8').trim().replace(/^v/, '');
    console.log(`Packaging Electron ${version} with no AppImage, whose tools need a download.`);
    if (!args.includes('--linux')) args.push('--linux', 'tar.gz', ...(makesDeb ? ['deb'] : []));
    args.push(`-c.electronDist=${electron}`, `-c.electronVersion=${version}`);
    env.ELECTRON_BUILDER_7ZIP_PATH = ensureSevenZip();
  }
  if (process.platform === 'darwin') addBothWatchers();
  run('electron-builder', ['--publish', 'never', ...args], env);
  if (makesAll) run('npm', ['run', '--silent', 'package:engines']);
});
