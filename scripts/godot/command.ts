import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { CPP, FLAGS, sourcesIn, WARNINGS } from '../cpp/build';
import { ensureClang, flagsFor, formatCheckOf } from '../cpp/tools.js';
import { run } from '../setup/run.js';
import { assembleAddon, assembleDemo } from './assemble';
import { CACHE } from './cache';
import { NATIVE } from './native';
import { espalier } from './stage';

const CASES = 'runtime/conformance/cases';

// npm runs its scripts in the repository, and says where it was called.
const placeOf = (folder: string | undefined, usual: string) =>
  folder ? resolve(process.env.INIT_CWD ?? '.', folder) : resolve(usual);

function lint(): void {
  const sources = sourcesIn(NATIVE);
  run(ensureClang('clang-format'), formatCheckOf(sources));
  // The path analyser looks into the .cpp files that a unit includes only if the unit has this name.
  const whole = join(CACHE, 'UnifiedSource.cpp');
  const units = sources.filter((path) => path.endsWith('.cpp'));
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(whole, units.map((path) => `#include "${path}" // NOLINT\n`).join(''));
  for (const link of [0, 1])
    run('g++', [
      ...FLAGS,
      ...WARNINGS,
      '-Werror',
      '-fsyntax-only',
      `-DESPALIER_LINK=${link}`,
      whole,
    ]);
  const tidy = ensureClang('clang-tidy');
  const budget = ['-Xclang', '-analyzer-config', '-Xclang', 'max-nodes=10000'];
  const options = ['--quiet', `--config-file=${CPP}/.clang-tidy`, '--header-filter=engines/godot/'];
  run(tidy, [...options, whole, '--', ...flagsFor(tidy), ...FLAGS, ...budget]);
}

function test(specs: string[]): void {
  const conform = (...args: string[]) => run('node', ['scripts/conform.js', 'godot', ...args]);
  const cases = readdirSync(CASES).map((name) => join(CASES, name));
  conform(...cases, '--random', '200');
  conform('--saves', '--random', '50');
  conform('--changes', '--random', '20');
  for (const part of ['app', 'cli']) run('npm', ['run', '--silent', `build:${part}`]);
  run('node', ['scripts/with-electron.js', 'playwright', 'test', '-c', 'e2e/godot', ...specs]);
}

function demo(folder?: string): void {
  const project = placeOf(folder, 'dist/godot-demo');
  assembleDemo(project, [{ flavour: 'debug' }, { flavour: 'release' }]);
  run('npm', ['run', '--silent', 'build:cli']);
  espalier('bake', join(project, 'ai'));
  console.log(`Open ${join(project, 'project.godot')} in Godot.`);
}

const program = new Command('npm run godot --');
program
  .command('addon')
  .description("write the add-on's folder, with its native libraries")
  .argument('[folder]', 'a Godot project, or any folder (default: dist/godot)')
  .action((folder) => console.log(`Wrote ${assembleAddon(placeOf(folder, 'dist/godot'))}.`));
program
  .command('demo')
  .description('write the demo as a Godot project')
  .argument('[folder]', '(default: dist/godot-demo)')
  .action(demo);
program
  .command('test')
  .description('build the add-on, and run the conformance suite and its own tests')
  .argument('[specs...]', 'only these of the files in e2e/godot')
  .action(test);
program
  .command('lint')
  .description('check its C++ with GCC, clang-format and clang-tidy')
  .action(lint);
await program.parseAsync();
