import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { CACHE, digest } from './cache';

// Builds the add-on's native libraries with its own CMake file. npm runs its scripts in the repository.

export const GODOT = resolve('engines/godot');
export const NATIVE = join(GODOT, 'native');
/** The parts of `engines/cpp` that a build needs. */
export const RUNTIME_PARTS = ['CMakeLists.txt', 'include', 'src'];

export interface Target {
  /** Only the debug library has the link and recordings. */
  readonly flavour: 'debug' | 'release';
  /** Whether to build for Windows with MinGW, and not for this computer. */
  readonly mingw?: boolean;
}

const MINGW = 'x86_64-w64-mingw32-g++-posix';

export const hasMingw = () =>
  process.platform !== 'win32' && !spawnSync(MINGW, ['--version']).error;

function optionsFor({ flavour, mingw }: Target): string[] {
  const flags = '-O2 -DNDEBUG -fno-exceptions -fno-rtti';
  const cross = ['SYSTEM_NAME=Windows', 'SYSTEM_PROCESSOR=x86_64', `CXX_COMPILER=${MINGW}`];
  return [
    `-DESPALIER_LINK=${flavour === 'debug' ? 1 : 0}`,
    ...(process.platform === 'win32' ? [] : [`-DCMAKE_CXX_FLAGS_RELEASE=${flags}`]),
    ...(mingw ? cross.map((option) => `-DCMAKE_${option}`) : []),
  ];
}

/** Uses the folder of the last build, which spares the compiler, unless another run is using it. */
function inBuildFolder(kept: string, build: (folder: string) => void): void {
  const lock = `${kept}.lock`;
  const isFree = fs.mkdirSync(lock, { recursive: true }) !== undefined;
  const folder = isFree ? kept : fs.mkdtempSync(`${kept}.`);
  try {
    build(folder);
  } finally {
    fs.rmSync(isFree ? lock : folder, { recursive: true });
  }
}

/** The folder that holds the library, which is built unless it has been from these sources. */
export function buildNative(target: Target): string {
  const options = optionsFor(target);
  const settings = [...options, process.env.CXX ?? '', process.env.CXXFLAGS ?? ''];
  const sources = [NATIVE, ...RUNTIME_PARTS.map((part) => resolve('engines/cpp', part))];
  const cache = join(CACHE, 'godot-native');
  const output = join(cache, digest(settings, sources));
  if (fs.existsSync(output)) return output;

  console.error(
    `Building the add-on's ${target.mingw ? 'Windows ' : ''}${target.flavour} library…`,
  );
  inBuildFolder(join(cache, `build-${digest([NATIVE, ...settings])}`), (folder) => {
    const cmake = (...args: string[]) =>
      execFileSync('cmake', args, { stdio: ['ignore', 'ignore', 2] });
    const bin = join(folder, 'bin');
    fs.mkdirSync(bin, { recursive: true });
    cmake('-S', NATIVE, '-B', folder, `-DESPALIER_BIN=${bin}`, ...options);
    cmake('--build', folder, '--config', 'Release');
    if (!fs.existsSync(output)) fs.renameSync(bin, output);
  });
  return output;
}
