import type { BrowserWindow } from 'electron';
import { bringForward, createWindow, loadPage, send } from './windows';

/** One for the whole app, so that it stays open while projects come and go. */
let manual: BrowserWindow | undefined;

export const isManual = (window: BrowserWindow): boolean => window === manual;

/** With no topic, an open manual stays where its reader is. */
export function openManual(topic: string | undefined): void {
  if (!manual) {
    const window = (manual = createWindow('manual'));
    window.on('closed', () => (manual = undefined));
    window.webContents.on('render-process-gone', () => window.destroy());
    return loadPage(window, 'manual', topic);
  }
  const { webContents } = manual;
  const show = () => manual && topic && send(manual, 'manual.show', topic);
  if (webContents.isLoading()) webContents.once('did-stop-loading', show);
  else show();
  bringForward(manual);
}

export function closeManual(): void {
  manual?.close();
}
