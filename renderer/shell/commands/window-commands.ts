import { useCommands, type Command } from '../commands';
import { TUTORIAL } from '../help-topics';
import { isMac, request } from '../host';

/** An entry of the Edit menu. It acts on text, until an editor gives a command with its id. */
function forEditors(command: Omit<Command, 'run'>): Command {
  return { ...command, enabled: () => false, run() {} };
}

const quit: Command = {
  id: 'app.quit',
  title: 'Quit',
  shortcut: 'Mod+Q',
  menu: ['File', 99],
  run: () => request('app.quit'),
};

/** What every window can do. */
export const WINDOW_COMMANDS: readonly Command[] = [
  // prettier-ignore
  ...([
    { id: 'edit.cut', title: 'Cut', shortcut: 'Mod+X', inText: 'cut' },
    { id: 'edit.copy', title: 'Copy', shortcut: 'Mod+C', inText: 'copy' },
    { id: 'edit.paste', title: 'Paste', shortcut: 'Mod+V', inText: 'paste' },
    { id: 'edit.selectAll', title: 'Select all', shortcut: 'Mod+A', inText: 'selectAll' },
  ] as const).map((command) => forEditors({ ...command, menu: ['Edit', 2] })),
  {
    id: 'view.commandPalette',
    title: 'Command palette…',
    shortcut: 'Mod+Shift+P',
    menu: ['View', -2],
    run: () => (useCommands().paletteQuery = '>'),
  },
  ...(['in', 'out', 'reset'] as const).map((direction): Command => ({
    id: `window.zoom.${direction}`,
    title: { in: 'Larger interface', out: 'Smaller interface', reset: 'Normal size' }[direction],
    menu: ['View', 90, 'Interface size'],
    run: () => request('window.zoom', direction),
  })),
  {
    id: 'window.fullScreen',
    title: 'Full screen',
    macShortcut: 'Ctrl+Mod+F',
    menu: ['View', 90],
    run: () => request('window.toggleFullScreen'),
  },
  {
    id: 'help.manual',
    title: 'Manual',
    shortcut: 'F1',
    menu: ['Help', 0],
    run: () => request('manual.open'),
  },
  {
    id: 'help.tutorial',
    title: 'Tutorial: your first guard',
    menu: ['Help', 0],
    run: () => request('manual.open', TUTORIAL),
  },
  // macOS has it in the application menu.
  ...(isMac ? [] : [quit]),
];

export const EDITOR_ACTIONS: readonly Command[] = [
  forEditors({ id: 'edit.duplicate', title: 'Duplicate', shortcut: 'Mod+D', menu: ['Edit', 3] }),
  forEditors({
    id: 'edit.delete',
    title: 'Delete',
    shortcut: ['Delete', 'Backspace'],
    macShortcut: ['Backspace', 'Delete'],
    menu: ['Edit', 3],
    inText: 'delete',
  }),
];
