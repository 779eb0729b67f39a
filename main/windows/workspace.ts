import { app, MessageChannelMain, type BrowserWindow } from 'electron';
import { addRecent, forgetRecent, nameProject } from '../app/settings';
import type { Target } from '../files/find-project';
import type { ProjectFolder } from '../files/project-folder';
import { ProjectSession } from '../files/project-session';
import type { Start } from '../ipc/contract';
import { LinkSwitch } from '../link/switch';
import { CheckOuts } from './check-out';
import { closeManual } from './manual';
import { bringForward, createWindow, loadPage, send } from './windows';

/** An editor window, with the project that it shows and its debugger window. */
export class Workspace {
  static readonly all = new Set<Workspace>();
  static quitting = false;

  static of(window: BrowserWindow): Workspace | undefined {
    return [...Workspace.all].find((one) => one.editor === window || one.debuggerWindow === window);
  }

  static cancelQuit(): void {
    Workspace.quitting = false;
  }

  readonly editor = createWindow('editor');
  readonly link = new LinkSwitch({
    onGame: (line) => send(this.editor, 'link.game', line),
    onRefusal: (reason) => send(this.editor, 'link.refused', reason),
  });
  readonly checkOuts = new CheckOuts(this.editor);
  private debuggerWindow?: BrowserWindow;
  private project?: ProjectSession;
  private fileToShow?: string;
  private guarded = false;
  private responsive = true;
  private heldErrors: string[] = [];

  constructor(target?: Target) {
    Workspace.all.add(this);
    const { editor } = this;
    editor.on('close', (event) => {
      // A page that hangs cannot answer. Its unsaved work is in the backups.
      if (!this.guarded || !this.responsive) return;
      event.preventDefault();
      send(editor, 'window.closing');
    });
    editor.on('closed', () => {
      Workspace.all.delete(this);
      this.release();
      if (Workspace.all.size > 0) return;
      closeManual();
      if (Workspace.quitting) app.quit();
    });
    editor.on('unresponsive', () => (this.responsive = false));
    editor.on('responsive', () => (this.responsive = true));
    editor.on('focus', () => send(editor, 'files.touched', 'all'));
    editor.webContents.on('render-process-gone', () => {
      void this.link.set(undefined);
      // A page that died while starting would only die again.
      if (this.guarded) setImmediate(() => editor.isDestroyed() || loadPage(editor, 'editor'));
      this.guarded = false;
    });
    this.load(target);
  }

  get root(): string | undefined {
    return this.project?.folder.root;
  }

  get session(): ProjectSession {
    if (!this.project) throw new Error('No project is open.');
    return this.project;
  }

  get folder(): ProjectFolder {
    return this.session.folder;
  }

  /** Goes on with the same page, and so with its tabs and edits, in the folder to which the project has moved. */
  async moveTo(root: string): Promise<void> {
    const earlier = this.session;
    this.open(root, earlier);
    await earlier.end();
    if (root === earlier.folder.root) return;
    await this.session.backups.takeFrom(earlier.backups);
    await forgetRecent(earlier.folder.root);
  }

  /** Starts the page afresh, on a project or on the welcome page. */
  load(target: Target | undefined): void {
    this.release();
    if (target) this.open(target.root);
    this.fileToShow = target?.file;
    this.guarded = false;
    loadPage(this.editor, 'editor');
  }

  /** A page that has just started knows of no files yet. */
  start(): Pick<Start, 'project' | 'file'> {
    if (!this.project) return {};
    this.project.folder.forget();
    return { project: nameProject(this.project.folder.root), file: this.fileToShow };
  }

  show(file: string | undefined): void {
    bringForward(this.editor);
    this.fileToShow = file;
    if (file && this.guarded) send(this.editor, 'editor.show', file, {});
  }

  showError(message: string): void {
    if (this.guarded) send(this.editor, 'app.error', message);
    else this.heldErrors.push(message);
  }

  guardClose(): void {
    this.guarded = true;
    for (const message of this.heldErrors.splice(0)) this.showError(message);
  }

  close(window: BrowserWindow): void {
    if (window === this.editor) this.guarded = false;
    window.close();
  }

  openDebugger(): void {
    if (this.debuggerWindow) return bringForward(this.debuggerWindow);
    const window = (this.debuggerWindow = createWindow('debugger'));
    window.on('closed', () => {
      if (this.debuggerWindow === window) this.debuggerWindow = undefined;
      send(this.editor, 'debugger.closed');
    });
    window.webContents.on('render-process-gone', () => window.destroy());
    loadPage(window, 'debugger');
  }

  connectDebugger(): void {
    if (!this.debuggerWindow) return;
    const { port1, port2 } = new MessageChannelMain();
    this.editor.webContents.postMessage('debug-port', null, [port1]);
    this.debuggerWindow.webContents.postMessage('debug-port', null, [port2]);
  }

  private open(root: string, earlier?: ProjectSession): void {
    this.project = new ProjectSession(
      root,
      {
        onTouched: (scope) => send(this.editor, 'files.touched', scope),
        onError: (message) => this.showError(message),
        checkOut: (files) => this.checkOuts.run(root, files),
      },
      earlier,
    );
    void addRecent(root);
  }

  private release(): void {
    this.debuggerWindow?.close();
    void this.link.set(undefined);
    this.checkOuts.stop();
    void this.project?.end();
    this.project = undefined;
  }
}
