import { FolderPlus } from '@lucide/vue';
import {
  FILE_ENDINGS,
  fileKind,
  fileName,
  fileStem,
  folderOf,
  isWithin,
} from '../../runtime/document/paths';
import { counted } from '../../runtime/nodes/wording';
import { pathFault } from '../../runtime/project/refactor/path-fault';
import { useImports } from '../formats/imports';
import { useChecking } from '../project-index/checking';
import { refactor } from '../refactoring/refactor';
import { useDocuments } from '../shell/documents';
import { mayClose } from '../shell/documents/saving';
import type { Editor, Template } from '../shell/feature';
import { useFeatures } from '../shell/features';
import { FILE_KINDS } from '../shell/file-kinds';
import { endingOf, inFolder, pathFor, pathForCopy } from '../shell/file-names';
import { request } from '../shell/host';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { USUAL_FOLDERS, usualFolder } from '../shell/usual-folders';
import { ask, askText } from '../ui/ask';
import { toast } from '../ui/toasts';
import { useExplorer } from './store';

function everyPath(): string[] {
  const project = useProject();
  return [...project.folders, ...project.files, ...useDocuments().paths];
}

async function askPath(title: string, confirm: string, folder: string, ending: string, old = '') {
  const taken = everyPath().filter((path) => path !== old);
  const typed = await askText({
    title,
    confirm,
    label: 'Name',
    value: fileStem(old),
    validate: (name) => pathFault(pathFor(folder, name, ending), taken),
    hint: (name) => pathFor(folder, name || '…', ending),
  });
  return typed && pathFor(folder, typed, ending);
}

function showInList(path: string): void {
  const explorer = useExplorer();
  explorer.filter = '';
  explorer.reveal(path);
}

async function createFile({ kind, codec }: Editor, template: Template, folder = usualFolder(kind)) {
  const ending = FILE_ENDINGS[kind as keyof typeof FILE_ENDINGS];
  const title = `New ${template.title.replace(/^(?!Lua)./, (first) => first.toLowerCase())}`;
  const path = await askPath(title, 'Create', folder, ending);
  if (!path) return;
  await useProject().create(path, codec.write(template.create(path)));
  showInList(path);
  useTabs().open(path);
}

async function createFolder(parent = '') {
  const path = await askPath('New folder', 'Create', parent, '');
  if (!path) return;
  await useProject().change(() => request('files.createFolder', path));
  showInList(path);
}

/** Everything under Create New. With no folder given, each kind goes to its usual one. */
export function creatable() {
  const { editors } = useFeatures();
  const files = Object.keys(USUAL_FOLDERS).flatMap((kind) =>
    editors
      .filter((editor) => editor.kind === kind)
      .flatMap((editor) =>
        (editor.templates ?? []).map((template, index) => ({
          id: `file.new.${kind}.${index}`,
          title: template.title,
          icon: FILE_KINDS[editor.kind].icon,
          create: (folder?: string) => createFile(editor, template, folder),
        })),
      ),
  );
  return [
    ...files,
    { id: 'file.new.folder', title: 'Folder', icon: FolderPlus, create: createFolder },
  ];
}

/** Every path that leads to it follows, and so do open tabs, with their edits and their history. */
async function move(from: string, to: string): Promise<void> {
  if (from !== to && (await refactor({ kind: 'move', from, to }))) showInList(to);
}

export function moveInto(path: string, folder: string): Promise<void> {
  return move(path, inFolder(folder, fileName(path)));
}

export function canRename(path: string): boolean {
  return fileKind(path) !== 'project' && !useImports().importable.has(path);
}

export async function rename(path: string): Promise<void> {
  const to = await askPath(
    `Rename ${fileName(path)}`,
    'Rename',
    folderOf(path),
    endingOf(path),
    path,
  );
  if (to) await move(path, to);
}

/** A file is copied as the user sees it, unsaved edits included. */
export async function duplicate(path: string): Promise<void> {
  const [project, documents] = [useProject(), useDocuments()];
  const copy = pathForCopy(path, everyPath());
  const edited = documents.isDirty(path) ? documents.textOf(path) : undefined;
  if (edited === undefined) await project.change(() => request('files.copy', path, copy));
  else await project.create(copy, edited);
  showInList(copy);
}

async function mayDeleteForGood(path: string): Promise<boolean> {
  const answer = await ask({
    title: `Delete ${fileName(path)} for good?`,
    message: 'It could not be moved to the trash. A network drive, for example, has none.',
    choices: ['Keep it', 'Delete for good'],
    noCancel: true,
  });
  return answer === 'Delete for good';
}

export async function trash(path: string): Promise<void> {
  const [project, tabs] = [useProject(), useTabs()];
  const open = tabs.paths.filter((other) => isWithin(other, path));
  if (!(await mayClose(open))) return;
  const text = project.onDisk(path)?.text;
  const closeTabs = () => tabs.discard(open, { focus: false });
  let isTrashed = false;
  await project.change(
    async () => (isTrashed = await request('files.trash', path)),
    () => isTrashed && closeTabs(),
  );
  if (!isTrashed) {
    if (!(await mayDeleteForGood(path))) return;
    await project.change(() => request('files.deleteForGood', path), closeTabs);
  }
  // A folder may hold files that Espalier never read, so only the trash can bring it back.
  const undo = text === undefined ? undefined : () => project.create(path, text);
  const { files } = await useChecking().ask('usages', { of: 'file', name: path });
  const users = files.length > 0 ? ` It is still used by ${counted(files.length, 'file')}.` : '';
  const done = isTrashed ? `Moved ${fileName(path)} to the trash.` : `Deleted ${fileName(path)}.`;
  toast(done + users, {
    action: undo && { label: 'Undo', run: undo },
  });
}
