import { spawnSync } from 'node:child_process';
import { run } from './run.js';

// prettier-ignore
const LIBRARIES = [
  'libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libxss1', 'libxtst6', 'libnotify4',
  'libsecret-1-0', 'fonts-dejavu-core',
];

export const pathOf = (program) =>
  spawnSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).stdout.trim();

function lacksLibraries(electron) {
  return (spawnSync('ldd', [electron], { encoding: 'utf8' }).stdout ?? '').includes('not found');
}

/** Newer Debian and Ubuntu give some libraries the suffix t64. */
function nameHere(name) {
  const { stdout } = spawnSync('apt-cache', ['show', `${name}t64`], { encoding: 'utf8' });
  return stdout ? `${name}t64` : name;
}

/** Installs what Electron needs on Linux when running as root. Otherwise names the command. */
export function ensureSystemPackages(electron, { virtualDisplay }) {
  if (process.platform !== 'linux') return;
  const missing = [
    ...(lacksLibraries(electron) ? LIBRARIES : []),
    ...(virtualDisplay && !(pathOf('xvfb-run') && pathOf('xauth')) ? ['xvfb', 'xauth'] : []),
  ];
  if (missing.length > 0) installPackages(missing);
}

/** The path of Linux's own 7-Zip, installed in the same way. */
export function ensureSevenZip() {
  const find = () => pathOf('7zz') || pathOf('7z');
  if (!find()) installPackages(['7zip']);
  return find();
}

/** What builds the C++ runtime, installed in the same way. */
export function ensureCompiler() {
  if (process.platform !== 'linux') return;
  const missing = [
    ...(process.env.CXX || pathOf('c++') ? [] : ['g++']),
    ...(pathOf('cmake') ? [] : ['cmake']),
  ];
  if (missing.length > 0) installPackages(missing);
}

/** Wine, and the compiler for the one library that it lacks, installed in the same way. */
export function ensureWine() {
  const missing = [
    ...(pathOf('wine') ? [] : ['wine', 'wine64']),
    ...(pathOf('x86_64-w64-mingw32-gcc') ? [] : ['gcc-mingw-w64-x86-64']),
  ];
  if (missing.length > 0) installPackages(missing);
}

/** What the C++ example draws with, installed in the same way. */
export function ensureSdl() {
  if (process.platform === 'linux' && !pathOf('sdl2-config')) installPackages(['libsdl2-dev']);
}

function installPackages(missing) {
  if (!pathOf('apt-get')) {
    throw new Error(
      `Install your system's packages for these, then try again: ${missing.join(' ')}`,
    );
  }
  const install = () => ['install', '-y', '--no-install-recommends', ...missing.map(nameHere)];
  if (process.getuid() !== 0) {
    throw new Error(
      'Some system packages are missing. Run this, then try again:\n\n' +
        `  sudo apt-get update && sudo apt-get ${install().join(' ')}\n`,
    );
  }
  run('apt-get', ['update', '-qq']);
  run('apt-get', install(), { DEBIAN_FRONTEND: 'noninteractive' });
}
