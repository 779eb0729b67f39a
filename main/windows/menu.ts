import { Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import type { NativeMenuItem } from '../ipc/contract';
import { send } from './windows';

const isMac = process.platform === 'darwin';
const shown = new WeakMap<BrowserWindow, { menu: Menu; shape: string }>();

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
export function setMenu(window: BrowserWindow, menus: readonly NativeMenuItem[]): void {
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

  // macOS has one bar, which follows the focus.
  if (window.isFocused()) Menu.setApplicationMenu(menu);
  if (!before) window.on('focus', () => Menu.setApplicationMenu(shown.get(window)?.menu ?? null));
}

/** The bar while no window has given its own. */
export function setIdleMenu(): void {
  Menu.setApplicationMenu(isMac ? Menu.buildFromTemplate([{ role: 'appMenu' }]) : null);
}
