// `npm run check:cpp [STEP...]`: the checks of the C++ sources. `npm test` runs the step `lint`.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { SQUAD } from '../examples/projects';
import { NATIVE } from '../godot/native';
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

/** The example's files that draw its window. They are the only ones to need SDL. */
const WINDOW = ['canvas.cpp', 'draw.cpp', 'main.cpp'].map((name) => join(EXAMPLE, name));

function sdlFlag(): string {
  ensureSdl();
  const prefix = execFileSync('sdl2-config', ['--prefix'], { encoding: 'utf8' }).trim();
  return `-isystem${prefix}/include/SDL2`;
}

function tidy(units: string[], more: string[] = []): void {
  // The path analyser looks into the .cpp files that a unit includes only if the unit has this name.
  const library = join(CACHE, 'UnifiedSource.cpp');
  copyFileSync(LIBRARY, library);
  const program = ensureClang('clang-tidy');
  const budget = ['-Xclang', '-analyzer-config', '-Xclang', 'max-nodes=10000'];
  const options = ['--quiet', `--config-file=${CPP}/.clang-tidy`, ...more];
  run(program, [...options, library, ...units, '--', ...flagsFor(program), ...flags, ...budget]);
}

const STEPS: Record<string, () => void> = {
  lint() {
    run(ensureClang('clang-format'), formatCheckOf(sourcesIn(CPP, EXAMPLE, NATIVE)));
    tidy(
      PROGRAMS.filter((it) => !WINDOW.includes(it)),
      ['--checks=-clang-analyzer-*'],
    );
  },
  // Some of GCC's warnings come only from its optimiser.
  gcc: () => compileStrictly('g++', ['-O2', '-c', '-o', join(CACHE, 'release.o')]),
  clang: () => compileStrictly(ensureClang('clang++'), ['-fsyntax-only']),
  tidy: () => tidy(PROGRAMS),
  sanitize: () => run('vitest', ['run', '--maxWorkers=1', 'scripts/cpp'], sanitizing()),
};

await main(() => {
  const named = process.argv.slice(2);
  if (named.some((step) => !Object.hasOwn(STEPS, step)))
    throw new Error(`The steps are ${Object.keys(STEPS).join(', ')}.`);
  ensureCompiler();
  mkdirSync(CACHE, { recursive: true });
  const steps = named.length > 0 ? named : Object.keys(STEPS);
  flags = [...FLAGS, ...squadProject().flags, typedProjects().flag];
  if (steps.some((step) => step !== 'lint')) flags.push(sdlFlag());
  for (const step of steps) {
    console.log(`== ${step}`);
    STEPS[step]!();
  }
});
