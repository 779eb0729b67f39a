import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { setMenu, withSystemEditMenu } from './menu';

const system = vi.hoisted(() => ({ bar: undefined, focused: undefined }));
vi.mock('electron', () => ({
  Menu: { buildFromTemplate: (it) => it, setApplicationMenu: (it) => (system.bar = it) },
  BrowserWindow: { getFocusedWindow: () => system.focused },
}));

const bar = () => system.bar.map(({ label, role }) => label ?? role);

function focus(window) {
  system.focused = window;
  window.emit('focus');
}

function macWindow(label) {
  const window = new EventEmitter();
  window.isFocused = () => system.focused === window;
  setMenu(window, [{ label, items: [] }], 'darwin');
  return window;
}

test("on macOS the bar has the system's Edit menu for as long as a window's file dialog is in front", async () => {
  const [first, second] = [macWindow('First'), macWindow('Second')];
  focus(first);
  const inDialog = async () => {
    expect(bar()).toContain('editMenu');
    focus(second);
    expect(bar()).toContain('Second');
    focus(first);
    setMenu(first, [{ label: 'Changed', items: [] }], 'darwin');
    expect(bar()).toContain('editMenu');
    throw new Error('No such volume');
  };
  await expect(withSystemEditMenu(first, inDialog, 'darwin')).rejects.toThrow('No such volume');
  expect(bar()).toEqual(['appMenu', 'windowMenu', 'Changed']);
});

test('on other systems a dialog leaves the menus alone', async () => {
  system.bar = 'as it was';
  expect(await withSystemEditMenu({}, async () => system.bar, 'win32')).toBe('as it was');
});
