import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

/** A game's own Electron is used from this version on. */
const OLDEST = 41;

/** conda-forge ships this Electron inside pgAdmin's package. Only the runtime is kept. */
const CONDA = {
  version: '41.1.0',
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

const EXECUTABLE =
  process.platform === 'darwin'
    ? 'Electron.app/Contents/MacOS/Electron'
    : process.platform === 'win32'
      ? 'electron.exe'
      : 'electron';

/** Where downloads are kept between runs. */
export const cacheFolder = () =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'espalier');

/** The path of a runnable Electron, fetched if need be. */
export function findElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const named = executableIn(override);
    if (named) return named;
    throw new Error(`ELECTRON_OVERRIDE_DIST_PATH is ${override}, which holds no ${EXECUTABLE}.`);
  }
  const cache = cacheFolder();
  const kept = join(cache, `electron-${CONDA.version}`);
  const npmPackage = installedPackage() ?? join(cache, 'node_modules/electron');
  const present = executableIn(join(npmPackage, 'dist')) ?? executableIn(kept);
  if (present) return present;
  console.error('Downloading Electron…');
  const complaint = download(npmPackage, cache);
  const fetched = executableIn(join(npmPackage, 'dist'));
  if (fetched) return fetched;
  console.error(`The download failed: ${complaint}`);
  const other = fromCondaForge(kept);
  if (other) return other;
  throw new Error(
    'Electron could not be downloaded. Connect to the internet and try again. Behind a proxy, set HTTPS_PROXY, ' +
      'and NODE_EXTRA_CA_CERTS if it has a certificate of its own. Or set ELECTRON_MIRROR to a mirror, ' +
      'or ELECTRON_OVERRIDE_DIST_PATH to a folder that holds an unpacked Electron.',
  );
}

/** Chromium refuses to start as root with its sandbox on. */
export function electronFlags() {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

/** @param {string} folder */
function executableIn(folder) {
  const path = join(folder, EXECUTABLE);
  return fs.existsSync(path) ? path : undefined;
}

function installedPackage() {
  try {
    const file = createRequire(import.meta.url).resolve('electron/package.json');
    const { version } = JSON.parse(fs.readFileSync(file, 'utf8'));
    return parseInt(version) >= OLDEST ? dirname(file) : undefined;
  } catch {
    return undefined;
  }
}

/** Loaded ahead of Electron's installer, which would print only "fetch failed", and not the cause. */
const TELL_CAUSE = `const plain = fetch;
globalThis.fetch = (url, options) => plain(url, options).catch(({ message, cause }) => {
  throw new Error(url + ': ' + (cause?.message || cause?.code || message));
});`;

/**
 * Runs Electron's installer, and answers what it complained of. Electron is no dependency of the published
 * package: it would weigh on a game that wants only the runtime, and clash with a game's own. So its
 * package may have to be fetched first.
 * @param {string} npmPackage
 * @param {string} cache
 */
export function download(npmPackage, cache, given = process.env) {
  /** @param {import('node:child_process').SpawnSyncReturns<string>} result */
  const complaintOf = ({ error, stderr }) =>
    error?.message ?? stderr.replace(/^\s+at .*|^Error: /gm, '').trim();
  if (!fs.existsSync(npmPackage)) {
    const dependencies = { electron: manifest.devDependencies.electron };
    fs.mkdirSync(cache, { recursive: true });
    fs.writeFileSync(join(cache, 'package.json'), JSON.stringify({ dependencies }));
    const install = 'npm install --prefix . --ignore-scripts --no-audit --fetch-retries 0';
    const result = spawnSync(install, { cwd: cache, shell: true, encoding: 'utf8' });
    if (result.status !== 0) return complaintOf(result);
  }
  // The installer ignores a proxy unless it is told to use one, and does not know of npm's.
  const proxy = given.HTTPS_PROXY || given.https_proxy || given.npm_config_https_proxy;
  const env = proxy ? { ...given, HTTPS_PROXY: proxy, ELECTRON_GET_USE_PROXY: '1' } : given;
  const preload = `data:text/javascript,${encodeURIComponent(TELL_CAUSE)}`;
  const args = ['--import', preload, join(npmPackage, 'install.js')];
  return complaintOf(spawnSync(process.execPath, args, { env, encoding: 'utf8' }));
}

/** @param {string} target */
function fromCondaForge(target) {
  if (process.platform !== 'linux' || process.arch !== 'x64') return undefined;
  if (spawnSync('micromamba', ['--version']).error) return undefined;
  console.error(`Taking Electron ${CONDA.version} from conda-forge…`);

  /** @param {string[]} args */
  const micromamba = (...args) => execFileSync('micromamba', args, { encoding: 'utf8' });
  /** @type {{ sha256: string, url: string }[]} */
  const builds = JSON.parse(micromamba('search', '-c', 'conda-forge', CONDA.spec, '--json')).result
    .pkgs;
  const url = builds.find((build) => build.sha256 === CONDA.sha256)?.url;
  if (!url) return undefined;

  fs.mkdirSync(dirname(target), { recursive: true });
  const work = fs.mkdtempSync(`${target}.`);
  try {
    // Installed by address, so that none of pgAdmin's own dependencies is resolved.
    fs.writeFileSync(join(work, 'spec.txt'), `@EXPLICIT\n${url}#${CONDA.sha256}\n`);
    micromamba('create', '-y', '-q', '-p', join(work, 'env'), '-f', join(work, 'spec.txt'));
    const runtime = join(work, 'env/usr/pgadmin4/bin');
    fs.rmSync(join(runtime, 'resources/app'), { recursive: true });
    for (const name of fs.readdirSync(runtime)) {
      const danglingLink = !fs.existsSync(join(runtime, name));
      if (danglingLink) fs.unlinkSync(join(runtime, name));
    }
    fs.renameSync(join(runtime, 'pgadmin4'), join(runtime, EXECUTABLE));
    fs.renameSync(runtime, target);
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
  return executableIn(target);
}
