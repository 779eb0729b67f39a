import type { Imported } from '../../runtime/formats/import';
import { explained } from './errors';
import type { ProjectFolder } from './project-folder';
import { readDiskFile } from './scan';

/**
 * New files go first, and trees last among them, so that none is ever there without what it needs.
 * The rest are replaced in a transaction and not by saving, since the window is not told of a save.
 */
export async function writeImport(folder: ProjectFolder, { files }: Imported): Promise<void> {
  const writes = [];
  for (const { path, text, state } of files.toReversed()) {
    if (state === 'unchanged') continue;
    const present =
      state === 'replaces' &&
      (await explained(`replace "${path}"`, async () =>
        readDiskFile(await folder.locate(path), path),
      ));
    if (present) writes.push({ path, contents: text, stamp: present.stamp });
    else await folder.create(path, text);
  }
  if (writes.length > 0) await folder.apply({ writes });
}
