import { app, nativeTheme, shell, type BrowserWindow } from 'electron';
import { launcher } from '../app/launcher';
import { forgetRecent, recentProjects, settings, updateSettings } from '../app/settings';
import { explained } from '../files/errors';
import { committedText, unmergedTexts } from '../git/committed';
import { installDrivers } from '../git/drivers';
import { filesInHead } from '../git/head-files';
import { closeManual, openManual } from '../windows/manual';
import { setMenu } from '../windows/menu';
import { findMoved, saveElsewhere } from '../windows/moved-project';
import {
  chooseFolder,
  createProject,
  openInner,
  openRecent,
  openSample,
} from '../windows/open-project';
import { bringForward, send } from '../windows/windows';
import { Workspace } from '../windows/workspace';
import type { Requests, WindowRequests } from './contract';
import {
  cancelImport,
  chooseSources,
  offerSources,
  planOffered,
  saveExport,
  saveRendered,
  writePlanned,
} from './foreign-files';
import { openRecording, openRun, saveRecording, saveRun } from './run-files';

interface Caller {
  readonly window: BrowserWindow;
  readonly workspace: Workspace;
}

type Handlers = {
  [Name in keyof Requests]: (
    caller: Name extends keyof WindowRequests ? Pick<Caller, 'window'> : Caller,
    ...args: Parameters<Requests[Name]>
  ) => ReturnType<Requests[Name]> | Promise<ReturnType<Requests[Name]>>;
};

const MOST_ZOOM = 4;

export const HANDLERS: Handlers = {
  'app.start': ({ workspace }) => ({
    version: app.getVersion(),
    theme: settings().theme,
    recent: recentProjects(),
    ...workspace.start(),
  }),
  'app.setTheme'(_caller, theme) {
    nativeTheme.themeSource = theme;
    for (const { editor } of Workspace.all) send(editor, 'app.theme', theme);
    return updateSettings({ theme });
  },
  'app.quit': () => app.quit(),

  'window.setMenu': ({ window }, menus) => setMenu(window, menus),
  'window.editText': ({ window }, action) => window.webContents[action](),
  'window.zoom'({ window: { webContents } }, direction) {
    const level = { in: webContents.zoomLevel + 0.5, out: webContents.zoomLevel - 0.5, reset: 0 };
    webContents.zoomLevel = Math.max(-MOST_ZOOM, Math.min(MOST_ZOOM, level[direction]));
  },
  'window.toggleFullScreen': ({ window }) => window.setFullScreen(!window.isFullScreen()),
  'window.close': ({ window, workspace }) => workspace.close(window),
  'window.guardClose': ({ workspace }) => workspace.guardClose(),
  'window.cancelClose': () => Workspace.cancelQuit(),
  'window.setEdited': ({ window }, edited) => window.setDocumentEdited(edited),

  'manual.open': (_caller, topic) => openManual(topic),
  'manual.close': closeManual,

  'debugger.open': ({ workspace }) => workspace.openDebugger(),
  'debugger.connect': ({ workspace }) => workspace.connectDebugger(),
  'editor.show'({ workspace: { editor } }, path, place) {
    bringForward(editor);
    if (path) send(editor, 'editor.show', path, place ?? {});
  },
  'run.save': ({ window }, suggestedName, text) => saveRun(window, suggestedName, text),
  'run.open': ({ window }) => openRun(window),
  'recording.save': ({ window }, name, bytes) => saveRecording(window, name, bytes),
  'recording.open': ({ window }) => openRecording(window),

  'project.chooseFolder': ({ workspace }) => chooseFolder(workspace),
  'project.create': ({ workspace }) => createProject(workspace),
  'project.openSample': ({ workspace }) => openSample(workspace),
  'project.openRecent': ({ workspace }, root) => openRecent(workspace, root),
  'project.openInner': ({ workspace }, folder) => openInner(workspace, folder),
  'project.forgetRecent': (_caller, root) => forgetRecent(root),
  'project.close': ({ workspace }) => workspace.load(undefined),
  'project.find': ({ workspace }) => findMoved(workspace),
  'project.saveElsewhere': ({ workspace }, files) => saveElsewhere(workspace, files),

  'files.load': ({ workspace }, first) => workspace.session.load(first),
  'files.sync': ({ workspace }, scope) => workspace.session.sync(scope),
  'files.save': ({ workspace }, path, text, stamp) => workspace.session.save(path, text, stamp),
  'files.create': ({ workspace }, path, text) => workspace.folder.create(path, text),
  'files.createFolder': ({ workspace }, path) => workspace.folder.createFolder(path),
  'files.apply': ({ workspace }, transaction) => workspace.folder.apply(transaction),
  'files.copy': ({ workspace }, from, to) => workspace.folder.copy(from, to),
  'files.trash': ({ workspace }, path) => workspace.folder.trash(path, (at) => shell.trashItem(at)),
  'files.deleteForGood': ({ workspace }, path) => workspace.folder.deleteForGood(path),
  async 'files.reveal'({ workspace }, path) {
    shell.showItemInFolder(await workspace.folder.locate(path));
  },
  'files.checkOut': ({ workspace }, paths) => workspace.folder.makeWritable(paths),
  'checkOut.setting': ({ workspace }) => workspace.checkOuts.settingFor(workspace.folder.root),
  'checkOut.set': ({ workspace }, command) =>
    workspace.checkOuts.set(workspace.folder.root, command),
  'checkOut.stop': ({ workspace }) => workspace.checkOuts.stop(),

  'git.committed': ({ workspace }, path) => committedText(workspace.folder.root, path),
  'git.head': ({ workspace }) => filesInHead(workspace.folder.root),
  'git.unmerged': ({ workspace }, path) => unmergedTexts(workspace.folder.root, path),
  'git.setUp': async ({ workspace }) => installDrivers(workspace.folder.root, await launcher()),

  'import.list': ({ workspace }) => workspace.folder.importable(),
  'import.choose': ({ workspace }) => chooseSources(workspace),
  'import.pick': async ({ workspace }, path) =>
    offerSources(workspace, [await workspace.folder.locate(path)]),
  'import.drop': ({ workspace }, files) => offerSources(workspace, files),
  'import.plan': ({ workspace }, folder, keepBoth) => planOffered(workspace, folder, keepBoth),
  'import.write': ({ workspace }) => writePlanned(workspace),
  'import.cancel': ({ workspace }) => cancelImport(workspace),
  'export.save': ({ workspace }, files) => saveExport(workspace, files),
  'export.saveRendered': ({ workspace }, name, ending, bytes) =>
    saveRendered(workspace, name, ending, bytes),

  'backups.list': ({ workspace }) => workspace.session.unsavedWork(),
  'backups.put': ({ workspace }, backup) => workspace.session.backups.put(backup),
  'backups.drop': ({ workspace }, path) => workspace.session.backups.drop(path),

  'pack.update': ({ workspace }, path, bytes, may) =>
    explained(`write "${path}"`, () => workspace.folder.pack(path, bytes, may)),
  'pack.writtenAt': ({ workspace }, path) => workspace.folder.writtenAt(path),

  'link.listen': ({ workspace }, port) => workspace.link.set(port),
  'link.read': ({ workspace }, line) => workspace.link.listener?.read(line) ?? {},
  'link.send': ({ workspace }, line, bytes) => workspace.link.listener?.send(line, bytes),
  'link.hangUp': ({ workspace }, line) => workspace.link.listener?.hangUp(line),
};
