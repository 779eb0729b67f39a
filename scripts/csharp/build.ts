import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runOn } from '../conform/run-on';
import { ensureDotnet, environmentFor } from './sdk.js';

// Builds and runs the C# library's tools. npm runs its scripts in the repository.

export const CSHARP = resolve('engines/csharp');
export const CORE = resolve('engines/unity/Runtime/Core');
const CACHE = resolve('node_modules/.cache/espalier/csharp');

/** Runs a command of the SDK, and gives what it said. If it fails, that is in the error. */
export function dotnet(...args: string[]): string {
  const program = ensureDotnet();
  // A build is over too soon for a profile to pay.
  const env = { ...environmentFor(program), DOTNET_TieredPGO: '0' };
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: CSHARP,
    env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`Failed: dotnet ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

function hashOf(folders: readonly string[]): string {
  const hash = createHash('sha256').update(readFileSync('engines/.editorconfig'));
  for (const folder of folders) {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(cs|csproj|props|json)$/.test(name))
      .filter((name) => !/(^|[\\/])(bin|obj)[\\/]/.test(name));
    for (const name of names.sort()) hash.update(name).update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * The folder that `make` fills, unless it has done so before from the library as it is now and
 * these other folders. `make` is given a draft, so that a build which fails leaves nothing.
 */
export function cached(name: string, folders: string[], make: (draft: string) => void): string {
  const output = join(CACHE, `${name}-${hashOf([CORE, CSHARP, ...folders])}`);
  if (existsSync(output)) return output;
  const draft = `${output}.${process.pid}`;
  mkdirSync(draft, { recursive: true });
  try {
    make(draft);
    if (!existsSync(output)) renameSync(draft, output);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return output;
}

/** The SDK's folder of artifacts for the library and `tools`. Its `bin/Espalier/release` has the library. */
export function buildTools(): string {
  return cached('tools', [], (draft) => {
    // The analyzers take twice as long as the rest, so they have a test of their own.
    dotnet('build', 'tools', '-c', 'Release', '--artifacts-path', draft, '-p:RunAnalyzers=false');
  });
}

/** The artifacts of `dotnet pack`, which runs the analyzers and the check of formatting. */
export function packLibrary(): string {
  return cached('package', [], (draft) => {
    dotnet('pack', 'Espalier.csproj', '--artifacts-path', draft);
  });
}

/** Runs the SDK's compiler by itself, as Unity does: C# 9, on netstandard2.1. That is much quicker than a build. */
export function csc(...args: string[]): void {
  const [, version, sdks] = dotnet('--list-sdks').match(/^(8\.\S+) \[(.*)\]/m)!;
  const standard = '../packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll';
  const compiler = join(sdks!, version!, 'Roslyn/bincore/csc.dll');
  dotnet(compiler, '-langversion:9', '-warnaserror', `-r:${join(sdks!, standard)}`, ...args);
}

/** The path of the library as the bare compiler makes it, with none of the project's settings. */
export function buildWithoutLink(): string {
  const folder = cached('bare', [], (draft) => {
    csc('-target:library', `-out:${join(draft, 'Espalier.dll')}`, `-recurse:${join(CORE, '*.cs')}`);
  });
  return join(folder, 'Espalier.dll');
}

/** How to start a program. `CSHARP_RUNNER` may name Mono in place of .NET. */
export function programCall(dll: string, ...args: string[]): [program: string, args: string[]] {
  const [runner = ensureDotnet(), ...options] = process.env.CSHARP_RUNNER?.split(' ') ?? [];
  return [runner, [...options, dll, ...args]];
}

/** How to start one of the programs of `tools`. */
export function toolCall(...args: string[]): [program: string, args: string[]] {
  return programCall(join(buildTools(), 'bin/Espalier.Tools/release/Espalier.Tools.dll'), ...args);
}

export function runTool(name: string, input: unknown): unknown {
  return runOn(toolCall(name), input);
}
