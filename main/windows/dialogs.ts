// The system's dialogs for choosing files and folders.
import {
  app,
  dialog,
  type BrowserWindow,
  type OpenDialogOptions,
  type SaveDialogOptions,
} from 'electron';
import { withSystemEditMenu } from './menu';

/** From Electron 43 on, a dialog that is not told where to start starts in Downloads every time. */
type Placed<Options> = Options & { readonly defaultPath: string };

/** Windows has none while it is redirected to a drive that is out of reach. */
export function documentsFolder(): string {
  try {
    return app.getPath('documents');
  } catch {
    return app.getPath('home');
  }
}

/** None when cancelled. */
export async function askToOpen(window: BrowserWindow, options: Placed<OpenDialogOptions>) {
  return (await withSystemEditMenu(window, () => dialog.showOpenDialog(window, options))).filePaths;
}

/** Empty when cancelled. */
export async function askToSave(window: BrowserWindow, options: Placed<SaveDialogOptions>) {
  const properties: SaveDialogOptions['properties'] = [
    'createDirectory',
    'showOverwriteConfirmation',
  ];
  const show = () => dialog.showSaveDialog(window, { ...options, properties });
  return (await withSystemEditMenu(window, show)).filePath;
}
