import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { runOn } from '../conform/run-on';

// Builds the C++ library's tools and tests with `CXX` and `CXXFLAGS`. npm runs its scripts in the repository.

export const CPP = resolve('engines/cpp');
export const CACHE = resolve('node_modules/.cache/espalier/cpp');

// prettier-ignore
export const FLAGS = [
  '-std=c++17', '-fno-exceptions', '-fno-rtti', '-ffp-contract=off', `-I${CPP}/include`, `-I${CPP}/src`,
];

/** Only `npm run check:cpp` makes these errors, so that a newer compiler's warning fails no test. */
export const WARNINGS = ['-Wall', '-Wextra', '-Wpedantic', '-Wshadow', '-Wconversion'];

// Unoptimised, the library has so many sections that MinGW is slow to link it. Its DLLs may not be on the path.
const ON_WINDOWS = process.platform === 'win32';
export const COMPILING = ON_WINDOWS ? ['-O1', '-Wa,-mbig-obj'] : [];
export const LINKING = ON_WINDOWS ? ['-static', '-lws2_32'] : [];

const wordsOf = (text = '') => text.split(' ').filter(Boolean);

export const compiler = () => process.env.CXX ?? 'c++';

export function sourcesIn(...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    fs
      .readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(h|cpp)$/.test(name))
      .map((name) => join(folder, name))
      .sort(),
  );
}

/** Tests run side by side, and one that needs what another is making waits for it. */
function makeOnce(output: string, make: (draft: string) => void): string {
  const draftOf = (pid: number | string) => output.replace(/\.\w+$/, `-${pid}$&`);
  const lock = `${output}.lock`;
  fs.mkdirSync(CACHE, { recursive: true });
  while (!fs.existsSync(output) && isHeld(lock))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  if (fs.existsSync(output)) return output;
  fs.writeFileSync(lock, String(process.pid));
  try {
    make(draftOf(process.pid));
    fs.renameSync(draftOf(process.pid), output);
  } finally {
    fs.rmSync(lock, { force: true });
  }
  return output;
}

/** Signal 0 only asks whether the lock's owner is still there. */
function isHeld(lock: string): boolean {
  try {
    const owner = Number(fs.readFileSync(lock, 'utf8'));
    return owner > 0 && process.kill(owner, 0);
  } catch {
    return false;
  }
}

function pathFor(ending: string, contents: readonly (string | Uint8Array)[]): string {
  const hash = contents.reduce((sum, it) => sum.update(it), createHash('sha256'));
  return join(CACHE, hash.digest('hex').slice(0, 16) + ending);
}

/** Runs the compiler, unless it has made this output from these sources before. */
function compile(ending: string, args: string[], sources: string[]): string {
  const all = [...FLAGS, ...COMPILING, ...args, ...wordsOf(process.env.CXXFLAGS)];
  const texts = sources.map((file) => fs.readFileSync(file));
  return makeOnce(pathFor(ending, [[compiler(), ...all].join(' '), ...texts]), (draft) => {
    execFileSync(compiler(), [...all, '-o', draft], { stdio: ['ignore', 2, 2] });
  });
}

/** Stores a header for a program to include, and gives the flag by which the compiler finds it. */
export function includeFlag(name: string, text: string): string {
  const folder = pathFor('', [name, text]);
  fs.mkdirSync(folder, { recursive: true });
  makeOnce(join(folder, name), (draft) => fs.writeFileSync(draft, text));
  return `-I${folder}`;
}

/**
 * The path of a program made of the library and some files, such as `tools/conform.cpp`. Programs
 * with the same `flags` share the library's object, which `ownFlags` do not reach.
 */
export function buildProgram(
  files: string | string[],
  flags: string[] = [],
  ownFlags: string[] = [],
): string {
  const unit = ['-c', join(CPP, 'src/espalier.cpp'), ...flags];
  const library = compile('.o', unit, sourcesIn(join(CPP, 'include'), join(CPP, 'src')));
  const paths = [files].flat().map((file) => resolve(CPP, file));
  const beside = sourcesIn(join(CPP, 'tools'), ...paths.map((path) => dirname(path)));
  const sources = [...paths, ...beside.filter((file) => file.endsWith('.h'))];
  return compile('.exe', [...paths, library, ...flags, ...ownFlags, ...LINKING], sources);
}

/** Runs a program on a file of CBOR, and gives what it wrote to another. `CXX_RUNNER` may name Wine. */
export function runProgram(program: string, input: unknown): unknown {
  const [command, ...args] = [...wordsOf(process.env.CXX_RUNNER), program];
  return runOn([command, args], input);
}
