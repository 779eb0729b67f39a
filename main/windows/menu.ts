import { BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import type { NativeMenuItem } from '../ipc/contract';
import { send } from './windows';

const shown = new WeakMap<BrowserWindow, { menu: Menu; shape: string }>();
const inDialog = new WeakSet<BrowserWindow>();

function toOptions(window: BrowserWindow, item: NativeMenuItem | null): MenuItemConstructorOptions {
  if (!item) return { type: 'separator' };
  const { id, items, accelerator, enabled = true, checked } = item;
  const label = item.label.replaceAll('&', '&&');
  if (items) return { label, enabled, submenu: items.map((inner) => toOptions(window, inner)) };
  return {
    id,
    label,
    enabled,
    accelerator,
    // The page hears the keys itself, since it knows where the focus is.
    registerAccelerator: false,
    ...(checked === undefined ? {} : { type: 'checkbox', checked }),
    click(chosen, _window, event) {
      // A tick shows the page's state, not the last click.
      if (checked !== undefined) chosen.checked = !chosen.checked;
      if (id) send(window, 'command', id, Boolean(event.triggeredByAccelerator));
    },
  };
}

function refresh(menu: Menu, items: readonly (NativeMenuItem | null)[]): void {
  for (const item of items) {
    const native = item?.id ? menu.getMenuItemById(item.id) : null;
    if (item?.items) refresh(menu, item.items);
    if (!item || !native) continue;
    native.enabled = item.enabled ?? true;
    if (item.checked !== undefined) native.checked = item.checked;
  }
}

/** Shows a window's commands. The bar is rebuilt only when more than ticks and greying changed. */
export function setMenu(
  window: BrowserWindow,
  menus: readonly NativeMenuItem[],
  platform = process.platform,
): void {
  const isMac = platform === 'darwin';
  const shape = JSON.stringify(menus, ['label', 'id', 'accelerator', 'items']);
  const before = shown.get(window);
  if (before?.shape === shape) return refresh(before.menu, menus);

  const template = menus.map((item) => toOptions(window, item));
  if (isMac) {
    template.unshift({ role: 'appMenu' });
    template.splice(-1, 0, { role: 'windowMenu' });
  }
  const menu = Menu.buildFromTemplate(template);
  shown.set(window, { menu, shape });
  if (!isMac) return window.setMenu(menu);

  if (window.isFocused()) showMacBar(window);
  if (!before) window.on('focus', () => showMacBar(window));
}

/** macOS has one bar, which follows the focus. */
function showMacBar(window: BrowserWindow): void {
  const own = inDialog.has(window) ? undefined : shown.get(window)?.menu;
  Menu.setApplicationMenu(
    own ?? Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }]),
  );
}

/**
 * In macOS's dialogs, Cmd+V and the like work only through menu items that have the system's roles. Our own
 * Edit menu cannot have those, since an item with a role never reaches the page, where it acts on nodes too.
 */
export async function withSystemEditMenu<T>(
  window: BrowserWindow,
  showDialog: () => Promise<T>,
  platform = process.platform,
): Promise<T> {
  if (platform !== 'darwin') return showDialog();
  inDialog.add(window);
  showMacBar(window);
  try {
    return await showDialog();
  } finally {
    inDialog.delete(window);
    showMacBar(BrowserWindow.getFocusedWindow() ?? window);
  }
}

/** The bar while no window has given its own. */
export function setIdleMenu(): void {
  const isMac = process.platform === 'darwin';
  Menu.setApplicationMenu(isMac ? Menu.buildFromTemplate([{ role: 'appMenu' }]) : null);
}
