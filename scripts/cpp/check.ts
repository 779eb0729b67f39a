// `npm run check:cpp [STEP...]`: the checks of the C++ sources that are too slow for `npm test`.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { SQUAD } from '../examples/projects';
import { main, run } from '../setup/run.js';
import { ensureCompiler, ensureSdl } from '../setup/system.js';
import { CACHE, CPP, FLAGS, sourcesIn, WARNINGS } from './build';
import { squadProject, typedProjects } from './projects';
import { ensureClang, flagsFor, formatCheckOf, sanitizing } from './tools.js';

const LIBRARY = join(CPP, 'src/espalier.cpp');
const EXAMPLE = join(SQUAD, 'cpp');

const unitsIn = (...folders: string[]) => sourcesIn(...folders).filter((it) => it.endsWith('.cpp'));
const PROGRAMS = unitsIn(join(CPP, 'tests'), join(CPP, 'tools'), EXAMPLE);

let flags: string[];

function compileStrictly(program: string, more: string[]): void {
  const strict = [...flagsFor(program), ...flags, ...WARNINGS, '-Werror'];
  run(program, [...strict, '-fsyntax-only', LIBRARY, ...PROGRAMS]);
  run(program, [...strict, '-fsyntax-only', '-DNDEBUG', ...unitsIn(EXAMPLE)]);
  run(program, [...strict, '-DNDEBUG', ...more, LIBRARY]);
}

const STEPS: Record<string, () => void> = {
  format: () => run(ensureClang('clang-format'), formatCheckOf(sourcesIn(CPP, EXAMPLE))),
  // Some of GCC's warnings come only from its optimiser.
  gcc: () => compileStrictly('g++', ['-O2', '-c', '-o', join(CACHE, 'release.o')]),
  clang: () => compileStrictly(ensureClang('clang++'), ['-fsyntax-only']),
  tidy() {
    // The path analyser looks into the .cpp files that a unit includes only if the unit has this name.
    const library = join(CACHE, 'UnifiedSource.cpp');
    copyFileSync(LIBRARY, library);
    const program = ensureClang('clang-tidy');
    const budget = ['-Xclang', '-analyzer-config', '-Xclang', 'max-nodes=10000'];
    const compiling = [...flagsFor(program), ...flags, ...budget];
    const options = ['--quiet', `--config-file=${CPP}/.clang-tidy`];
    run(program, [...options, library, ...PROGRAMS, '--', ...compiling]);
  },
  sanitize: () => run('vitest', ['run', '--maxWorkers=1', 'scripts/cpp'], sanitizing()),
};

await main(() => {
  const named = process.argv.slice(2);
  if (named.some((step) => !Object.hasOwn(STEPS, step)))
    throw new Error(`The steps are ${Object.keys(STEPS).join(', ')}.`);
  ensureCompiler();
  ensureSdl();
  mkdirSync(CACHE, { recursive: true });
  const sdl = execFileSync('sdl2-config', ['--prefix'], { encoding: 'utf8' }).trim();
  const headers = [...squadProject().flags, typedProjects().flag, `-isystem${sdl}/include/SDL2`];
  flags = [...FLAGS, ...headers];
  for (const step of named.length > 0 ? named : Object.keys(STEPS)) {
    console.log(`== ${step}`);
    STEPS[step]!();
  }
});
