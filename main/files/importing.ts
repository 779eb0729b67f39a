import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { catalogueOf } from '../../runtime/catalogue';
import { decodeText } from '../../runtime/document/text';
import { importFiles, type Imported, type ImportOptions } from '../../runtime/formats/import';
import type { OnProgress } from '../../runtime/formats/progress';
import type { Disk } from '../../runtime/formats/sources';
import { ProjectFiles } from '../../runtime/project/check/project-files';
import { contentsOf } from './contents';
import { listFiles } from './listing';
import { isInside, isSkipped } from './scan';

/** A script's path starts at its game's asset folder, which is at most this far above the tree. */
const SCRIPT_LEVELS = 4;

/** Where a path really leads, if both it and that are an ordinary file with this ending. */
function realFile(path: string, ending: RegExp): string | undefined {
  try {
    const real = realpathSync.native(path);
    return ending.test(path) && ending.test(real) && statSync(real).isFile() ? real : undefined;
  } catch {
    return undefined;
  }
}

const DISK: Disk = {
  read: (file) => contentsOf(file, file),
  findInclude(from, path) {
    const plain = path.replaceAll('\\', '/');
    // On Windows, merely looking for such a path signs in to the server that it names.
    return plain.startsWith('//')
      ? undefined
      : realFile(resolve(dirname(from), plain), /\.(xml|btproj)$/i);
  },
  findScript(from, path) {
    if (path.split('/').some(isSkipped)) return undefined;
    for (
      let [folder, level] = [dirname(from), 0];
      level <= SCRIPT_LEVELS;
      folder = dirname(folder), level++
    ) {
      const file = realFile(join(folder, path), /\.lua$/i);
      const contents = file && isInside(folder, file) ? contentsOf(file, file) : undefined;
      if (contents instanceof Uint8Array) return decodeText(path, contents).text;
    }
    return undefined;
  },
};

/** What importing these files would add to the project in `root`, which need not be there yet. */
export async function planImport(
  root: string,
  sources: readonly string[],
  options: ImportOptions,
  onProgress?: OnProgress,
): Promise<Imported> {
  const files = new ProjectFiles(catalogueOf);
  for (const path of await listFiles(root))
    files.set(path, () => contentsOf(join(root, path), path));
  const names = sources.map((source) =>
    existsSync(source) ? realpathSync.native(source) : resolve(source),
  );
  return importFiles(names, DISK, files, options, onProgress);
}
