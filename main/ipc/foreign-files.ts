import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { dialog } from 'electron';
import type { OutFile } from '../../runtime/formats/export';
import type { Imported } from '../../runtime/formats/import';
import { writeAtomically } from '../files/atomic-write';
import { explained } from '../files/errors';
import { wouldReplace, writeExport } from '../files/exporting';
import { FOREIGN_ENDINGS } from '../files/importable';
import { planInWorker } from '../files/plan-in-worker';
import type { ProjectFolder } from '../files/project-folder';
import { isInside, pathFrom } from '../files/scan';
import { writeImport } from '../files/write-import';
import { askToOpen, askToSave, documentsFolder } from '../windows/dialogs';
import { send } from '../windows/windows';
import type { Workspace } from '../windows/workspace';
import type { ImportPlan } from './contract';

/** An import that is being worked out, or whose `plan` waits to be written. */
interface ImportJob {
  readonly project: ProjectFolder;
  readonly abort: AbortController;
  plan?: Imported;
}

/** The files outside the project that the user has pointed at. A page never names them. */
const offered = new WeakMap<Workspace, readonly string[]>();
const jobs = new WeakMap<Workspace, ImportJob>();
/** Trees usually go back to where they came from. */
let lastFolder: string | undefined;

export function offerSources(workspace: Workspace, files: readonly string[]): void {
  offered.set(workspace, files);
  if (files[0]) lastFolder = dirname(files[0]);
}

export async function chooseSources(workspace: Workspace): Promise<boolean> {
  const filePaths = await askToOpen(workspace.editor, {
    title: 'Import trees',
    buttonLabel: 'Import',
    defaultPath: lastFolder ?? workspace.folder.root,
    filters: [
      { name: 'Behaviour trees', extensions: FOREIGN_ENDINGS },
      { name: 'All files', extensions: ['*'] },
    ],
    properties: ['openFile', 'multiSelections'],
  });
  offerSources(workspace, filePaths);
  return filePaths.length > 0;
}

/** Works out an import of the offered files. Nothing if it is cancelled, or another takes its place. */
export async function planOffered(
  workspace: Workspace,
  folder: string,
  keepBoth: boolean,
): Promise<ImportPlan | undefined> {
  cancelImport(workspace);
  const { editor, folder: project } = workspace;
  const job: ImportJob = { project, abort: new AbortController() };
  jobs.set(workspace, job);
  // A page that has gone or has started afresh waits for no answer.
  const cancel = () => job.abort.abort();
  const { webContents } = editor;
  webContents.once('destroyed', cancel).once('did-navigate', cancel);
  try {
    job.plan = await planInWorker(
      project.root,
      offered.get(workspace) ?? [],
      { folder, keepBoth, followCopies: !keepBoth },
      (step) => send(editor, 'import.progress', step),
      job.abort.signal,
    );
  } finally {
    webContents.off('destroyed', cancel).off('did-navigate', cancel);
  }
  return job.plan && { ...job.plan, files: job.plan.files.map(({ text: _text, ...file }) => file) };
}

export function cancelImport(workspace: Workspace): void {
  jobs.get(workspace)?.abort.abort();
  jobs.delete(workspace);
}

export async function writePlanned(workspace: Workspace): Promise<void> {
  const { plan, project } = jobs.get(workspace) ?? {};
  if (!plan || project !== workspace.folder) throw new Error('No import is waiting to be written.');
  jobs.delete(workspace);
  await writeImport(project, plan);
}

/** An export may replace files of the project, which are then checked out as for a save. */
function checkOutOwn({ folder }: Workspace, files: readonly string[]): Promise<void> {
  const own = files.filter((file) => isInside(folder.root, file) && existsSync(file));
  return explained('export', () => folder.makeWritable(own.map((it) => pathFrom(folder.root, it))));
}

export async function saveExport(
  workspace: Workspace,
  files: readonly OutFile[],
): Promise<string | undefined> {
  const window = workspace.editor;
  const start = lastFolder ?? documentsFolder();
  const [first, second] = files as [OutFile, OutFile?];
  if (!second) {
    const filePath = await askToSave(window, {
      title: 'Export the tree',
      defaultPath: join(start, basename(first.path)),
      filters: [{ name: 'Behaviour tree', extensions: [extname(first.path).slice(1)] }],
    });
    if (!filePath) return undefined;
    await checkOutOwn(workspace, [filePath]);
    await writeExport((lastFolder = dirname(filePath)), [{ ...first, path: basename(filePath) }]);
    return basename(filePath);
  }
  const [folder] = await askToOpen(window, {
    title: `Export ${files.length} files to a folder`,
    buttonLabel: 'Export',
    defaultPath: start,
    properties: ['openDirectory', 'createDirectory'],
  });
  if (!folder) return undefined;
  const taken = wouldReplace(folder, files);
  if (taken.length > 0) {
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      message: taken.length > 1 ? `Replace ${taken.length} files?` : 'Replace this file?',
      detail: taken.slice(0, 12).join('\n'),
      buttons: ['Cancel', 'Replace'],
      cancelId: 0,
    });
    if (response === 0) return undefined;
  }
  await checkOutOwn(
    workspace,
    files.map(({ path }) => join(folder, path)),
  );
  await writeExport((lastFolder = folder), files);
  return basename(folder);
}

export async function saveRendered(
  workspace: Workspace,
  name: string,
  ending: string,
  bytes: Uint8Array,
): Promise<string | undefined> {
  const filePath = await askToSave(workspace.editor, {
    title: 'Export the tree',
    defaultPath: join(lastFolder ?? documentsFolder(), `${basename(name)}.${ending}`),
    filters: [{ name: ending === 'md' ? 'Markdown' : 'Picture', extensions: [ending] }],
  });
  if (!filePath) return undefined;
  if (extname(filePath).toLowerCase() !== `.${ending}`) {
    throw new Error(
      `Nothing was exported, since "${basename(filePath)}" does not end in .${ending}.`,
    );
  }
  lastFolder = dirname(filePath);
  await checkOutOwn(workspace, [filePath]);
  await explained(`write "${filePath}"`, () => writeAtomically(filePath, bytes));
  return basename(filePath);
}
