import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import spawn from 'cross-spawn';
import manifest from '../../package.json' with { type: 'json' };
import { whyNoCpp } from '../cpp/tools.js';
import { packLibrary } from '../csharp/build';
import { whyNoDotnet } from '../csharp/sdk.js';
import { assembleAddon } from '../godot/assemble';
import { copy } from '../setup/copy.js';
import { inScratchFolder } from '../setup/scratch';

// The archives that a game's programmer takes. npm runs its scripts in the repository.

interface Archive {
  readonly file: string;
  /** Why this computer cannot make it, if it cannot. */
  readonly whyNot?: () => string | undefined;
  make(path: string): void;
}

const { version } = manifest;

const cmake = (args: string[], cwd?: string) =>
  execFileSync('cmake', args, { cwd, stdio: ['ignore', 'ignore', 2] });

/** Zips what `fill` writes into a folder. Both zips need CMake anyway, and it can write them. */
const zipOf = (fill: (folder: string) => void) => (path: string) =>
  inScratchFolder((folder) => {
    fill(folder);
    cmake(['-E', 'tar', 'cf', resolve(path), '--format=zip', ...fs.readdirSync(folder)], folder);
  });

export const ARCHIVES: Record<'cpp' | 'godot' | 'csharp' | 'unity', Archive> = {
  cpp: {
    file: `espalier-cpp-${version}.zip`,
    whyNot: whyNoCpp,
    make: zipOf((folder) => {
      const library = join(folder, 'espalier');
      for (const part of ['CMakeLists.txt', 'cmake', 'include', 'src'])
        copy(join('engines/cpp', part), join(library, part));
      copy('LICENSE', join(library, 'LICENSE'));
      cmake([`-DOUT=${join(library, 'two-files')}`, '-P', join(library, 'cmake/two-files.cmake')]);
    }),
  },
  godot: {
    file: `espalier-godot-${version}.zip`,
    whyNot: whyNoCpp,
    make: zipOf((folder) => assembleAddon(folder)),
  },
  csharp: {
    file: `Espalier.${version}.nupkg`,
    whyNot: whyNoDotnet,
    make: (path) => copy(join(packLibrary(), `package/release/Espalier.${version}.nupkg`), path),
  },
  // Unity's package manager takes the same kind of tarball as npm.
  unity: {
    file: `com.espalier.runtime-${version}.tgz`,
    make: (path) =>
      inScratchFolder((folder) => {
        const args = ['pack', '--silent', resolve('engines/unity')];
        const { status, stderr } = spawn.sync('npm', args, { cwd: folder, encoding: 'utf8' });
        if (status !== 0) throw new Error(`Failed: npm ${args.join(' ')}\n${stderr}`);
        copy(join(folder, `com.espalier.runtime-${version}.tgz`), path);
      }),
  },
};
