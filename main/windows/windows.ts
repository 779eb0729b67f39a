import { join } from 'node:path';
import { BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import { settings, updateSettings } from '../app/settings';
import type { Events } from '../ipc/contract';
import { ORIGIN } from './protocol';

export type Page = 'editor' | 'debugger' | 'manual';

export const ASSETS = join(import.meta.dirname, '../../assets');

const FIRST_SIZE = {
  editor: { width: 1440, height: 900 },
  debugger: { width: 1280, height: 800 },
  manual: { width: 1080, height: 860 },
};

/** The remembered place counts only while a screen still shows it. */
function placeFor(page: Page): Partial<Rectangle> {
  const bounds = settings().windows[page]?.bounds;
  const area = (bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay()).workArea;
  const onScreen =
    bounds &&
    bounds.x + bounds.width > area.x + 100 &&
    bounds.x < area.x + area.width - 100 &&
    bounds.y >= area.y &&
    bounds.y < area.y + area.height - 100;
  const { width, height } = bounds ?? FIRST_SIZE[page];
  return onScreen
    ? bounds
    : { width: Math.min(width, area.width), height: Math.min(height, area.height) };
}

export function createWindow(page: Page): BrowserWindow {
  const window = new BrowserWindow({
    ...placeFor(page),
    // The manual can stand in a strip beside the editor.
    minWidth: page === 'manual' ? 440 : 900,
    minHeight: 560,
    title: 'Espalier',
    icon: join(ASSETS, 'icons/linux/256x256.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1e24' : '#fcfcfd',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      // Play goes on behind the debugger window.
      backgroundThrottling: false,
    },
  });
  if (settings().windows[page]?.maximised) window.maximize();

  const contents = window.webContents;
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-frame-navigate', (event) => event.preventDefault());
  contents.on('will-attach-webview', (event) => event.preventDefault());

  window.on('close', () => {
    const state = { bounds: window.getNormalBounds(), maximised: window.isMaximized() };
    void updateSettings({ windows: { ...settings().windows, [page]: state } });
  });
  return window;
}

export function loadPage(window: BrowserWindow, page: Page, fragment?: string): void {
  const hash = fragment ? `#${encodeURIComponent(fragment)}` : '';
  window.loadURL(`${ORIGIN}/${page}.html${hash}`).catch((error: NodeJS.ErrnoException) => {
    // A load is cut short by the next one, or by the window closing.
    if (error.code !== 'ERR_ABORTED' && !window.isDestroyed()) console.error(error);
  });
}

export function send<Name extends keyof Events>(
  window: BrowserWindow,
  name: Name,
  ...args: Events[Name]
): void {
  if (!window.isDestroyed()) window.webContents.send('event', name, args);
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}
