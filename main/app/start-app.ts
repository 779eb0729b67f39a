import { resolve } from 'node:path';
import { app, nativeTheme } from 'electron';
import { messageOf } from '../files/errors';
import { findProject } from '../files/find-project';
import { answerRequests } from '../ipc/ipc';
import { setIdleMenu } from '../windows/menu';
import { openTarget } from '../windows/open-project';
import { declareScheme, secureSession } from '../windows/protocol';
import { Workspace } from '../windows/workspace';
import { writeLauncher } from './launcher';
import { settings, settingsStored } from './settings';

function open(paths: readonly string[]): void {
  const anyWindow = () => [...Workspace.all].at(-1) ?? new Workspace();
  if (paths.length === 0) anyWindow().show(undefined);
  for (const path of paths) {
    try {
      openTarget(findProject(path));
    } catch (error) {
      anyWindow().showError(messageOf(error));
    }
  }
}

export function startApp(args: readonly string[]): void {
  const first = args.filter((arg) => !arg.startsWith('-')).map((path) => resolve(path));
  // Two processes would fight over the settings and the backups, so a second hands over its paths.
  if (!app.requestSingleInstanceLock(first)) return app.exit();

  if (app.isPackaged) writeLauncher().catch(console.error);
  declareScheme();
  setIdleMenu();

  const ready = app.whenReady().then(() => {
    nativeTheme.themeSource = settings().theme;
    secureSession();
    answerRequests();
    open(first);
    app.on('activate', () => Workspace.all.size > 0 || open([]));
  });
  app.on('second-instance', (_event, _argv, _folder, paths) => {
    void ready.then(() => open(paths as string[]));
  });
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void ready.then(() => open([path]));
  });

  app.on('before-quit', () => (Workspace.quitting = true));
  app.on('window-all-closed', () => (process.platform === 'darwin' ? setIdleMenu() : app.quit()));
  app.once('will-quit', (event) => {
    event.preventDefault();
    void settingsStored().then(() => app.exit());
  });
}
