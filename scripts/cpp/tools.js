// Finds the programs that build and check the C++ library.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Another version lays code out otherwise, and has other checks. */
const CLANG = 18;
const CONDA = resolve(`node_modules/.cache/espalier/clang-${CLANG}`);

const said = (program, option) => spawnSync(program, [option], { encoding: 'utf8' }).stdout ?? '';

/** Why the tests of the C++ library must be left out, if they must. Under CI that is an error. */
export function whyNoCpp() {
  const lacking = [process.env.CXX ?? 'c++', 'cmake'].filter((it) => !said(it, '--version'));
  if (lacking.length === 0) return undefined;
  const why = `The C++ library needs ${lacking.join(' and ')} on the PATH.`;
  if (process.env.CI === 'true') throw new Error(why);
  return why;
}

/** One of Clang's programs, from the PATH or an earlier `ensureClang`. */
export function findClang(name) {
  return [`${name}-${CLANG}`, name, `${CONDA}/bin/${name}`].find((program) =>
    said(program, '--version').includes(`version ${CLANG}.`),
  );
}

/** As `findClang`, but what is missing comes from conda-forge. */
export function ensureClang(name) {
  if (!findClang(name) && !existsSync(CONDA)) {
    const packages = ['clangxx', 'clang-tools', 'compiler-rt'].map((it) => `${it}=${CLANG}`);
    const args = ['create', '-y', '-q', '-p', CONDA, '-c', 'conda-forge', ...packages];
    spawnSync('micromamba', args, { stdio: 'inherit' });
  }
  const program = findClang(name);
  if (program) return program;
  throw new Error(
    `Checking the C++ sources needs ${name} ${CLANG}. Put it on the PATH, or micromamba to fetch it.`,
  );
}

/** Why the C++ sources cannot be linted, if they cannot. Under CI the linting fetches its tools, or fails. */
export function whyNoClang() {
  if (process.env.CI === 'true') return undefined;
  try {
    for (const name of ['clang-format', 'clang-tidy']) ensureClang(name);
    return undefined;
  } catch (error) {
    return error.message;
  }
}

/** On Linux, conda-forge's Clang is told to use the system's C++ library, as the system's own does. */
export function flagsFor(program) {
  if (!program.startsWith(CONDA) || process.platform !== 'linux') return [];
  const target = said('g++', '-dumpmachine').trim();
  const gcc = dirname(said('g++', '-print-libgcc-file-name').trim());
  return ['--no-default-config', `--target=${target}`, '--sysroot=/', `--gcc-install-dir=${gcc}`];
}

/** The `CXX` and `CXXFLAGS` that build with the address and undefined-behaviour sanitizers. */
export function sanitizing() {
  const CXX = ensureClang('clang++');
  // With libFuzzer's counters too, so that the tests and the fuzzer share one slow build.
  const flags = [
    ...flagsFor(CXX),
    ...['-O1', '-g1', '-DESPALIER_PAGE_BYTES=0', '-fno-sanitize-recover=all'],
    ...['-fsanitize=address,undefined,fuzzer-no-link', '-fno-sanitize-coverage=trace-cmp'],
  ];
  return { CXX, CXXFLAGS: flags.join(' ') };
}

/** The arguments with which clang-format fails for any of these files that it would change. */
export function formatCheckOf(files) {
  return [
    '--dry-run',
    '--Werror',
    `--style=file:${resolve('engines/cpp/.clang-format')}`,
    ...files,
  ];
}
