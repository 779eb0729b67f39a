import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { forgetRecent, settings } from '../app/settings';
import { findProject, type Target } from '../files/find-project';
import { copySample, startProject } from '../files/new-project';
import { backupsOf } from '../files/project-session';
import { askToOpen, documentsFolder } from './dialogs';
import { ASSETS } from './windows';
import { Workspace } from './workspace';

/** A project has one window. It takes an empty one if there is one, and never replaces another. */
export function openTarget(target: Target, asking?: Workspace): void {
  const all = [...Workspace.all];
  const showing = all.find(({ root }) => root === target.root);
  const empty = [asking, ...all].find((one) => one && one.root === undefined);
  if (showing) showing.show(target.file);
  else if (empty) empty.load(target);
  else new Workspace(target);
}

export async function askFolder({ editor }: Workspace, title: string, buttonLabel: string) {
  const [latest] = settings().recent;
  const [folder] = await askToOpen(editor, {
    title,
    message: title,
    buttonLabel,
    // GTK would start among recent files, where no folder can be made.
    defaultPath: latest ? dirname(latest) : documentsFolder(),
    properties: ['openDirectory', 'createDirectory', 'promptToCreate'],
  });
  return folder;
}

export async function chooseFolder(asking: Workspace): Promise<void> {
  const folder = await askFolder(asking, 'Open a project folder', 'Open');
  if (folder) openTarget(findProject(folder), asking);
}

export async function createProject(asking: Workspace): Promise<void> {
  const folder = await askFolder(asking, 'Choose a folder for the new project', 'Create project');
  if (folder) openTarget(await startProject(folder), asking);
}

export async function openSample(asking: Workspace): Promise<void> {
  const parent = join(documentsFolder(), 'Espalier');
  openTarget(await copySample(join(ASSETS, 'sample'), parent), asking);
}

export async function openRecent(asking: Workspace, root: string): Promise<void> {
  if (!settings().recent.includes(root)) throw new Error(`"${root}" is not a recent project.`);
  if (!existsSync(root)) throw new Error(`"${root}" has been moved or deleted.`);
  // It may have been moved to another disk, with a link left in its place.
  const real = realpathSync.native(root);
  if (real !== root) {
    await backupsOf(real).takeFrom(backupsOf(root));
    await forgetRecent(root);
  }
  openTarget({ root: real }, asking);
}

export async function openInner(asking: Workspace, folder: string): Promise<void> {
  openTarget(findProject(await asking.folder.locate(folder)), asking);
}
