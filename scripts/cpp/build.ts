import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { decode, encode } from '../../runtime/pack/cbor';

// Builds the C++ library's tools and tests with `CXX` and `CXXFLAGS`. npm runs its scripts in the repository.

export const CPP = resolve('engines/cpp');
const CACHE = resolve('node_modules/.cache/espalier/cpp');

// prettier-ignore
const FLAGS = [
  '-std=c++17', '-fno-exceptions', '-fno-rtti', '-ffp-contract=off',
  '-Wall', '-Wextra', '-Wpedantic', '-Werror', `-I${CPP}/include`, `-I${CPP}/src`,
];

const wordsOf = (text = '') => text.split(' ').filter(Boolean);

function sourcesIn(...folders: string[]): Buffer[] {
  return folders
    .flatMap((folder) => readdirSync(join(CPP, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
}

/** Runs the compiler, unless it has made this output from these sources before. */
function compile(ending: string, args: string[], sources: Buffer[]): string {
  const { CXX = 'c++', CXXFLAGS } = process.env;
  const all = [...FLAGS, ...args, ...wordsOf(CXXFLAGS)];
  const hash = createHash('sha256').update([CXX, ...all].join(' '));
  for (const source of sources) hash.update(source);
  const output = join(CACHE, hash.digest('hex').slice(0, 16) + ending);
  if (!existsSync(output)) {
    mkdirSync(CACHE, { recursive: true });
    const draft = `${output}.${process.pid}${ending}`;
    execFileSync(CXX, [...all, '-o', draft], { stdio: ['ignore', 2, 2] });
    renameSync(draft, output);
  }
  return output;
}

/** The path of a program made of the library and one file, such as `tools/conform.cpp`. */
export function buildProgram(file: string, flags: string[] = []): string {
  const unit = ['-c', join(CPP, 'src/espalier.cpp'), ...flags];
  const library = compile('.o', unit, sourcesIn('include', 'src'));
  const sockets = process.platform === 'win32' ? ['-lws2_32'] : [];
  const sources = [readFileSync(join(CPP, file)), readFileSync(join(CPP, 'tools/files.h'))];
  return compile('.exe', [join(CPP, file), library, ...flags, ...sockets], sources);
}

/** Runs a program on a file of CBOR, and gives what it wrote to another. `CXX_RUNNER` may name Wine. */
export function runProgram(program: string, input: unknown): unknown {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-cpp-'));
  try {
    const files = [join(folder, 'input'), join(folder, 'output')] as const;
    writeFileSync(files[0], encode(input));
    const [command, ...args] = [...wordsOf(process.env.CXX_RUNNER), program, ...files];
    execFileSync(command, args, { stdio: ['ignore', 2, 2] });
    return decode(new Uint8Array(readFileSync(files[1])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
