import { PanelBottom, PanelLeft, PanelRight } from '@lucide/vue';
import { ask } from '../../ui/ask';
import { useApp } from '../app';
import { useCheckOut } from '../check-out';
import { useCommands, type Command } from '../commands';
import { useDocuments } from '../documents';
import { checkOutNow, save } from '../documents/saving';
import { useFeatures } from '../features';
import { request } from '../host';
import { useLayout } from '../layout';
import { useProject } from '../project';
import { SCROLLING_COMMANDS } from '../scrolling/scrolling';
import { useTabs } from '../tabs';
import { backAndForward } from './back-and-forward';
import { EDITOR_ACTIONS } from './window-commands';

const THEMES = { system: 'Follow the system', light: 'Light theme', dark: 'Dark theme' } as const;

/** What the editor window can do with or without a project. */
export function appCommands(): Command[] {
  const app = useApp();
  return [
    {
      id: 'project.new',
      title: 'New project…',
      menu: ['File', 2],
      run: () => request('project.create'),
    },
    {
      id: 'project.open',
      title: 'Open folder…',
      shortcut: 'Mod+O',
      menu: ['File', 2],
      run: () => request('project.chooseFolder'),
    },
    ...app.recent.map(({ root }): Command => ({
      id: `project.recent.${root}`,
      title: root,
      menu: ['File', 2, 'Open recent'],
      run: () => request('project.openRecent', root),
    })),
    {
      id: 'window.close',
      title: 'Close window',
      shortcut: 'Mod+Shift+W',
      menu: ['File', 9],
      run: app.closeWindow,
    },
    ...(['system', 'light', 'dark'] as const).map((theme): Command => ({
      id: `view.theme.${theme}`,
      title: THEMES[theme],
      menu: ['View', 90, 'Theme'],
      checked: () => app.theme === theme,
      run: () => request('app.setTheme', theme),
    })),
    {
      id: 'project.sample',
      title: 'Open a copy of the sample',
      menu: ['Help', 1],
      run: () => request('project.openSample'),
    },
    {
      id: 'help.about',
      title: 'About Espalier',
      menu: ['Help', 9],
      run: () =>
        ask({
          title: `Espalier ${app.version}`,
          message: 'Behaviour trees for game AI. Works offline. Free under the MIT licence.',
          choices: ['Close'],
          noCancel: true,
        }),
    },
  ];
}

function fileCommands(): Command[] {
  const [tabs, documents] = [useTabs(), useDocuments()];
  const hasTab = () => tabs.active !== undefined;
  const history = () => documents.opened(tabs.active ?? '')?.history;
  const { widerStep, editedFrom } = useFeatures();
  function travel(direction: 'undo' | 'redo'): unknown {
    const wider = widerStep(direction);
    return wider ? wider() : history()?.[direction]();
  }
  return [
    {
      id: 'file.quickOpen',
      title: 'Go to file…',
      shortcut: 'Mod+P',
      menu: ['File', 3],
      run: () => (useCommands().paletteQuery = ''),
    },
    {
      id: 'file.save',
      title: 'Save',
      shortcut: 'Mod+S',
      menu: ['File', 4],
      enabled: hasTab,
      run() {
        // A value that is half typed may belong to another file.
        documents.flush();
        return save([tabs.active!, ...editedFrom(tabs.active!)]);
      },
    },
    {
      id: 'file.saveAll',
      title: 'Save all',
      shortcut: 'Mod+Shift+S',
      macShortcut: 'Mod+Alt+S',
      menu: ['File', 4],
      enabled: hasTab,
      run: () => save(),
    },
    {
      id: 'file.revert',
      title: 'Revert to saved',
      menu: ['File', 4],
      enabled: () => documents.isDirty(tabs.active ?? ''),
      run: () => documents.reload(tabs.active!),
    },
    {
      id: 'file.checkOut',
      title: 'Check out this file',
      menu: ['File', 5, 'Read-only files'],
      enabled: () => !!useCheckOut().command && useProject().isReadOnly(tabs.active ?? ''),
      run: () => checkOutNow(tabs.active!),
    },
    {
      id: 'file.checkOutCommand',
      title: 'Set the check-out command…',
      menu: ['File', 5, 'Read-only files'],
      run: () => (useCheckOut().isDialogOpen = true),
    },
    {
      id: 'tab.close',
      title: 'Close tab',
      shortcut: 'Mod+W',
      menu: ['File', 8],
      enabled: hasTab,
      run: () => tabs.close([tabs.active!]),
    },
    {
      id: 'tab.reopen',
      title: 'Reopen closed tab',
      shortcut: 'Mod+Shift+T',
      menu: ['File', 8],
      enabled: () => tabs.lastClosed !== undefined,
      run: () => tabs.open(tabs.lastClosed!),
    },
    { id: 'project.close', title: 'Close project', menu: ['File', 9], run: useApp().closeProject },
    {
      id: 'edit.undo',
      title: 'Undo',
      shortcut: 'Mod+Z',
      menu: ['Edit', 1],
      inText: 'undo',
      enabled: () => hasTab() || widerStep('undo') !== undefined,
      run: () => travel('undo'),
    },
    {
      id: 'edit.redo',
      title: 'Redo',
      shortcut: ['Mod+Y', 'Mod+Shift+Z'],
      macShortcut: 'Mod+Shift+Z',
      menu: ['Edit', 1],
      inText: 'redo',
      enabled: () => history()?.redoLabel.value !== undefined || widerStep('redo') !== undefined,
      run: () => travel('redo'),
    },
  ];
}

function viewCommands(): Command[] {
  const [tabs, layout] = [useTabs(), useLayout()];

  function cycle(by: number): void {
    tabs.open(tabs.paths.at((tabs.paths.indexOf(tabs.active!) + by) % tabs.paths.length)!);
  }

  function toggle(flag: 'explorerOpen' | 'sideOpen' | 'bottomOpen') {
    const run = () => (layout[flag] = !layout[flag]);
    return { id: `view.${flag}`, menu: ['View', 80], checked: () => layout[flag], run } as const;
  }

  return [
    ...backAndForward(
      { enabled: () => tabs.canGoBack, run: tabs.back },
      { enabled: () => tabs.canGoForward, run: tabs.forward },
    ),
    {
      id: 'tab.next',
      title: 'Next tab',
      shortcut: ['Ctrl+Tab', 'Ctrl+PageDown'],
      menu: ['View', -1],
      enabled: () => tabs.paths.length > 1,
      run: () => cycle(1),
    },
    {
      id: 'tab.previous',
      title: 'Previous tab',
      shortcut: ['Ctrl+Shift+Tab', 'Ctrl+PageUp'],
      menu: ['View', -1],
      enabled: () => tabs.paths.length > 1,
      run: () => cycle(-1),
    },
    { ...toggle('explorerOpen'), title: 'Content explorer', icon: PanelLeft, shortcut: 'Mod+B' },
    { ...toggle('bottomOpen'), title: 'Bottom panel', icon: PanelBottom, shortcut: 'Mod+J' },
    { ...toggle('sideOpen'), title: 'Side panels', icon: PanelRight, shortcut: 'Mod+Alt+B' },
    ...SCROLLING_COMMANDS,
  ];
}

export function projectCommands(): Command[] {
  return [...fileCommands(), ...EDITOR_ACTIONS, ...viewCommands()];
}
