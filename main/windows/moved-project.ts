// The ways on for a window whose project's folder has been moved, renamed or deleted.
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { fileKind } from '../../runtime/document/paths';
import type { OutFile } from '../../runtime/formats/export';
import { nameProject } from '../app/settings';
import { findProject } from '../files/find-project';
import { startFromFiles } from '../files/new-project';
import type { ProjectName } from '../ipc/contract';
import { askFolder } from './open-project';
import { Workspace } from './workspace';

export async function findMoved(asking: Workspace): Promise<ProjectName | undefined> {
  const folder = await askFolder(asking, 'Find the project’s folder', 'Go on here');
  if (!folder) return undefined;
  // Every project has settings, so those do not tell this one from another.
  const known = asking.folder.known.filter((path) => fileKind(path) !== 'project');
  const root = [findProject(folder).root, await fs.realpath(folder)].find(
    (it) => known.length === 0 || known.some((path) => existsSync(join(it, path))),
  );
  if (!root)
    throw new Error(`"${folder}" holds none of this project’s files. Choose another folder.`);
  if ([...Workspace.all].some((other) => other !== asking && other.root === root)) {
    throw new Error(`"${root}" is open in another window. Close that window first.`);
  }
  await asking.moveTo(root);
  return nameProject(root);
}

export async function saveElsewhere(
  asking: Workspace,
  files: readonly OutFile[],
): Promise<ProjectName | undefined> {
  const folder = await askFolder(asking, 'Choose an empty folder for the project', 'Save here');
  if (!folder) return undefined;
  const root = await startFromFiles(files, folder);
  await asking.moveTo(root);
  return nameProject(root);
}
